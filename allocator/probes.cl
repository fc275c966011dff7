/* Probes: quick looks at a few state words, for a superblock with room. Like all of placement they
 * are guesses. */
#ifndef CAIRN__PROBES_CL
#define CAIRN__PROBES_CL

#include "allocator/reach.cl"
#include "allocator/superblock.cl"

/* When so many probes have missed, the reach rises. A reach that was set for this very launch is
 * meant to get crowded, and is given more. */
#define CAIRN__PROBES_PER_ZONE 5U
#define CAIRN__PROBES_PER_PLANNED_ZONE 48U

/* A superblock and a recent value of its state word. */
typedef struct {
    uint superblock;
    uint state;
} cairn__pick;

/* A pick that has no room for any class. */
CAIRN__INLINE cairn__pick cairn__no_pick(void) {
    const cairn__pick pick = {CAIRN__NOWHERE, ~0U};
    return pick;
}

CAIRN__INLINE cairn__pick cairn__pick_at(cairn__books books, uint superblock) {
    const cairn__pick pick = {superblock, cairn__read_state(books, superblock, false)};
    return pick;
}

CAIRN__INLINE bool cairn__has_room(uint state, uint size_class) {
    const uint unflagged = state & ~(CAIRN__WATCHED | CAIRN__RETIRING);
    const bool is_empty = cairn__state_claims(state) == 0;
    const bool has_slot =
        unflagged - cairn__make_state(size_class, 0) < cairn__slot_counts[size_class];
    return is_empty | has_slot;
}

/* Where a cohort looks first. The cohorts of a class sweep the zone, and so do not collide. Here
 * cohorts are numbered through all shards. */
CAIRN__INLINE uint cairn__sweep(cairn__zone zone, uint size_class, uint cohort) {
    const uint offset = (cohort + size_class * 0x9E3779U) % cairn__width_of(zone);
    return cairn__reach_of(zone) - cairn__width_of(zone) + offset;
}

/* The first with room of two superblocks that the seed draws. One comes from the zone, or from its
 * lowest quarter, and the other from anywhere below the reach. */
CAIRN__INLINE cairn__pick cairn__probe(cairn__books books, cairn__zone zone, uint size_class,
                                       uint seed, bool looks_low) {
    const uint reach = cairn__reach_of(zone);
    const uint width = cairn__width_of(zone);
    const uint random = cairn__scatter(seed);
    const cairn__pick first =
        cairn__pick_at(books, reach - width + (mul_hi(random, width) >> (looks_low ? 2 : 0)));
    const cairn__pick second = cairn__pick_at(books, mul_hi(random * 0x9E3779B1U, reach));
    /* The compiler would otherwise wait for the first load before it starts the second. */
    if (cairn__has_room(cairn__opaque(first.state), size_class)) {
        return first;
    }
    return cairn__has_room(second.state, size_class) ? second : cairn__no_pick();
}

/* Where a member of a cohort goes on, if the superblock that it has looked at does not serve it: at
 * the sweep, at the random probes, or with the scraps. */
#define CAIRN__AT_SWEEP 0U
#define CAIRN__AT_PROBES 1U
#define CAIRN__AT_SCRAPS 2U

/* The first superblock with room in the order in which a cohort probes. It raises the reach as it
 * must, and gives no pick if the zone at the top is crowded too. */
CAIRN__INLINE cairn__pick cairn__probe_zones(cairn__books books, cairn__zone *zone, uint size_class,
                                             uint cohort, uint probe) {
    /* `probe` rises on every turn, and falls back only when the reach rises. */
    CAIRN__ROLLED
    for (;;) {
        /* The first of the random probes looks low, so that a few strays do not break up a zone
         * that is far too wide. */
        const cairn__pick pick =
            probe == CAIRN__AT_SWEEP
                ? cairn__pick_at(books, cairn__sweep(*zone, size_class, cohort))
                : cairn__probe(books, *zone, size_class,
                               cairn__scatter(cohort * 64 + size_class) + probe,
                               probe == CAIRN__AT_PROBES);
        if (cairn__has_room(pick.state, size_class)) {
            return pick;
        }
        books = cairn__reopen(books);
        size_class = cairn__opaque(size_class);
        if (++probe >= CAIRN__PROBES_PER_ZONE) {
            const uint granules = cairn__slot_granules(size_class);
            if (cairn__reach_of(*zone) == books.shape.superblock_count) {
                return pick;
            }
            if (probe == CAIRN__PROBES_PER_PLANNED_ZONE ||
                cairn__reach_of(*zone) != cairn__planned_reach(books, granules)) {
                *zone = cairn__next_zone(books, *zone, granules);
                probe = CAIRN__AT_SWEEP;
            }
        }
    }
}

#endif
