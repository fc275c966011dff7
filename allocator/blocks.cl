/* Blocks of any size: the choice between a slot and a run, and the way back from a pointer. */
#ifndef CAIRN__BLOCKS_CL
#define CAIRN__BLOCKS_CL

#include "allocator/runs.cl"
#include "allocator/slots.cl"

/* Slots and pages are searched one after the other, and a superblock can pass from one to the other
 * in between. So a small request that ends with no proof goes round again, but only so often. */
#define CAIRN__SEARCH_ROUNDS 3U

/* Where a search starts differs for every 32 work-items. The low bits are the caller's shard. */
CAIRN__INLINE uint cairn__search_seed(cairn__books books) {
    return (cairn__group_index() + ((uint)get_local_id(0) / 32 << 20)) * CAIRN__MOST_SHARDS +
           cairn__own_shard(books);
}

/* What placement does not serve: a large block, or a small one in a crowded heap. It is given the
 * seed because PoCL copies a function that asks for its work-group into every caller, and the books
 * in pieces because NVIDIA passes a struct through memory. */
CAIRN__COLD cairn_ref cairn__search_for_block(cairn__word words, uint superblock_count, uint seed,
                                              uint granules, uint alignment) {
    cairn__books books = {words, {superblock_count, 0}}; /* No search asks for the shard count. */
    if (cairn__class_of(granules) < CAIRN__SLOT_CLASSES && cairn__is_run_lost(books)) {
        return 0;
    }
    cairn_ref ref = 0;
    CAIRN__ROLLED
    for (uint round = 1;; ++round) {
        books = cairn__reopen(books);
        granules = cairn__opaque(granules);
        seed = cairn__opaque(seed);
        if (cairn__class_of(granules) < CAIRN__SLOT_CLASSES) {
            ref = cairn__search_for_slot(books, cairn__class_of(granules), alignment, seed);
            if (ref == 0 && cairn__is_run_lost(books)) {
                break;
            }
            /* Acquires from cairn__clear_marks, through the words that search has read. A proof
             * that was withdrawn before a superblock passed to pages is then seen withdrawn. */
            if (ref == 0) {
                cairn__fence();
            }
        }
        if (ref == 0) {
            /* A free page serves a small request too, once no slot does. */
            const uint page_granules = cairn__class_granules(CAIRN__PAGE_CLASS);
            ref =
                cairn__allocate_run(books, (cairn__opaque(granules) - 1) / page_granules + 1, seed);
        }
        const uint size_class = cairn__class_of(cairn__opaque(granules));
        if (ref != 0 || size_class >= CAIRN__SLOT_CLASSES || round == CAIRN__SEARCH_ROUNDS ||
            cairn__slot_is_ruled_out(books, size_class, alignment)) {
            break;
        }
    }
    return ref;
}

/* A block of one byte or more, or 0; a failure is not counted. `alignment` is a power of two from
 * 16 to 128, and divides `size_bytes` if it is above 16. */
CAIRN__INLINE cairn_ref cairn__allocate_block(cairn__books books, size_t size_bytes,
                                              uint alignment) {
    if ((size_bytes - 1) / CAIRN__SUPERBLOCK_BYTES >= books.shape.superblock_count) {
        return 0;
    }
    const uint granules = (uint)((size_bytes - 1) / CAIRN__GRANULE_BYTES) + 1;
    const uint size_class = cairn__class_of(granules);
    const cairn_ref ref =
        size_class < CAIRN__SLOT_CLASSES ? cairn__allocate_slot(books, size_class) : 0;
    return ref != 0 ? ref
                    : cairn__search_for_block(books.words, books.shape.superblock_count,
                                              cairn__search_seed(books), granules, alignment);
}

/* Where a block starts. In the page class the slot is the run's first page in the superblock. */
typedef struct {
    uint superblock;
    uint size_class;
    uint slot;
    bool found;
} cairn__block;

CAIRN__INLINE uint cairn__first_page(cairn__block block) {
    return block.superblock * CAIRN__SUPERBLOCK_PAGES + block.slot;
}

CAIRN__INLINE bool cairn__has_bit(cairn__word bitmap, uint index) {
    return (cairn__load(bitmap + index / 32) >> index % 32 & 1) != 0;
}

/* Finds the slot or page that starts at a pointer, unless cairn_free_later holds it. Whether it is
 * live is left to the caller. A live block holds a claim, so its class cannot change meanwhile. */
CAIRN__INLINE cairn__block cairn__locate(cairn_heap heap, cairn__books books,
                                         const volatile __global void *pointer) {
    const size_t offset = (size_t)pointer - (size_t)heap - CAIRN__HEADER_BYTES;
    cairn__block block = {(uint)(offset / CAIRN__SUPERBLOCK_BYTES), 0, 0, false};
    if (offset / CAIRN__SUPERBLOCK_BYTES >= books.shape.superblock_count) {
        return block;
    }
    const uint state = cairn__read_state(books, block.superblock, false);
    const uint inner_bytes = (uint)offset % CAIRN__SUPERBLOCK_BYTES;
    block.size_class = cairn__state_class(state);
    const uint slot_bytes = cairn__class_granules(block.size_class) * CAIRN__GRANULE_BYTES;
    block.slot = cairn__slot_at(block.size_class, inner_bytes / CAIRN__GRANULE_BYTES);
    block.found = block.slot * slot_bytes == inner_bytes && cairn__state_claims(state) != 0 &&
                  ((state & CAIRN__RETIRING) == 0 ||
                   !cairn__has_bit(cairn__retired_bitmap(books, block.superblock), block.slot));
    return block;
}

/* The usable size of a block; 0 unless it is live. */
CAIRN__INLINE size_t cairn__block_bytes(cairn__books books, cairn__block block) {
    if (!block.found) {
        return 0;
    }
    if (block.size_class == CAIRN__PAGE_CLASS) {
        return (size_t)cairn__load(cairn__run_length_word(books, cairn__first_page(block))) *
               CAIRN__PAGE_BYTES;
    }
    return cairn__has_bit(cairn__live_bitmap(books, block.superblock, block.size_class), block.slot)
               ? (size_t)cairn__class_granules(block.size_class) * CAIRN__GRANULE_BYTES
               : 0;
}

/* Lengthens a live block to `size_bytes` where it lies, if it is a run with free pages after it. */
CAIRN__INLINE bool cairn__grow_in_place(cairn_heap heap, __global void *pointer,
                                        size_t size_bytes) {
    const cairn__books books = cairn__open(heap);
    const cairn__block block = cairn__locate(heap, books, pointer);
    return block.size_class == CAIRN__PAGE_CLASS &&
           (size_bytes - 1) / CAIRN__PAGE_BYTES <
               cairn__page_count(books) - cairn__first_page(block) &&
           cairn__grow_run(books, cairn__first_page(block),
                           (uint)((size_bytes - 1) / CAIRN__PAGE_BYTES) + 1);
}

/* Frees a block, or counts an invalid free. */
CAIRN__INLINE void cairn__free_block(cairn__books books, cairn__block block) {
    if (block.found && block.size_class != CAIRN__PAGE_CLASS) {
        cairn__free_slot(books, block.superblock, block.size_class, block.slot);
    } else if (!block.found || !cairn__free_run(books, cairn__first_page(block))) {
        cairn__count_events(books, CAIRN__INVALID_FREES, 1);
    }
}

#endif
