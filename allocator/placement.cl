/* Where small blocks go. Everything here is a guess, made for speed or for compactness: a wrong one
 * costs time, and search.cl stands behind it.
 *
 * Peers are the lanes that want one class of one heap. The first of them leads, and claims for all.
 * The leaders of a lane group move in step, so that their atomics overlap. */
#ifndef CAIRN__PLACEMENT_CL
#define CAIRN__PLACEMENT_CL

#include "allocator/cohorts.cl"
#include "allocator/scouts.cl"

/* A lane's share of a claim, and the slot that is most likely free for it. */
typedef struct {
    uint place;    /* the superblock times CAIRN__SUPERBLOCK_GRANULES plus the slot */
    uint rest;     /* the lanes of the claim from this one on; zero if the lane has no claim */
    bool is_first; /* of the lanes of the claim */
} cairn__share;

/* Looks for a pick for each leader that `needs` one: by probes, and then by scouts. Says whether
 * the caller's peers are to go on.
 *
 * Scraps that are left in superblocks cannot hold a cohort. So the scouts of a member that was too
 * late for one go their own way. They open no superblock, or the members would take all that are
 * empty.
 * Callers: all of `active`. */
CAIRN__INLINE bool cairn__pick_again(cairn__books books, uint size_class, cairn__errand *errand,
                                     bool needs, uint *scouting_turns, cairn__lanes active,
                                     cairn__lanes peers) {
    const uint number = cairn__cohort_number(books, errand->cohort);
    uint memo = 0;
    if (needs) {
        memo = cairn__load(cairn__counter(books, cairn__own_shard(books), size_class) +
                           CAIRN__MEMOS_AT);
        if (errand->stage != CAIRN__AT_SCRAPS) {
            errand->pick =
                cairn__probe_zones(books, &errand->zone, size_class, number, errand->stage);
        }
    }
    const bool is_stuck = needs && errand->pick.superblock == CAIRN__NOWHERE;
    const cairn__lanes stuck = cairn__ballot(active, is_stuck);
    bool goes_on = true;
    if (stuck != 0) {
        const uint leader = cairn__first_lane(peers);
        const bool is_alone = errand->stage == CAIRN__AT_SCRAPS;
        const uint own = is_alone ? cairn__scatter(errand->seat + memo) : 0;
        /* The lowest bit of the seed tells the peers what to look for. */
        const uint seed = cairn__shuffle(
            active, (cairn__scatter(number * 64 + size_class + own) & ~1U) | is_alone, leader);
        const uint reach = cairn__shuffle(active, cairn__reach_of(errand->zone), leader);
        const cairn__pick found =
            cairn__scout(books, size_class, reach, seed, seed % 2 != 0, scouting_turns, active,
                         (stuck & peers) != 0 ? peers : 0);
        errand->pick = is_stuck ? found : errand->pick;
        goes_on = (stuck & peers) == 0 || seed % 2 != 0 || found.superblock != CAIRN__NOWHERE;
    }
    if (needs && errand->pick.superblock != CAIRN__NOWHERE) {
        books = cairn__reopen(books);
        cairn__write_memo(cairn__counter(books, cairn__own_shard(books), size_class), memo,
                          errand->cohort, errand->pick.superblock);
    }
    return goes_on;
}

/* A share of a claim on the class, or none if no room is found. It passes on no acquire.
 * Callers: all of `active`. */
CAIRN__INLINE cairn__share cairn__place(cairn__books books, uint size_class, cairn__lanes active,
                                        cairn__lanes peers) {
    const bool leads = (peers & cairn__lanes_below()) == 0;
    uint missing = cairn__lane_count(peers);
    cairn__errand errand = cairn__begin_errand(books, size_class, active, peers);
    cairn__share share = {0, 0, true};
    uint scouting_turns = 0;
    /* Of any two turns, one serves some of a leader's peers or refuses them all, unless another
     * caller has taken the room that it found. */
    for (;;) {
        const bool needs = leads && missing != 0 && errand.pick.superblock == CAIRN__NOWHERE;
        if (cairn__ballot(active, needs) != 0 &&
            !cairn__pick_again(cairn__reopen(books), cairn__opaque(size_class), &errand, needs,
                               &scouting_turns, active, peers)) {
            missing = 0;
        }
        const uint slots = cairn__slot_counts[size_class];
        cairn__claim claim = cairn__no_claim();
        if (errand.pick.superblock != CAIRN__NOWHERE) {
            claim = cairn__try_claim(books, errand.pick.superblock, errand.pick.state, size_class,
                                     min(missing, slots - errand.seat), slots);
        }
        const uint leader = cairn__first_lane(peers);
        cairn__sync_lanes(active); /* Orders the peers' use of the bitmap after the claim. */
        const uint first = cairn__shuffle(
            active, errand.pick.superblock * CAIRN__SUPERBLOCK_GRANULES + errand.seat, leader);
        const uint count = cairn__shuffle(active, claim.count, leader);
        missing -= count;
        const uint index = cairn__lane_rank(peers) - missing;
        if (index < count) {
            share.place = first + index;
            share.rest = count - index;
            share.is_first = index == 0;
        }
        if (cairn__ballot(active, missing != 0) == 0) {
            return share;
        }
        errand.seat += count;
        errand.stage = cairn__stage_after(errand.pick, size_class, CAIRN__AT_PROBES);
        errand.pick = cairn__no_pick();
        if (errand.seat == slots) {
            ++errand.cohort;
            errand.seat = 0;
            errand.stage = CAIRN__AT_SWEEP;
        }
    }
}

#endif
