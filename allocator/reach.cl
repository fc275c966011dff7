/* What keeps blocks at the bottom of the heap. Slots are placed below the reach, and runs at the
 * run cursor. Allocations push both up, and frees pull them back down. Both are only hints. */
#ifndef CAIRN__REACH_CL
#define CAIRN__REACH_CL

#include "allocator/proofs.cl"
#include "cl/bits.cl"

/* Without signs of a crowd, the reach rises by at most so many times itself. */
#define CAIRN__STEEPEST_RISE 8U

/* So many empty superblocks side by side show that the heap has drained there. */
#define CAIRN__CLEARING 16U

/* The top part of the reach, where room is most likely, in the form of the reach word. */
typedef uint cairn__zone;

CAIRN__INLINE uint cairn__reach_of(cairn__zone zone) { return zone >> CAIRN__REACH_SHIFT; }

CAIRN__INLINE uint cairn__width_of(cairn__zone zone) {
    return cairn__reach_of(zone) - mul_hi(cairn__reach_of(zone), zone << (32 - CAIRN__REACH_SHIFT));
}

CAIRN__INLINE cairn__word cairn__reach_word(cairn__books books) {
    return books.words + CAIRN__REACH_AT;
}

CAIRN__INLINE cairn__word cairn__run_cursor(cairn__books books) {
    return books.words + CAIRN__RUN_CURSOR_AT;
}

/* In an empty heap, a launch starts with a superblock for every 256 work-items, but with no more
 * than 16 MiB or a 32nd of the heap. */
CAIRN__INLINE uint cairn__least_reach(cairn__books books) {
    return min(min(cairn__item_count() / 256, 255U), books.shape.superblock_count / 32) + 1;
}

/* The superblocks that one block for each work-item of the launch would take, and a third more. */
CAIRN__INLINE uint cairn__launch_demand(cairn__books books, uint granules) {
    /* Items times granules times 21/16, over the 2^12 granules of a superblock. */
    return min(mul_hi(min(cairn__item_count(), 1U << 24) << 7, granules * (21U << 9)),
               books.shape.superblock_count);
}

CAIRN__INLINE cairn__zone cairn__raise_reach(cairn__books books, cairn__zone zone) {
    if (cairn__load_hint(cairn__reach_word(books)) < zone) {
        cairn__fetch_max(cairn__reach_word(books), zone);
    }
    return zone;
}

/* The reach for a crowd that wants blocks of up to so many granules. To let the crowd push the
 * reach up step by step would take it longer than to allocate. */
CAIRN__INLINE uint cairn__planned_reach(cairn__books books, uint granules) {
    return min(cairn__least_reach(books) + cairn__launch_demand(books, granules),
               books.shape.superblock_count);
}

/* Its zone leaves out the superblocks where the first of the crowd went before it was noticed. */
CAIRN__INLINE cairn__zone cairn__planned_zone(cairn__books books, uint granules) {
    const uint reach = cairn__planned_reach(books, granules);
    /* Rounded up: two cohorts in one superblock would hold up the whole launch. */
    const uint below = ((cairn__least_reach(books) << CAIRN__REACH_SHIFT) + reach - 1) / reach;
    return reach << CAIRN__REACH_SHIFT | min(below, (1U << CAIRN__REACH_SHIFT) - 1);
}

/* The zone above one that is crowded, and that ends below the top of the heap. */
CAIRN__INLINE cairn__zone cairn__next_zone(cairn__books books, cairn__zone zone, uint granules) {
    const uint reach = cairn__reach_of(zone);
    const cairn__zone seen = cairn__load(cairn__reach_word(books));
    if (seen > zone) {
        return seen;
    }
    /* Below the planned reach, what crowds the zone is most likely part of the launch's demand. */
    const uint planned = cairn__planned_reach(books, granules);
    const uint demand = reach < planned ? planned - reach : cairn__launch_demand(books, granules);
    const uint rise = min(demand, CAIRN__STEEPEST_RISE * reach);
    const uint raised = min(reach + max(rise, reach / 3 + 1), books.shape.superblock_count);
    /* The zone is what was added, but at least a quarter of the reach. */
    const uint below = min((reach << CAIRN__REACH_SHIFT) / raised, 3U << CAIRN__REACH_SHIFT >> 2);
    return cairn__raise_reach(books, raised << CAIRN__REACH_SHIFT | below);
}

/* Lowers the reach to the start of the clearing around a superblock, if there is one. */
CAIRN__INLINE void cairn__lower_reach(cairn__books books, uint superblock) {
    const uint start = superblock - superblock % CAIRN__CLEARING;
    const uint reach = cairn__reach_of(cairn__load(cairn__reach_word(books)));
    uint states = start + start / 2 < reach ? 0 : 1; /* A small gain is not worth the look. */
    CAIRN__ROLLED
    for (uint first = start; cairn__state_claims(states) == 0 && first < start + CAIRN__CLEARING;
         first += CAIRN__BATCH) {
#pragma unroll
        for (uint i = 0; i < CAIRN__BATCH; ++i) {
            states |= cairn__read_in_leaf(cairn__state_word(books, first), i);
        }
    }
    if (cairn__state_claims(states) == 0) {
        cairn__fetch_min(cairn__reach_word(books), start << CAIRN__REACH_SHIFT);
    }
}

/* Reports that `page` has come free, and that a superblock may have emptied. The higher that lies,
 * the less a few superblocks matter, so fewer callers look for a clearing. */
CAIRN__RARE void cairn__note_vacancy(cairn__books books, uint superblock, uint page) {
    if (page < cairn__load_hint(cairn__run_cursor(books))) {
        cairn__fetch_min(cairn__run_cursor(books), page);
    }
    if (mul_hi(cairn__scatter(superblock), superblock) < 8 * CAIRN__CLEARING) {
        cairn__lower_reach(books, superblock);
    }
}

#endif
