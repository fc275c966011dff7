/* Lane groups: the work-items that the hardware is running together at a call, and that can
 * therefore let one of them do an atomic operation for all. For progress they count as one caller.
 *
 * Each form defines the mask type cairn__lanes and:
 *   cairn__lane_id()                     the caller's bit in a mask
 *   cairn__active_lanes()                the lanes that are here together
 *   cairn__ballot(active, vote)          the lanes that vote true
 *   cairn__shuffle(active, value, lane)  that lane's value; orders no memory
 *   cairn__sync_lanes(active)            orders memory among the lanes
 * and, unless it defines CAIRN__LANES_MATCH_BY_VOTES:
 *   cairn__match(active, key)            the lanes with the caller's key
 *
 * Read the active lanes once. Every one of them must then make each call that takes `active`, so
 * none may return early, and a loop that holds such a call ends on a ballot. */
#ifndef CAIRN__LANES_CL
#define CAIRN__LANES_CL

#include "cl/atomics.cl"

#if defined(CAIRN__LANES_NVIDIA)
#include "cl/lanes_nvidia.cl"
#elif defined(CAIRN__LANES_AMD)
#include "cl/lanes_amd.cl"
#elif defined(CAIRN__LANES_SUB_GROUP)
#include "cl/lanes_sub_group.cl"
#else
#define CAIRN__LANES_ALONE
#include "cl/lanes_plain.cl"
#endif

CAIRN__INLINE uint cairn__lane_count(cairn__lanes lanes) { return (uint)popcount(lanes); }

/* The highest and the lowest lane of a mask that is not empty. */
CAIRN__INLINE uint cairn__last_lane(cairn__lanes lanes) {
    return (uint)(sizeof(lanes) * 8 - 1 - clz(lanes));
}

CAIRN__INLINE uint cairn__first_lane(cairn__lanes lanes) {
    return cairn__last_lane(lanes & (0 - lanes));
}

#if defined(CAIRN__LANES_MATCH_BY_VOTES)
CAIRN__INLINE cairn__lanes cairn__match(cairn__lanes active, ulong key) {
    cairn__lanes peers = 0;
    /* Each turn removes at least the lane whose key it compares. */
    for (cairn__lanes rest = active; rest != 0;) {
        const uint lane = cairn__last_lane(rest);
        const uint high = cairn__shuffle(active, (uint)(key >> 32), lane);
        const uint low = cairn__shuffle(active, (uint)key, lane);
        const bool is_same = upsample(high, low) == key;
        const cairn__lanes same = cairn__ballot(active, is_same);
        peers = is_same ? same : peers;
        rest &= ~same;
    }
    return peers;
}
#endif

/* The lanes below the caller's, and those up to and including it. */
CAIRN__INLINE cairn__lanes cairn__lanes_below(void) {
    return ((cairn__lanes)1 << cairn__lane_id()) - 1;
}

CAIRN__INLINE cairn__lanes cairn__lanes_through(void) { return cairn__lanes_below() << 1 | 1; }

/* How many lanes of the mask lie below the caller's. */
CAIRN__INLINE uint cairn__lane_rank(cairn__lanes lanes) {
    return cairn__lane_count(lanes & cairn__lanes_below());
}

/* In the first lane of each set of peers: the OR of their bits. */
CAIRN__INLINE uint cairn__gather_bits(cairn__lanes active, cairn__lanes peers, uint bits) {
    const uint size = cairn__lane_count(peers);
#if defined(CAIRN__LANES_REDUCE)
    if (cairn__ballot(active, size < 8) == 0) {
        return cairn__reduce_each(active, peers, bits); /* Quicker while the sets are few. */
    }
#endif
    const cairn__lanes above = peers & ~cairn__lanes_through();
    uint next = above != 0 ? cairn__first_lane(above) : cairn__lane_id();
    /* Each turn doubles the number of peers that a lane has heard from. */
    for (uint heard = 1; cairn__ballot(active, heard < size) != 0; heard *= 2) {
        bits |= cairn__shuffle(active, bits, next);
        next = cairn__shuffle(active, next, next);
    }
    return bits;
}

#endif
