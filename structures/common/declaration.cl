/* What the macros that declare a container's type are made of. */
#ifndef CAIRN__DECLARATION_CL
#define CAIRN__DECLARATION_CL

#include "cl/target.cl"
#include "structures/common/layout.h"

/* A function of a typed declaration. A program may leave any of them unused. */
#define CAIRN__TYPED static inline __attribute__((unused))

/* Declares the one step that needs the element's type: a store to a place that may be null. */
#define CAIRN__STORE(name)                                                                         \
    CAIRN__TYPED bool cairn__store_##name(__global void *place, name##_element value) {            \
        if (place) {                                                                               \
            *(__global name##_element *)place = value;                                             \
        }                                                                                          \
        return place != 0;                                                                         \
    }

/* Whether T is a built-in scalar or a vector of it, where the compiler can tell. */
#if defined(CAIRN__COMPARES_TYPES)
#define CAIRN__SAME(T, U) __builtin_types_compatible_p(T, U)
#else
#define CAIRN__SAME(T, U) 0
#endif
#define CAIRN__MADE_OF(T, U)                                                                       \
    (CAIRN__SAME(T, U) | CAIRN__SAME(T, U##2) | CAIRN__SAME(T, U##3) | CAIRN__SAME(T, U##4) |      \
     CAIRN__SAME(T, U##8) | CAIRN__SAME(T, U##16))

#if defined(cl_khr_fp64)
#define CAIRN__IS_FLOAT(T) (CAIRN__MADE_OF(T, float) | CAIRN__MADE_OF(T, double))
#else
#define CAIRN__IS_FLOAT(T) CAIRN__MADE_OF(T, float)
#endif
#define CAIRN__IS_INTEGER(T)                                                                       \
    (CAIRN__MADE_OF(T, char) | CAIRN__MADE_OF(T, uchar) | CAIRN__MADE_OF(T, short) |               \
     CAIRN__MADE_OF(T, ushort) | CAIRN__MADE_OF(T, int) | CAIRN__MADE_OF(T, uint) |                \
     CAIRN__MADE_OF(T, long) | CAIRN__MADE_OF(T, ulong))

/* Ends the declaration of a shared container type. The host finds this kernel by the type of a
 * kernel argument, and so learns what the device compiler made of the user's types. */
#define CAIRN__DESCRIBE(name, kind, key_size, form, element_size, T)                               \
    __kernel void cairn__describe_##name##__##kind(__global cairn__declaration *facts) {           \
        facts->key_bytes = key_size;                                                               \
        facts->key_form = form;                                                                    \
        facts->element_bytes = element_size;                                                       \
        facts->numbers =                                                                           \
            CAIRN__IS_FLOAT(T) * CAIRN__FLOATS + CAIRN__IS_INTEGER(T) * CAIRN__INTEGERS;           \
        for (uint cairn__at = 0; cairn__at < sizeof facts->element_type; ++cairn__at) {            \
            facts->element_type[cairn__at] =                                                       \
                #T[cairn__at < sizeof #T ? cairn__at : sizeof #T - 1];                             \
        }                                                                                          \
    }

#endif
