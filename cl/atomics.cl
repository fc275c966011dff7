/* Atomic operations on 32-bit words of global memory, and the fence that orders them across the
 * whole device. An operation with no ordering in its name is relaxed. Each read-modify-write
 * returns the old value. */
#ifndef CAIRN__ATOMICS_CL
#define CAIRN__ATOMICS_CL

#include "cl/target.cl"

typedef volatile __global uint *cairn__word;

/* Acquire and release at device scope. mem_fence comes last because NVIDIA's and AMD's compilers
 * give it work-group scope only. */
CAIRN__INLINE void cairn__fence(void) {
#if defined(CAIRN__PTX_SCOPES)
    __asm__ volatile("fence.acq_rel.gpu;" ::: "memory");
#elif defined(CAIRN__PTX)
    __asm__ volatile("membar.gl;" ::: "memory");
#elif defined(CAIRN__AMDGCN)
    __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent");
#elif defined(CAIRN__NATIVE_CPU)
    __atomic_thread_fence(__ATOMIC_ACQ_REL);
#elif defined(CAIRN__DEVICE_SCOPE_FENCE)
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device);
#else
    mem_fence(CLK_GLOBAL_MEM_FENCE);
#endif
}

/* Passes on what was read from `word`. When work-items leave a loop on different turns, Mesa 22's
 * llvmpipe overwrites what the early ones read in it, unless the value has crossed a branch. */
CAIRN__INLINE uint cairn__kept(cairn__word word, uint value) {
#if defined(CAIRN__LLVMPIPE)
    if ((size_t)word % 2 != 0) { /* Never, but the compiler cannot tell. */
        value = *word;
    }
#endif
    (void)word;
    return value;
}

CAIRN__INLINE uint cairn__load(cairn__word word) {
#if defined(CAIRN__PTX_SCOPES)
    uint value;
    __asm__ volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(value) : "l"(word) : "memory");
    return value;
#else
    return cairn__kept(word, *word);
#endif
}

/* A load that may be served from the compute unit's own cache, and so be old. For a word that
 * every caller reads and none relies on. */
CAIRN__INLINE uint cairn__load_hint(cairn__word word) {
#if defined(CAIRN__PTX_SCOPES)
    uint value;
    __asm__ volatile("ld.relaxed.cta.global.u32 %0, [%1];" : "=r"(value) : "l"(word));
    return value;
#else
    return cairn__kept(word, *word);
#endif
}

/* Starts to fetch a word that will soon be needed. It has no other effect. */
CAIRN__INLINE void cairn__prefetch(cairn__word word) {
#if defined(CAIRN__PTX_SCOPES)
    __asm__ volatile("prefetch.global.L2 [%0];" : : "l"(word));
#endif
    (void)word;
}

CAIRN__INLINE void cairn__store(cairn__word word, uint value) { *word = value; }

CAIRN__INLINE uint cairn__fetch_add(cairn__word word, uint n) {
    return cairn__kept(word, atomic_add(word, n));
}
CAIRN__INLINE uint cairn__fetch_sub(cairn__word word, uint n) {
    return cairn__kept(word, atomic_sub(word, n));
}
CAIRN__INLINE uint cairn__fetch_min(cairn__word word, uint n) {
    return cairn__kept(word, atomic_min(word, n));
}
CAIRN__INLINE uint cairn__fetch_max(cairn__word word, uint n) {
    return cairn__kept(word, atomic_max(word, n));
}
CAIRN__INLINE uint cairn__fetch_or(cairn__word word, uint bits) {
    return cairn__kept(word, atomic_or(word, bits));
}
CAIRN__INLINE uint cairn__fetch_and(cairn__word word, uint bits) {
    return cairn__kept(word, atomic_and(word, bits));
}
CAIRN__INLINE uint cairn__exchange(cairn__word word, uint value) {
    return cairn__kept(word, atomic_xchg(word, value));
}
CAIRN__INLINE uint cairn__cas(cairn__word word, uint expected, uint value) {
    return cairn__kept(word, atomic_cmpxchg(word, expected, value));
}

#endif
