/* Probes: quick looks at a few state words, for a superblock with room. Like all of placement they
 * are guesses. A wrong one costs time, and search.cl stands behind it.
 *
 * Probes stay within the lowest zones, each a sixteenth of the heap, and a further zone opens only
 * when they keep missing. That reuses holes, and leaves the top of the heap whole for runs. */
#ifndef CAIRN__PROBES_CL
#define CAIRN__PROBES_CL

#include "allocator/superblock.cl"
#include "cl/bits.cl"
#include "cl/rows.cl"

#define CAIRN__NOWHERE (~0U)
#define CAIRN__ZONES 16U

/* Probe 0 reads a row that the caller suggests. The next lies anywhere in the open zones, and two
 * more in the newest. When those miss too, another zone opens. When none is left the rest lie
 * anywhere again, and now and then ask whether the heap is proven full. */
#define CAIRN__FIRST_NEWEST_PROBE 2U
#define CAIRN__FIRST_LATE_PROBE 4U
#define CAIRN__MOST_PROBES 96U
#define CAIRN__PROBES_PER_PROOF 8U

/* A superblock, or CAIRN__NOWHERE, and a recent value of its state word. */
typedef struct {
    uint superblock;
    uint state;
} cairn__pick;

CAIRN__INLINE cairn__pick cairn__no_pick(void) {
    const cairn__pick pick = {CAIRN__NOWHERE, 0};
    return pick;
}

CAIRN__INLINE cairn__pick cairn__pick_at(cairn__books books, uint superblock) {
    const cairn__pick pick = {superblock, cairn__read_state(books, superblock, false)};
    return pick;
}

/* Whether a superblock is empty, or of the class with at most `most_claims`. */
CAIRN__INLINE bool cairn__is_usable(uint state, uint size_class, uint most_claims) {
    const uint unflagged = state & ~(CAIRN__WATCHED | CAIRN__RETIRING);
    const bool is_empty = cairn__state_claims(state) == 0;
    const bool has_room = unflagged - cairn__make_state(size_class, 0) <= most_claims;
    return is_empty | has_room;
}

CAIRN__INLINE uint cairn__zone_superblocks(cairn__books books) {
    return (books.shape.superblock_count + CAIRN__ZONES - 1) / CAIRN__ZONES;
}

CAIRN__INLINE uint cairn__newest_zone(cairn__books books) {
    return cairn__load_hint(books.words + CAIRN__ZONES_AT);
}

/* How many superblocks the zones up to the newest have. */
CAIRN__INLINE uint cairn__reach(cairn__books books, uint newest_zone) {
    return min(books.shape.superblock_count, (newest_zone + 1) * cairn__zone_superblocks(books));
}

CAIRN__INLINE cairn__row cairn__states_around(cairn__books books, uint superblock) {
    return cairn__load_row(cairn__state_word(books, superblock & ~(CAIRN__ROW_WORDS - 1)));
}

/* A usable superblock in the row that holds `first`: the lowest from there up, or else one below.
 */
CAIRN__INLINE cairn__pick cairn__pick_in_row(cairn__books books, uint first, uint size_class,
                                             uint most_claims) {
    const cairn__row states = cairn__states_around(books, first);
    cairn__pick pick = cairn__no_pick();
#pragma unroll
    for (uint i = CAIRN__ROW_WORDS; i-- > 0;) {
        const uint superblock = first - first % CAIRN__ROW_WORDS + i;
        const bool is_better = (superblock >= first) | (pick.superblock == CAIRN__NOWHERE);
        const bool taken = is_better & (superblock < books.shape.superblock_count) &
                           cairn__is_usable(states.words[i], size_class, most_claims);
        pick.superblock = taken ? superblock : pick.superblock;
        pick.state = taken ? states.words[i] : pick.state;
    }
    return pick;
}

/* A superblock with room for `wanted` slots, from the row of `first` or else from random ones. */
CAIRN__RARE cairn__pick cairn__probe(cairn__books books, uint first, uint size_class, uint wanted,
                                     uint seed) {
    const uint count = books.shape.superblock_count;
    const uint slots = cairn__slot_counts[size_class];
    uint newest_zone = cairn__newest_zone(books);
    /* The row is read before it is known to lie in an open zone, so that the two loads overlap. */
    cairn__pick pick =
        cairn__pick_in_row(books, min(first, count), size_class, slots - max(wanted, slots / 4));
    pick.superblock = first < cairn__reach(books, newest_zone) ? pick.superblock : CAIRN__NOWHERE;
    /* `probe` falls back only when a zone opens. */
    for (uint probe = 1;
         pick.superblock == CAIRN__NOWHERE && probe <= min(count, CAIRN__MOST_PROBES); ++probe) {
        if (probe >= CAIRN__FIRST_LATE_PROBE) {
            if (cairn__reach(books, newest_zone) < count) {
                const uint opened = newest_zone + 1;
                newest_zone = max(opened, cairn__fetch_max(books.words + CAIRN__ZONES_AT, opened));
                probe = CAIRN__FIRST_NEWEST_PROBE;
            } else if ((probe - CAIRN__FIRST_LATE_PROBE) % CAIRN__PROBES_PER_PROOF == 0 &&
                       cairn__is_exhausted(books, CAIRN__ROOT, 0, cairn__one_class(size_class),
                                           false)) {
                break;
            }
        }
        const uint reach = cairn__reach(books, newest_zone);
        seed = cairn__scatter(seed + 1);
        const bool in_newest =
            probe >= CAIRN__FIRST_NEWEST_PROBE && probe < CAIRN__FIRST_LATE_PROBE;
        first = reach - 1 - mul_hi(seed, in_newest ? cairn__zone_superblocks(books) : reach);
        /* One with little room is soon left again, so it waits until all zones are open. */
        const uint least_room = max(wanted, reach < count ? slots / 4 : slots / 16);
        pick = cairn__pick_in_row(books, first, size_class, slots - least_room);
    }
    return pick;
}

/* Whether a superblock lies above all that cairn__find_low_room can give. */
CAIRN__INLINE bool cairn__lies_high(cairn__books books, uint superblock) {
    return superblock >= cairn__zone_superblocks(books) + 2 * CAIRN__ROW_WORDS;
}

/* Reads a random row of the lowest zone and the next. If at least half of them are empty it gives
 * one of those, or else CAIRN__NOWHERE. If all are, the upper zones close, and the heap packs from
 * the bottom again. */
CAIRN__RARE uint cairn__find_low_room(cairn__books books, uint seed) {
    const uint first = mul_hi(cairn__scatter(seed), cairn__zone_superblocks(books));
    const cairn__row lower = cairn__states_around(books, first);
    const cairn__row upper = cairn__states_around(books, first + CAIRN__ROW_WORDS);
    uint empty = 0; /* a bit for each */
#pragma unroll
    for (uint i = 0; i < CAIRN__ROW_WORDS; ++i) {
        empty |= cairn__state_claims(lower.words[i]) == 0 ? 1U << i : 0;
        empty |= cairn__state_claims(upper.words[i]) == 0 ? 1U << (CAIRN__ROW_WORDS + i) : 0;
    }
    if (popcount(empty) == 2 * CAIRN__ROW_WORDS && cairn__newest_zone(books) != 0) {
        cairn__store(books.words + CAIRN__ZONES_AT, 0);
    }
    return popcount(empty) >= CAIRN__ROW_WORDS
               ? first + cairn__first_bit(empty >> first % CAIRN__ROW_WORDS)
               : CAIRN__NOWHERE;
}

#endif
