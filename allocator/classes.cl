/* Size classes on the device. Nothing here divides: a GPU takes twenty instructions to. */
#ifndef CAIRN__CLASSES_CL
#define CAIRN__CLASSES_CL

#include "allocator/layout.h"
#include "cl/target.cl"

/* The smallest class that holds so many granules; past the last slot class if none does. */
CAIRN__INLINE uint cairn__class_of(uint granules) {
    const uint shift = 28 - clz((granules - 1) | 8);
    return shift * 8 + ((granules - 1) >> shift);
}

/* As cairn__class_granules, for a class that has slots. */
CAIRN__INLINE uint cairn__slot_granules(uint size_class) {
    return CAIRN__SLOT_GRANULES(size_class);
}

/* Tables for every value of a state's class field. */
#define CAIRN__FOR_8(entry, first)                                                                 \
    entry(first), entry((first) + 1), entry((first) + 2), entry((first) + 3), entry((first) + 4),  \
        entry((first) + 5), entry((first) + 6), entry((first) + 7)
#define CAIRN__FOR_64(entry)                                                                       \
    CAIRN__FOR_8(entry, 0), CAIRN__FOR_8(entry, 8), CAIRN__FOR_8(entry, 16),                       \
        CAIRN__FOR_8(entry, 24), CAIRN__FOR_8(entry, 32), CAIRN__FOR_8(entry, 40),                 \
        CAIRN__FOR_8(entry, 48), CAIRN__FOR_8(entry, 56)
#define CAIRN__SLOTS_IN(size_class) (CAIRN__SUPERBLOCK_GRANULES / CAIRN__GRANULES_IN(size_class))
#define CAIRN__RECIPROCAL_OF(size_class) (0xFFFFFFFFU / CAIRN__SLOTS_IN(size_class))

static __constant ushort cairn__slot_counts[64] = {CAIRN__FOR_64(CAIRN__SLOTS_IN)};
static __constant uint cairn__slot_reciprocals[64] = {CAIRN__FOR_64(CAIRN__RECIPROCAL_OF)};

/* How many superblocks so many slots fill. The product is exact, or too small by one. */
CAIRN__INLINE uint cairn__superblocks_filled(uint size_class, uint slots) {
    const uint least = mul_hi(slots, cairn__slot_reciprocals[size_class]);
    const uint each = cairn__slot_counts[size_class];
    return slots - least * each < each ? least : least + 1;
}

/* The slot that starts at a granule of a superblock; some other slot if none starts there. The
 * factor exceeds the true reciprocal by too little to move an exact quotient. */
CAIRN__INLINE uint cairn__slot_at(uint size_class, uint granule) {
    return granule * (cairn__slot_counts[size_class] + 1U) / CAIRN__SUPERBLOCK_GRANULES;
}

#endif
