/* What the work-items of one work-group do together through local memory. */
#ifndef CAIRN__WORK_GROUP_CL
#define CAIRN__WORK_GROUP_CL

#include "cl/target.cl"

/* For a function that takes a pointer to local memory. PoCL 3.1 crashes if its optimiser moves the
 * address of a kernel's local variable into a function that stays out of line. */
#define CAIRN__GROUP_INLINE static inline __attribute__((always_inline, unused))

/* These are relaxed, and return the old value. */
CAIRN__GROUP_INLINE uint cairn__local_fetch_add(volatile __local uint *word, uint n) {
    return atomic_add(word, n);
}
CAIRN__GROUP_INLINE uint cairn__local_fetch_max(volatile __local uint *word, uint n) {
    return atomic_max(word, n);
}
CAIRN__GROUP_INLINE uint cairn__local_cas(volatile __local uint *word, uint expected, uint value) {
    return atomic_cmpxchg(word, expected, value);
}

/* Every work-item of the group must reach it. Orders local and global memory within the group. */
CAIRN__INLINE void cairn__sync_group(void) { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

#endif
