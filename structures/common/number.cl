/* Scalars as their bits, in the low `bytes` of a ulong. None of this needs a device with doubles.
 */
#ifndef CAIRN__NUMBER_CL
#define CAIRN__NUMBER_CL

#include "structures/common/element.cl"

/* The bits of a private variable of 1, 2, 4 or 8 bytes, which is aligned as a built-in type is. */
CAIRN__INLINE ulong cairn__bits_at(const void *place, uint bytes) {
    const uchar *small = (const uchar *)place;
    const cairn__any_word *words = (const cairn__any_word *)place;
    return bytes == 1   ? small[0]
           : bytes == 2 ? (uint)small[1] << 8 | small[0]
           : bytes == 4 ? words[0]
                        : upsample((uint)words[1], (uint)words[0]);
}

CAIRN__INLINE ulong cairn__sign_bit(uint bytes) { return 1UL << (8 * bytes - 1); }

CAIRN__INLINE ulong cairn__all_bits(uint bytes) { return ~0UL >> (64 - 8 * bytes); }

CAIRN__INLINE ulong cairn__infinity_bits(uint bytes) {
    return bytes == 2 ? 0x7C00UL : bytes == 4 ? 0x7F800000UL : 0x7FF0000000000000UL;
}

CAIRN__INLINE bool cairn__is_nan(ulong bits, uint bytes) {
    return (bits & ~cairn__sign_bit(bytes)) > cairn__infinity_bits(bytes);
}

/* An unsigned number that sorts as a float does. */
CAIRN__INLINE ulong cairn__float_rank(ulong bits, uint bytes) {
    return bits ^ (bits & cairn__sign_bit(bytes) ? cairn__all_bits(bytes) : cairn__sign_bit(bytes));
}

CAIRN__INLINE ulong cairn__float_of_rank(ulong rank, uint bytes) {
    return rank ^ (rank & cairn__sign_bit(bytes) ? cairn__sign_bit(bytes) : cairn__all_bits(bytes));
}

#endif
