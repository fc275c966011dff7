/* How a container's call tells the heap that it has failed. The typed calls do this, once each. The
 * functions under them do not, so bids that are retried and the host's bulk kernels count nothing.
 * Progress: wait-free. */
#ifndef CAIRN__REFUSAL_CL
#define CAIRN__REFUSAL_CL

#include "allocator/malloc.cl"

/* Counts a call that lost data, after which the host reads no container until the program accepts
 * that. The call would have kept about `kept_bytes`, and needed a block of `block_bytes`. */
CAIRN__RARE void cairn__refuse(cairn_heap heap, ulong kept_bytes, ulong block_bytes) {
    cairn__count_shortfall(heap, kept_bytes, cairn__granules_taken(block_bytes));
    cairn__count_event(cairn__open(heap), CAIRN__REFUSALS);
}

/* Passes on whether an element was stored, and counts a refusal if it was not. */
CAIRN__INLINE bool cairn__stored(cairn_heap heap, bool succeeded, ulong kept_bytes) {
    if (!succeeded) {
        cairn__refuse(heap, kept_bytes, kept_bytes);
    }
    return succeeded;
}

/* The same for a call that only makes room. It loses nothing, so it is just a failed allocation. */
CAIRN__INLINE bool cairn__reserved(cairn_heap heap, bool succeeded, ulong size_bytes) {
    if (!succeeded) {
        cairn__count_failure(heap, max(size_bytes, (ulong)1));
    }
    return succeeded;
}

/* Whether a call has been refused, and the program has not accepted that. */
CAIRN__INLINE bool cairn__has_refusals(cairn_heap heap) {
    const cairn__word cells = cairn__open(heap).words + CAIRN__REFUSALS;
    uint any = 0;
    CAIRN__ROLLED
    for (uint word = 0; word < CAIRN__COUNTER_LINES * CAIRN__LINE_WORDS;
         word += CAIRN__LINE_WORDS) {
        any |= cairn__load(cells + word) | cairn__load(cells + word + 1);
    }
    return any != 0;
}

/* Notes that a refusal is for a container's own limit, so that growing the heap would not help. */
CAIRN__INLINE void cairn__note_past_limit(cairn_heap heap) {
    cairn__fetch_or(cairn__open(heap).words + CAIRN__PAST_LIMIT_AT, 1);
}

/* Notes that a container holds memory which the host's collect() can give back. */
CAIRN__INLINE void cairn__ask_for_tidying(cairn_heap heap) {
    const cairn__word note = cairn__open(heap).words + CAIRN__TIDY_AT;
    if (cairn__load(note) != 0) {
        cairn__exchange(note, 0);
    }
}

#endif
