/* What a call that fails leaves for the host: a count, and a measure of the memory that was
 * missing, by which the heap is grown. Only the call that reports the failure to the user comes
 * here, so attempts that a container makes on the way are not counted. Progress: wait-free. */
#ifndef CAIRN__FAILURES_CL
#define CAIRN__FAILURES_CL

#include "allocator/heap.cl"

/* The granules that a block of this size takes, or more than any heap has. */
CAIRN__INLINE uint cairn__granules_taken(ulong size_bytes) {
    const uint page_granules = CAIRN__PAGE_BYTES / CAIRN__GRANULE_BYTES;
    const uint less_one =
        (uint)min((size_bytes - 1) / CAIRN__GRANULE_BYTES, (ulong)(UINT_MAX - page_granules));
    const uint size_class = cairn__class_of(less_one + 1);
    return size_class < CAIRN__SLOT_CLASSES ? cairn__class_granules(size_class)
                                            : (less_one | (page_granules - 1)) + 1;
}

/* Counts a failed call of each calling lane. It would have kept `kept_bytes`, in blocks of up to
 * `granules`. The books are opened here, so that they hold no registers during a search. */
CAIRN__INLINE void cairn__count_shortfall(cairn_heap heap, ulong kept_bytes, uint granules) {
    const cairn__books books = cairn__open(heap);
    const cairn__lanes active = cairn__active_lanes();
    const cairn__lanes peers =
        cairn__match(active, (size_t)heap) & cairn__match(active, kept_bytes);
    if (cairn__lane_rank(peers) == 0) {
        cairn__count_events(books, CAIRN__FAILED_ALLOCATIONS, cairn__lane_count(peers));
        cairn__count_events(books, CAIRN__MISSING_BYTES, cairn__lane_count(peers) * kept_bytes);
    }
    if (cairn__load(books.words + CAIRN__LARGEST_MISSING_AT) < granules) {
        cairn__fetch_max(books.words + CAIRN__LARGEST_MISSING_AT, granules);
    }
}

/* Whether a call has failed in a run that the host will therefore undo. A search of a full heap in
 * which others are freeing is slow, and a kernel that goes on after its nulls makes very many. */
CAIRN__INLINE bool cairn__is_run_lost(cairn__books books) {
    return cairn__load_hint(books.words + CAIRN__UNDOABLE_AT) != 0 &&
           cairn__load(books.words + CAIRN__LARGEST_MISSING_AT) != 0;
}

/* Counts a failed call that asked for one block of one byte or more. */
CAIRN__INLINE void cairn__count_failure(cairn_heap heap, ulong size_bytes) {
    const uint granules = cairn__granules_taken(size_bytes);
    cairn__count_shortfall(heap, (ulong)granules * CAIRN__GRANULE_BYTES, granules);
}

#endif
