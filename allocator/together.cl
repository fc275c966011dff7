/* A long run, taken or freed by a whole work-group, in which each work-item serves its share of the
 * superblocks. For the host's kernels: one work-item needs a microsecond for each superblock.
 *
 * Callers: all work-items of a group of one dimension, with the same arguments. */
#ifndef CAIRN__TOGETHER_CL
#define CAIRN__TOGETHER_CL

#include "cairn.cl"

/* A shorter run is not worth the barriers. */
#define CAIRN__LONG_RUN_BYTES (16UL * CAIRN__SUPERBLOCK_BYTES)

/* A run of at least this fraction of the heap is looked for everywhere, which takes few turns. */
#define CAIRN__VAST_RUN_SHARE 256U

/* Where the caller's first piece of a run begins, and its next. */
CAIRN__INLINE uint cairn__own_piece(uint first) {
    return max(first,
               (first / CAIRN__SUPERBLOCK_PAGES + (uint)get_local_id(0)) * CAIRN__SUPERBLOCK_PAGES);
}

CAIRN__INLINE uint cairn__next_own_piece(uint page) {
    return (page / CAIRN__SUPERBLOCK_PAGES + (uint)get_local_size(0)) * CAIRN__SUPERBLOCK_PAGES;
}

/* The greatest of the work-items' values. */
CAIRN__GROUP_INLINE uint cairn__group_max(volatile __local uint *word, uint value) {
    if (get_local_id(0) == 0) {
        *word = 0;
    }
    cairn__sync_group();
    cairn__local_fetch_max(word, value);
    cairn__sync_group();
    value = *word;
    cairn__sync_group();
    return value;
}

/* The page after the last one in use in the caller's pieces of [first, end); else `first`. */
CAIRN__INLINE uint cairn__past_own_pieces(cairn__books books, uint first, uint end) {
    uint past = first;
    for (uint page = cairn__own_piece(first); page < end; page = cairn__next_own_piece(page)) {
        const uint used = cairn__piece_bits(page, end) &
                          ~cairn__vacant_pages(books, page / CAIRN__SUPERBLOCK_PAGES, false);
        past = used != 0 ? cairn__next_piece(page) - clz(used) : past;
    }
    return past;
}

/* Claims the caller's pieces in turn, and gives the page at which it stopped. */
CAIRN__INLINE uint cairn__claim_own_pieces(cairn__books books, uint first, uint end) {
    cairn__fence(); /* As in cairn__claim_pages. */
    uint page = cairn__own_piece(first);
    while (page < end && cairn__claim_piece(books, page / CAIRN__SUPERBLOCK_PAGES,
                                            cairn__piece_bits(page, end))) {
        page = cairn__next_own_piece(page);
    }
    return min(page, end);
}

CAIRN__INLINE void cairn__release_own_pieces(cairn__books books, uint first, uint end) {
    for (uint page = cairn__own_piece(first); page < end; page = cairn__next_own_piece(page)) {
        cairn__release_pages(books, page, min(cairn__next_piece(page), end));
    }
}

/* As cairn__try_alloc; the first work-item gets the ref. The group tries once, at the first room
 * from the run cursor up, or for a vast run anywhere. A run that it loses to another caller, or has
 * not looked for everywhere, is left to the first work-item. */
CAIRN__GROUP_INLINE cairn_ref cairn__allocate_together(cairn_heap heap, __local uint *word,
                                                       uint alignment, ulong size_bytes) {
    const cairn__books books = cairn__open(heap);
    const uint total = cairn__page_count(books);
    const bool is_long =
        size_bytes >= CAIRN__LONG_RUN_BYTES && size_bytes <= (ulong)total * CAIRN__PAGE_BYTES;
    uint pages = is_long ? (uint)((size_bytes - 1) / CAIRN__PAGE_BYTES) + 1 : 0;
    const bool is_vast = is_long && pages >= total / CAIRN__VAST_RUN_SHARE;
    bool may_wrap = is_vast;
    uint first;
    uint past = cairn__group_max(word, cairn__load(cairn__run_cursor(books)));
    /* `first` rises on every turn until the run would leave the heap, and starts again once. */
    do {
        const bool fits = past <= total - pages;
        pages = fits || may_wrap ? pages : 0;
        may_wrap = may_wrap && fits;
        first = fits && pages != 0 ? past : 0;
        past = cairn__group_max(word, cairn__past_own_pieces(books, first, first + pages));
    } while (past != first);
    const uint stop = cairn__claim_own_pieces(books, first, first + pages);
    const bool is_lost = cairn__group_max(word, stop != first + pages) != 0;
    cairn__release_own_pieces(books, first, is_lost ? stop : first);
    cairn__sync_group();
    if (get_local_id(0) != 0 || (is_vast && pages == 0)) {
        return 0;
    }
    if (pages == 0 || is_lost) {
        const size_t clamped = (size_t)min(size_bytes, (ulong)CAIRN__MAX_SIZE);
        return cairn_ref_of(heap, cairn__try_alloc(heap, alignment, clamped));
    }
    cairn__fetch_max(cairn__run_cursor(books), first + pages);
    return cairn__begin_run(books, first, pages);
}

/* As cairn_free, for a block that nobody else frees. */
CAIRN__GROUP_INLINE void cairn__free_together(cairn_heap heap, __local uint *word, cairn_ref ref) {
    const cairn__books books = cairn__open(heap);
    const cairn__block block = cairn__locate(heap, books, cairn_ptr(heap, ref));
    const uint first = cairn__first_page(block);
    const bool takes = get_local_id(0) == 0 && block.found && block.size_class == CAIRN__PAGE_CLASS;
    const uint pages = cairn__group_max(
        word, takes ? cairn__exchange(cairn__run_length_word(books, first), 0) : 0);
    cairn__release_own_pieces(books, first, first + pages);
    cairn__sync_group();
    if (get_local_id(0) == 0 && pages != 0) {
        cairn__end_run(books, first, pages);
    } else if (get_local_id(0) == 0) {
        cairn_free(heap, cairn_ptr(heap, ref));
    }
}

#endif
