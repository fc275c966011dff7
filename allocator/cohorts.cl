/* How a crowd spreads over superblocks, and yet fills each one.
 *
 * A caller takes a ticket for each slot that it wants, from its shard's counter for the class. As
 * many tickets in a row as a superblock has slots form a cohort. The members of a cohort meet
 * without a word between them, because they all probe the same superblocks in the same order, and
 * take the first that has room. The shard's memo spares the later members those probes, and holds
 * them together when the reach moves. All of this is only hints. */
#ifndef CAIRN__COHORTS_CL
#define CAIRN__COHORTS_CL

#include "allocator/probes.cl"

/* A lane group that wants so many different classes is most likely one of a crowd. */
#define CAIRN__MANY_CLASSES 3U

/* A cohort that has given out more tickets than a work-group takes, and has yet to note its
 * superblock, is part of a crowd too. */
#define CAIRN__MANY_TICKETS 1024U

/* Lane groups take their tickets together, and so contend less. More shards than this spread their
 * blocks, and hide a crowd from each shard for longer. Fewer crowd the scraps of an aged heap. */
#define CAIRN__LANE_GROUP_SHARDS 64U

CAIRN__INLINE uint cairn__shards_in_use(cairn__books books) {
#if defined(CAIRN__LANES_ALONE)
    return books.shape.shard_count;
#else
    return min(books.shape.shard_count, CAIRN__LANE_GROUP_SHARDS);
#endif
}

CAIRN__INLINE uint cairn__own_shard(cairn__books books) {
    return cairn__group_index() & (cairn__shards_in_use(books) - 1);
}

/* A shard's ticket counter for a class. Its memo lies CAIRN__MEMOS_AT words further on. */
CAIRN__INLINE cairn__word cairn__counter(cairn__books books, uint shard, uint size_class) {
    return books.words + (cairn__shards_at(books.shape) + shard * CAIRN__SHARD_WORDS + size_class);
}

CAIRN__INLINE uint cairn__make_memo(uint cohort, uint superblock) {
    return cohort << CAIRN__MEMO_SHIFT | (superblock + 1);
}

/* The superblock of a memo, or CAIRN__NOWHERE. */
CAIRN__INLINE uint cairn__noted(uint memo) { return (memo & CAIRN__MEMO_MASK) - 1; }

/* By how many cohorts one is ahead of a memo's. */
CAIRN__INLINE int cairn__lead(uint cohort, uint memo) {
    return (int)((cohort << CAIRN__MEMO_SHIFT) - (memo & ~CAIRN__MEMO_MASK)) >> CAIRN__MEMO_SHIFT;
}

/* Replaces the memo `old`, unless that is a later cohort's. Of cohorts that write together, the
 * latest wins. */
CAIRN__INLINE void cairn__write_memo(cairn__word counter, uint old, uint cohort, uint superblock) {
    const uint memo = cairn__make_memo(cohort, superblock);
    if (cairn__lead(cohort, old) >= 0 && memo > old) {
        cairn__fetch_max(counter + CAIRN__MEMOS_AT, memo);
    } else if (cairn__lead(cohort, old) >= 0 && memo < old) {
        cairn__store(counter + CAIRN__MEMOS_AT, memo);
    }
}

/* Leaves a superblock that a search has found to the cohort that a shard is at. */
CAIRN__INLINE void cairn__share_find(cairn__books books, uint shard, uint size_class,
                                     uint superblock) {
    const cairn__word counter = cairn__counter(books, shard, size_class);
    const uint cohort = cairn__superblocks_filled(size_class, cairn__load(counter));
    cairn__store(counter + CAIRN__MEMOS_AT, cairn__make_memo(cohort, superblock));
}

/* The lane group's largest size if it seems part of a crowd, or 0. Callers: all of `active`. */
CAIRN__INLINE uint cairn__crowd_granules(cairn__lanes active, cairn__lanes peers, uint size_class) {
    uint granules = 0;
    if (peers != active && cairn__lane_count(cairn__ballot(active, (peers & cairn__lanes_below()) ==
                                                                       0)) >= CAIRN__MANY_CLASSES) {
        /* Doubles until it covers every lane. Most lane groups of a launch agree on the result. */
        granules = 16;
        while (cairn__ballot(active, cairn__slot_granules(size_class) > granules) != 0) {
            granules *= 2;
        }
    }
    return granules;
}

/* Where a leader stands in its search for slots. */
typedef struct {
    uint cohort; /* that of its next ticket, numbered within the shard */
    uint seat;   /* the ticket's place in that cohort */
    cairn__zone zone;
    cairn__pick pick; /* a superblock with room, or none */
    uint stage;       /* at which it goes on without one */
} cairn__errand;

/* The number of a cohort of the caller's shard, counted through all shards. */
CAIRN__INLINE uint cairn__cohort_number(cairn__books books, uint cohort) {
    return cohort * cairn__shards_in_use(books) + cairn__own_shard(books);
}

/* The stage of a member for which a superblock of its cohort has too little room. */
CAIRN__INLINE uint cairn__stage_after(cairn__pick pick, uint size_class, uint otherwise) {
    return cairn__state_claims(pick.state) != 0 && cairn__state_class(pick.state) == size_class
               ? CAIRN__AT_SCRAPS
               : otherwise;
}

/* In a leader, takes a ticket for each of its peers, and looks at the superblock that the first
 * one's cohort most likely has. The others get no pick. Callers: all of `active`. */
CAIRN__INLINE cairn__errand cairn__begin_errand(cairn__books books, uint size_class,
                                                cairn__lanes active, cairn__lanes peers) {
    const bool leads = (peers & cairn__lanes_below()) == 0;
    const cairn__word counter = cairn__counter(books, cairn__own_shard(books), size_class);
    const uint ticket = leads ? cairn__fetch_add(counter, cairn__lane_count(peers)) : 0;
    const uint memo = leads ? cairn__load(counter + CAIRN__MEMOS_AT) : 0;
    const cairn__zone zone = cairn__load_hint(cairn__reach_word(books));
    const uint crowd_granules = cairn__crowd_granules(active, peers, size_class);
    cairn__errand errand;
    /* The votes above go on while the three words arrive. */
    errand.zone = max(cairn__opaque(zone), cairn__least_reach(books) << CAIRN__REACH_SHIFT);
    errand.cohort = cairn__superblocks_filled(size_class, ticket);
    errand.seat = ticket - errand.cohort * cairn__slot_counts[size_class];

    /* The cohorts that have begun since the memo's have found no superblock yet. */
    const int lead = cairn__lead(errand.cohort, memo);
    const bool is_crowd = lead > (errand.seat < CAIRN__MANY_TICKETS ? 1 : 0);
    const uint granules = max(crowd_granules, is_crowd ? cairn__slot_granules(size_class) : 0);
    if (cairn__launch_demand(books, granules) > cairn__reach_of(errand.zone)) {
        errand.zone = cairn__planned_zone(books, granules);
        if (leads && errand.seat % CAIRN__MANY_TICKETS < cairn__lane_count(peers)) {
            cairn__raise_reach(books, errand.zone);
        }
    }

    const bool is_noted = lead == 0 && cairn__noted(memo) != CAIRN__NOWHERE;
    cairn__pick pick = cairn__no_pick();
    pick.superblock = is_noted ? cairn__noted(memo)
                               : cairn__sweep(errand.zone, size_class,
                                              cairn__cohort_number(books, errand.cohort));
    pick.state = leads ? cairn__read_state(books, pick.superblock, false) : pick.state;
    /* A cohort does not stay above the reach for a superblock that has drained. */
    const bool has_drained =
        (pick.superblock >= cairn__reach_of(errand.zone)) & (cairn__state_claims(pick.state) == 0);
    const bool serves = cairn__has_room(pick.state, size_class) & !has_drained;
    errand.pick = serves ? pick : cairn__no_pick();
    errand.stage =
        is_noted ? cairn__stage_after(pick, size_class, CAIRN__AT_SWEEP) : CAIRN__AT_PROBES;
    if (serves & (errand.seat == 0)) {
        cairn__write_memo(counter, memo, errand.cohort, pick.superblock);
    }
    return errand;
}

#endif
