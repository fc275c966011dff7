/* Built-in types as keys. Equal keys have the same canonical bits: the unused component of a vector
 * of three is zero, -0.0 is 0.0, and every NaN is the one with all bits set but the sign. */
#ifndef CAIRN__KEY_CL
#define CAIRN__KEY_CL

#include "structures/common/entry.cl"
#include "structures/common/number.cl"

/* The form of a type; 0 if it can be no key. A compiler that cannot compare types takes integers of
 * 32 and 64 bits alone. */
#if defined(CAIRN__COMPARES_TYPES)
#define CAIRN__FORM_AS(K, U, flags)                                                                \
    (CAIRN__MADE_OF(K, U) * (sizeof(U) << 8 | (flags)) + CAIRN__SAME(K, U) +                       \
     2 * CAIRN__SAME(K, U##2) + 3 * CAIRN__SAME(K, U##3) + 4 * CAIRN__SAME(K, U##4) +              \
     8 * CAIRN__SAME(K, U##8) + 16 * CAIRN__SAME(K, U##16))
#define CAIRN__FORM_AS_INTEGER(K, U)                                                               \
    (CAIRN__FORM_AS(K, U, CAIRN__KEY_SIGNED) + CAIRN__FORM_AS(K, u##U, 0))
#if defined(cl_khr_fp64)
#define CAIRN__FORM_AS_DOUBLE(K) CAIRN__FORM_AS(K, double, CAIRN__KEY_FLOAT)
#else
#define CAIRN__FORM_AS_DOUBLE(K) 0
#endif
#if defined(CAIRN__NAMES_HALVES)
#define CAIRN__FORM_AS_HALF(K) CAIRN__FORM_AS(K, half, CAIRN__KEY_FLOAT)
#else
#define CAIRN__FORM_AS_HALF(K) 0
#endif
#define CAIRN__FORM_OF(K)                                                                          \
    (CAIRN__FORM_AS_INTEGER(K, char) + CAIRN__FORM_AS_INTEGER(K, short) +                          \
     CAIRN__FORM_AS_INTEGER(K, int) + CAIRN__FORM_AS_INTEGER(K, long) +                            \
     CAIRN__FORM_AS(K, float, CAIRN__KEY_FLOAT) + CAIRN__FORM_AS_DOUBLE(K) +                       \
     CAIRN__FORM_AS_HALF(K))
#else
#define CAIRN__FORM_OF(K)                                                                          \
    (((K)1 % 2 && sizeof(K) >= 4) * (1 | sizeof(K) << 8 | ((K)-1 < (K)1) * CAIRN__KEY_SIGNED))
#endif

/* Eight canonical bytes of a private key, or all that it has. */
CAIRN__INLINE ulong cairn__key_word(cairn__entry_type type, const void *key, uint index) {
    const uchar *first = (const uchar *)key + (size_t)index * 8;
    const bool is_float = (type.key_form & CAIRN__KEY_FLOAT) != 0;
    if (!is_float && CAIRN__KEY_COMPONENTS(type.key_form) != 3) {
        return cairn__bits_at(first, min(type.key_bytes, 8U));
    }
    const uint unit = CAIRN__KEY_UNIT(type.key_form);
    const uint used_bytes = unit * CAIRN__KEY_COMPONENTS(type.key_form);
    ulong word = 0;
    for (uint at = 0; at < 8 && index * 8 + at < used_bytes; at += unit) {
        ulong bits = cairn__bits_at(first + at, unit);
        if (is_float && bits == cairn__sign_bit(unit)) {
            bits = 0;
        } else if (is_float && cairn__is_nan(bits, unit)) {
            bits = cairn__sign_bit(unit) - 1;
        }
        word |= bits << 8 * at;
    }
    return word;
}

/* Writes the low bytes of `bits` to the caller's key, which has at most eight. */
CAIRN__INLINE void cairn__put_key(cairn__entry_type type, void *key, ulong bits) {
    for (uint byte = 0; type.key_bytes < 4 && byte < type.key_bytes; ++byte) {
        ((uchar *)key)[byte] = (uchar)(bits >> 8 * byte);
    }
    for (uint word = 0; word < type.key_bytes / 4; ++word) {
        ((cairn__any_word *)key)[word] = (uint)(bits >> 32 * word);
    }
}

#endif
