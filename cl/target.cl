/* What this compiler and device offer. The rest of cl/ branches only on the macros set here.
 *
 * Inputs, which cairn::build_options(device) supplies. Without them a build is right, or it fails.
 *   CAIRN__NVIDIA_SM        compute capability times ten
 *   CAIRN__SUB_GROUPS       the driver's sub-group operations serve in divergent code
 *   CAIRN__ALLOW_MEM_FENCE  the device is a CPU, or has nothing better and so will get no heap
 * and from the user:
 *   CAIRN_PLAIN             no lane groups. Fences are chosen as without it.
 * and from the tests that show that cairn::check and scripts/cross-compile can fail:
 *   CAIRN__FORCE_MEM_FENCE */
#ifndef CAIRN__TARGET_CL
#define CAIRN__TARGET_CL

#if defined(__SPIR__) && __OPENCL_VERSION__ == 120 && __clang_major__ >= 12
#define CAIRN__OCLGRIND
#elif defined(cl_intel_vec_len_hint)
#define CAIRN__INTEL_CPU
#endif

#if defined(CAIRN__FORCE_MEM_FENCE)
/* None of the fences below. */
#elif defined(__NV_CL_C_VERSION) || defined(__NVPTX__)
#define CAIRN__PTX
#if defined(CAIRN__NVIDIA_SM) && CAIRN__NVIDIA_SM >= 70
#define CAIRN__PTX_SCOPES /* .acquire, .relaxed, .gpu and match.sync */
#endif
#elif defined(__AMDGCN__)
#define CAIRN__AMDGCN
#elif (defined(__clang__) || defined(__cplusplus)) &&                                              \
    (defined(__x86_64__) || defined(__i386__) || defined(__aarch64__) || defined(__arm__) ||       \
     defined(__powerpc__) || defined(__riscv))
#define CAIRN__NATIVE_CPU
#elif __OPENCL_C_VERSION__ == 200 ||                                                               \
    (__OPENCL_C_VERSION__ >= 300 && defined(__opencl_c_atomic_scope_device))
#define CAIRN__DEVICE_SCOPE
#elif defined(CAIRN__ALLOW_MEM_FENCE) || defined(CAIRN__OCLGRIND) || defined(CAIRN__INTEL_CPU)
/* mem_fence serves on a CPU, whose caches are coherent. */
#else
#error Cairn has no device-wide fence in this build: use the options that cairn::build_options \
gives, and no -cl-std below CL2.0
#endif

#if defined(CAIRN_PLAIN)
/* None of the lane groups below. */
#elif defined(CAIRN__PTX_SCOPES)
#define CAIRN__LANES_NVIDIA
#if CAIRN__NVIDIA_SM >= 80
#define CAIRN__LANES_REDUCE
#endif
#elif defined(CAIRN__AMDGCN) && __clang_major__ >= 15 && !defined(__GFX6__) && !defined(__GFX7__)
#define CAIRN__LANES_AMD /* Older compilers do not name the generation; older chips cannot         \
                            shuffle. */
#if defined(__GFX8__) || defined(__GFX9__)
#define CAIRN__LANES_AMD_64
#endif
#elif defined(CAIRN__SUB_GROUPS) && __OPENCL_C_VERSION__ >= 200
#define CAIRN__LANES_SUB_GROUP
#endif

/* Compilers built on Clang, as NVIDIA's is, can compare types and choose by the answer. */
#if (defined(__clang__) || defined(__NV_CL_C_VERSION)) && !defined(__cplusplus)
#define CAIRN__COMPARES_TYPES
#endif

/* Older ones name the vectors of half only after the program has enabled their extension. */
#if defined(cl_khr_fp16) && __clang_major__ >= 13
#define CAIRN__NAMES_HALVES
#endif

/* A function that a kernel does not call is never compiled. A cold one stays out of line, so that
 * a kernel with many calls holds one copy of it. */
#define CAIRN__COLD static __attribute__((noinline, unused))

/* Cold, except where calls do harm. On NVIDIA each level of them costs the kernel registers, and
 * the compiler for Intel's GPUs, which names itself by no macro, can crash on them. */
#if defined(CAIRN__PTX)
#define CAIRN__RARE static inline
#elif defined(CAIRN__DEVICE_SCOPE) && !defined(CAIRN__INTEL_CPU)
#define CAIRN__RARE CAIRN__INLINE
#else
#define CAIRN__RARE CAIRN__COLD
#endif

/* Before a rarely run loop. Unrolling it would cost every caller's kernel registers. */
#define CAIRN__ROLLED _Pragma("unroll 1")

/* Before a block whose calls must stay in their branch. LLVM hoists what an if and its else both
 * begin with, and the active lanes would then be those of both. */
#if __clang_major__ >= 13 && !defined(__NV_CL_C_VERSION)
#define CAIRN__STAYS __attribute__((nomerge))
#else
#define CAIRN__STAYS
#endif

/* Oclgrind cannot run what LLVM leaves where it inlines a function that returns a struct:
 * llvm.experimental.noalias.scope.decl. */
#if defined(CAIRN__OCLGRIND)
#define CAIRN__INLINE CAIRN__COLD
#elif defined(CAIRN__LANES_SUB_GROUP)
/* Intel's CPU runtime can abort at a sub-group operation in a function that it has not inlined. */
#define CAIRN__INLINE static inline __attribute__((always_inline))
#else
#define CAIRN__INLINE static inline
#endif

/* The value itself, but opaque to NVIDIA's compiler. That would otherwise work out, ahead of a
 * loop, all that a rare branch derives from it, and hold it in the caller's registers. */
CAIRN__INLINE uint cairn__opaque(uint value) {
#if defined(CAIRN__PTX)
    __asm__ volatile("" : "+r"(value));
#endif
    return value;
}

#endif
