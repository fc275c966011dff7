/* Write-once links. A link is a word that is null until some caller fills it with a block. Since
 * nobody may wait, all who need the block bid one, and the losers free theirs. */
#ifndef CAIRN__LINK_CL
#define CAIRN__LINK_CL

#include "allocator/malloc.cl"
#include "structures/common/peers.cl"
#include "structures/common/refusal.cl"

/* Losing bids can fill a small heap for a moment, so one refusal does not prove it full. */
#define CAIRN__BID_ATTEMPTS 8U

/* A round of backing off lasts about as long as a bid. In the first, one caller in 2^ROUNDS bids.
 */
#ifndef CAIRN__BACK_OFF_TURNS
#define CAIRN__BACK_OFF_TURNS 64U
#define CAIRN__BACK_OFF_ROUNDS 18U
#endif

/* Keeps what the allocator derives from its arguments from being worked out ahead of a container's
 * loops, where it would cost the whole kernel registers. */
CAIRN__INLINE cairn_heap cairn__opaque_heap(cairn_heap heap) { return heap + cairn__opaque(0); }

/* A block to fill a link with, whose first `cleared_bytes` are zero. Null if the link has been
 * filled or the heap is full. */
CAIRN__INLINE __global void *cairn__bid(cairn_heap heap, cairn__word link, size_t size_bytes,
                                        uint alignment, uint cleared_bytes) {
    __global uint4 *block = 0;
    CAIRN__ROLLED
    for (uint attempt = 1;; ++attempt) {
        block = (__global uint4 *)cairn__try_alloc(cairn__opaque_heap(heap), alignment,
                                                   size_bytes + cairn__opaque(0));
        if (block || attempt == CAIRN__BID_ATTEMPTS || cairn__load(link) != 0) {
            break;
        }
    }
    CAIRN__ROLLED
    for (uint index = 0; block && index * CAIRN__GRANULE_BYTES < cleared_bytes; ++index) {
        block[index] = (uint4)0;
    }
    return block;
}

/* Fills a link with a bid, or frees the bid, which may be null. Returns what the link now holds. */
CAIRN__INLINE cairn_ref cairn__settle(cairn_heap heap, cairn__word link, __global void *bid) {
    if (!bid) {
        return cairn_load_acquire(link);
    }
    /* Release the bid's contents to whoever acquires the link; acquire the winner's. */
    const cairn_ref winner = cairn_compare_exchange(link, 0, cairn_ref_of(heap, bid));
    if (winner == 0) {
        return cairn_ref_of(heap, bid);
    }
    cairn_free(cairn__opaque_heap(heap), bid);
    return winner;
}

/* What a link holds, after filling it if it was null. Null if the heap is full. */
CAIRN__INLINE cairn_ref cairn__supply(cairn_heap heap, cairn__word link, size_t size_bytes,
                                      uint alignment, uint cleared_bytes) {
    const cairn_ref present = cairn_load_acquire(link);
    if (present != 0) {
        return present;
    }
    return cairn__settle(heap, link, cairn__bid(heap, link, size_bytes, alignment, cleared_bytes));
}

/* Whether a caller that finds a link empty, and knows that another is bidding, should bid on this
 * turn of its loop. A whole device's bids at once would fill a small heap, so the callers back off
 * for a bounded number of turns, which is random: twice as many bid after each round. Nobody
 * depends on the first bidder, and nobody goes on backing off in a heap that has been found full.
 */
CAIRN__INLINE bool cairn__has_backed_off(cairn_heap heap, cairn__word link, uint turn) {
    const uint luck =
        clz(cairn__scatter(cairn__item_index() + (uint)((size_t)link - (size_t)heap)));
    return (turn + 1) % CAIRN__BACK_OFF_TURNS == 0 &&
           (turn / CAIRN__BACK_OFF_TURNS + luck >= CAIRN__BACK_OFF_ROUNDS ||
            cairn__has_refusals(cairn__opaque_heap(heap)));
}

#endif
