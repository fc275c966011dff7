/* Scouts: the lanes of a lane group, looking together through many state words for the little room
 * that a crowded heap has left. They may miss it, and prove nothing. */
#ifndef CAIRN__SCOUTS_CL
#define CAIRN__SCOUTS_CL

#include "allocator/cohorts.cl"
#include "allocator/failures.cl"
#include "cl/rows.cl"

/* A scout reads a row of state words at a time, which are those of four superblocks that lie
 * CAIRN__STRETCH_LINES apart. The posts from which it can do so are numbered through the heap. */
#define CAIRN__SCOUTED_SPAN (CAIRN__ROW_WORDS * CAIRN__STRETCH_LINES)

/* A prime, so that steps of it visit every post before any comes again. */
#define CAIRN__POST_STEP 104729U

/* After so many turns the scouts leave the heap to the search. Now and then they look where other
 * shards are, and ask whether the heap is proven full. */
#define CAIRN__SCOUTING_TURNS 256U
#define CAIRN__TURNS_PER_MEMO 16U
#define CAIRN__TURNS_PER_PROOF 32U

/* How many posts it takes to see the superblocks below `reach`. */
CAIRN__INLINE uint cairn__posts_below(uint reach) {
    return reach / CAIRN__SCOUTED_SPAN * CAIRN__STRETCH_LINES +
           min(reach % CAIRN__SCOUTED_SPAN, CAIRN__STRETCH_LINES);
}

/* The lowest superblock with room that a post shows. It may lie past the end of the heap. */
CAIRN__INLINE cairn__pick cairn__look_from(cairn__books books, uint size_class, uint post,
                                           bool may_be_empty) {
    const uint first =
        post / CAIRN__STRETCH_LINES * CAIRN__SCOUTED_SPAN + post % CAIRN__STRETCH_LINES;
    const cairn__row row = cairn__load_row(cairn__state_word(books, first));
    cairn__pick pick = cairn__no_pick();
#pragma unroll
    for (uint i = CAIRN__ROW_WORDS; i-- > 0;) {
        const uint state = row.words[i];
        const bool taken =
            cairn__state_claims(state) == 0 ? may_be_empty : cairn__has_room(state, size_class);
        pick.superblock = taken ? first + i * CAIRN__STRETCH_LINES : pick.superblock;
        pick.state = taken ? state : pick.state;
    }
    return pick;
}

/* The superblock that some shard has last used for the class, if it has room. The last room in a
 * heap mostly lies in those. */
CAIRN__INLINE cairn__pick cairn__pick_of_shard(cairn__books books, uint size_class, uint seed) {
    const cairn__word counter =
        cairn__counter(books, seed & (cairn__shards_in_use(books) - 1), size_class);
    const uint noted = cairn__noted(cairn__load(counter + CAIRN__MEMOS_AT));
    const cairn__pick pick =
        noted != CAIRN__NOWHERE ? cairn__pick_at(books, noted) : cairn__no_pick();
    return cairn__has_room(pick.state, size_class) ? pick : cairn__no_pick();
}

/* A superblock with room below `reach`, or no pick. It is the first in an order that depends only
 * on the seed. `*turns` counts the turns that found nothing, so that a later call goes on where
 * this one ends. A look for scraps takes one turn and no count, and passes over empty superblocks.
 * Callers: all of `active`. Each gives the scouts that it is one of, or none. Those give the same
 * arguments, and share the work and the result. */
CAIRN__INLINE cairn__pick cairn__scout(cairn__books books, uint size_class, uint reach, uint seed,
                                       bool for_scraps, uint *turns, cairn__lanes active,
                                       cairn__lanes scouts) {
    cairn__pick pick = cairn__no_pick();
    CAIRN__ROLLED
    do {
        books = cairn__reopen(books);
        size_class = cairn__opaque(size_class);
        const uint posts = cairn__posts_below(reach);
        const uint visited = *turns * cairn__lane_count(scouts);
        const bool gives_up =
            scouts != 0 && !for_scraps &&
            (*turns == CAIRN__SCOUTING_TURNS || visited >= posts ||
             (*turns % CAIRN__TURNS_PER_PROOF == 0 &&
              (cairn__is_exhausted(books, CAIRN__ROOT, 0, cairn__one_class(size_class)) ||
               cairn__is_run_lost(books))));
        if (scouts != 0 && !gives_up) {
            const uint step = (seed >> 8) + (visited + cairn__lane_rank(scouts)) * CAIRN__POST_STEP;
            pick = cairn__look_from(books, size_class, step % posts, !for_scraps);
            pick = pick.superblock < reach ? pick : cairn__no_pick();
            if (pick.superblock == CAIRN__NOWHERE && !for_scraps &&
                (*turns + 1) % CAIRN__TURNS_PER_MEMO == 0) {
                pick = cairn__pick_of_shard(books, size_class, cairn__scatter(step) >> 16);
            }
        }
        const cairn__lanes done =
            cairn__ballot(active, gives_up || pick.superblock != CAIRN__NOWHERE) & scouts;
        const uint finder = done != 0 ? cairn__first_lane(done) : cairn__lane_id();
        pick.superblock = cairn__shuffle(active, pick.superblock, finder);
        pick.state = cairn__shuffle(active, pick.state, finder);
        scouts = done != 0 || for_scraps ? 0 : scouts;
        *turns += scouts != 0 ? 1 : 0;
    } while (cairn__ballot(active, scouts != 0) != 0);
    return pick;
}

#endif
