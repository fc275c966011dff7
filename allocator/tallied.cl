/* Frees by the million, for the host's kernels. Frees in no order queue up at the few lines that
 * hold the state words. So one launch clears the blocks' bits, and tallies them on a line for each
 * superblock. The next drops the claims. Until then a superblock only seems fuller than it is. */
#ifndef CAIRN__TALLIED_CL
#define CAIRN__TALLIED_CL

#include "cairn.cl"

/* As cairn_free, for a block that this launch does not write. The tallies begin as zeros. Without
 * them it drops the claim at once. */
CAIRN__INLINE void cairn__free_tallied(cairn_heap heap, __global uint *tallies,
                                       const __global void *pointer) {
    const cairn__books books = cairn__open(heap);
    const cairn__block block = cairn__locate(heap, books, pointer);
    const uint bit = 1U << block.slot % 32;
    if (tallies && block.found && block.size_class != CAIRN__PAGE_CLASS &&
        (cairn__fetch_and(cairn__live_bitmap(books, block.superblock, block.size_class) +
                              block.slot / 32,
                          ~bit) &
         bit) != 0) {
        cairn__fetch_add(tallies + (size_t)block.superblock * CAIRN__LINE_WORDS, 1);
    } else {
        cairn__free_block(books, block); /* Also counts an invalid free. */
    }
}

/* One work-item for each superblock. */
CAIRN__INLINE void cairn__drop_tallied(cairn_heap heap, __global const uint *tallies) {
    const cairn__books books = cairn__open(heap);
    const size_t superblock = get_global_id(0);
    if (superblock < books.shape.superblock_count) {
        cairn__drop_freed(books, (uint)superblock, tallies[superblock * CAIRN__LINE_WORDS]);
    }
}

#endif
