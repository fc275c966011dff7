/* Bit arithmetic that OpenCL C 1.2 lacks. */
#ifndef CAIRN__BITS_CL
#define CAIRN__BITS_CL

#include "cl/target.cl"

/* The lowest `count` bits, for a count from 0 to 32. */
CAIRN__INLINE uint cairn__low_mask(uint count) { return count < 32 ? (1U << count) - 1 : ~0U; }

/* The position of the lowest set bit; `bits` is not zero. */
CAIRN__INLINE uint cairn__first_bit(uint bits) { return 31 - clz(bits & (0 - bits)); }

/* Scatters a number. The high bits are the best: reduce it with mul_hi. */
CAIRN__INLINE uint cairn__scatter(uint value) {
    const uint product = value * 0x9E3779B1U;
    return (product ^ (product >> 15)) * 0x85EBCA6BU;
}

#endif
