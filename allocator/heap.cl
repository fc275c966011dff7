/* A heap as a kernel sees it: references, and the way to each bookkeeping word. */
#ifndef CAIRN__HEAP_CL
#define CAIRN__HEAP_CL

#include "allocator/classes.cl"
#include "cl/lanes.cl"
#include "cl/work_item.cl"

typedef __global cairn__header *cairn_heap;
typedef uint cairn_ref;

/* The reference to a 16-byte-aligned address in a block, and back. Null maps to null. */
CAIRN__INLINE cairn_ref cairn_ref_of(cairn_heap heap, const volatile __global void *pointer) {
    return pointer ? (cairn_ref)(((size_t)pointer - (size_t)heap) / CAIRN__GRANULE_BYTES) : 0;
}

CAIRN__INLINE __global void *cairn_ptr(cairn_heap heap, cairn_ref ref) {
    return ref != 0 ? (__global char *)heap + (size_t)ref * CAIRN__GRANULE_BYTES : 0;
}

/* How many granules a heap has for blocks. */
CAIRN__INLINE uint cairn__heap_granules(cairn_heap heap) {
    return heap->superblock_count * CAIRN__SUPERBLOCK_GRANULES;
}

/* The bookkeeping of a heap. A call reads the header once, and passes this on by value. */
typedef struct {
    cairn__word words;
    cairn__header shape;
} cairn__books;

CAIRN__INLINE cairn__books cairn__open(cairn_heap heap) {
    cairn__books books;
    /* A plain load would be put off to its first use, and then be waited for. */
    books.shape.superblock_count = cairn__load_hint(&heap->superblock_count);
    books.shape.shard_count = cairn__load_hint(&heap->shard_count);
    books.words = (cairn__word)((__global char *)heap + CAIRN__HEADER_BYTES +
                                (size_t)books.shape.superblock_count * CAIRN__SUPERBLOCK_BYTES);
    return books;
}

/* The same books, from which the compiler derives nothing ahead of this point. */
CAIRN__INLINE cairn__books cairn__reopen(cairn__books books) {
    books.shape.superblock_count = cairn__opaque(books.shape.superblock_count);
    return books;
}

CAIRN__INLINE cairn__word cairn__state_word(cairn__books books, uint superblock) {
    return books.words + cairn__state_at(superblock);
}

CAIRN__INLINE cairn__word cairn__live_bitmap(cairn__books books, uint superblock, uint size_class) {
    return books.words + cairn__live_bitmap_at(books.shape, superblock, size_class);
}

CAIRN__INLINE cairn__word cairn__retired_bitmap(cairn__books books, uint superblock) {
    return books.words +
           (cairn__retired_bitmaps_at(books.shape) + superblock * CAIRN__BITMAP_WORDS);
}

/* Adds to one of the event counters of layout.h. */
CAIRN__INLINE void cairn__count_events(cairn__books books, uint counter, ulong events) {
    const uint line = cairn__group_index() % CAIRN__COUNTER_LINES;
    const cairn__word cell = books.words + (line * CAIRN__LINE_WORDS + counter);
    const uint carry = (uint)((cairn__fetch_add(cell, (uint)events) + events) >> 32);
    if (carry != 0) {
        cairn__fetch_add(cell + 1, carry);
    }
}

/* Counts one event for each calling lane. */
CAIRN__INLINE void cairn__count_event(cairn__books books, uint counter) {
    const cairn__lanes peers = cairn__match(cairn__active_lanes(), (size_t)(books.words + counter));
    if (cairn__lane_rank(peers) == 0) {
        cairn__count_events(books, counter, cairn__lane_count(peers));
    }
}

#endif
