/* Where a queue keeps its elements: in a linked list of segments, each a numbered run of slots that
 * are used once. A slot's number is its ticket.
 *
 *   segment: | header | a link for each chunk | departures for each, if counted | element 0 |
 *   chunk:   | a bit for each slot | an element for each slot |
 *
 * A segment is linked with its first element in it, so linking one is always progress. Its chunks
 * are installed as they are needed, side by side. */
#ifndef CAIRN__QUEUE_SEGMENTS_CL
#define CAIRN__QUEUE_SEGMENTS_CL

#include "structures/common/element.cl"
#include "structures/common/link.cl"
#include "structures/queue/layout.h"

CAIRN__INLINE __global cairn__segment *cairn__segment_at(cairn_heap heap, cairn_ref segment) {
    return (__global cairn__segment *)cairn_ptr(heap, segment);
}

/* The measures of a segment. */
typedef struct {
    uint element_bytes;
    uint chunks;
    uint slot_shift; /* log2 of the slots in a chunk */
    uint tickets;
    bool is_counted;
} cairn__segment_shape;

CAIRN__INLINE cairn__segment_shape cairn__shape_of(uint order, uint element_bytes) {
    cairn__segment_shape shape;
    shape.element_bytes = element_bytes;
    shape.chunks = 1U << order;
    shape.slot_shift = min(order, 31 - clz(max(CAIRN__QUEUE_CHUNK_BYTES / element_bytes, 1U)));
    shape.tickets = shape.chunks << shape.slot_shift;
    shape.is_counted = order == CAIRN__LAST_ORDER;
    return shape;
}

CAIRN__INLINE cairn__word cairn__chunk_links(__global cairn__segment *segment) {
    return (cairn__word)(segment + 1);
}

CAIRN__INLINE uint cairn__segment_head_bytes(cairn__segment_shape shape) {
    return (uint)sizeof(cairn__segment) + shape.chunks * (shape.is_counted ? 8 : 4);
}

CAIRN__INLINE __global void *cairn__first_element(__global cairn__segment *segment,
                                                  cairn__segment_shape shape) {
    return (__global char *)segment + cairn__segment_head_bytes(shape);
}

CAIRN__INLINE uint cairn__slot_of(uint ticket, cairn__segment_shape shape) {
    return ticket & cairn__low_mask(shape.slot_shift);
}

/* The ticket after the last of a ticket's chunk. */
CAIRN__INLINE uint cairn__chunk_end(uint ticket, cairn__segment_shape shape) {
    return (ticket | cairn__low_mask(shape.slot_shift)) + 1;
}

CAIRN__INLINE uint cairn__slot_bits_bytes(cairn__segment_shape shape) {
    return max((1U << shape.slot_shift) / 8, CAIRN__GRANULE_BYTES);
}

CAIRN__INLINE size_t cairn__queue_chunk_bytes(cairn__segment_shape shape) {
    return cairn__slot_bits_bytes(shape) + ((size_t)shape.element_bytes << shape.slot_shift);
}

CAIRN__INLINE __global void *cairn__slot_element(cairn_heap heap, cairn_ref chunk,
                                                 cairn__segment_shape shape, uint ticket) {
    return (__global char *)cairn_ptr(heap, chunk) + cairn__slot_bits_bytes(shape) +
           (size_t)cairn__slot_of(ticket, shape) * shape.element_bytes;
}

/* A slot's producer and its consumer each set its bit. Returns whether the other came first. */
CAIRN__INLINE bool cairn__arrive(cairn_heap heap, cairn_ref chunk, cairn__segment_shape shape,
                                 uint ticket) {
    const uint slot = cairn__slot_of(ticket, shape);
    const cairn__word bits = (cairn__word)cairn_ptr(heap, chunk) + slot / 32;
    return (cairn__fetch_or_acquire(bits, 1U << slot % 32) >> slot % 32 & 1) != 0;
}

/* Counts producers and consumers that will not touch a ticket's chunk again. Each ticket but 0 has
 * one of each, and the last to leave frees the chunk. */
CAIRN__INLINE void cairn__depart(cairn_heap heap, __global cairn__segment *segment,
                                 cairn__segment_shape shape, uint ticket, uint callers) {
    const uint index = ticket >> shape.slot_shift;
    const cairn__word link = cairn__chunk_links(segment) + index;
    /* Release the callers' use of the chunk to the last of them, who acquires it here. */
    cairn__fence();
    if (cairn__fetch_add_acquire(link + shape.chunks, callers) + callers ==
        2 * ((1U << shape.slot_shift) - (index == 0))) {
        cairn_free(cairn__opaque_heap(heap), cairn_ptr(heap, cairn__load(link)));
    }
}

/* The same for each calling lane, and for its slot's producer if that `has_filled` it. */
CAIRN__INLINE void cairn__depart_together(cairn_heap heap, __global cairn__segment *segment,
                                          cairn__segment_shape shape, uint ticket,
                                          bool has_filled) {
    const cairn__peers peers =
        cairn__find_peers((size_t)(cairn__chunk_links(segment) + (ticket >> shape.slot_shift)));
    const cairn__lanes filled = cairn__ballot(peers.active, has_filled) & peers.lanes;
    cairn__sync_lanes(peers.active);
    if (peers.rank == 0) {
        cairn__depart(heap, segment, shape, ticket, peers.count + cairn__lane_count(filled));
    }
}

/* A ticket's chunk, installed if it is missing: CAIRN__SEALED if a consumer was there first, and
 * null if the heap is full. Lanes that want the same chunk make one bid. */
CAIRN__INLINE cairn_ref cairn__segment_chunk(cairn_heap heap, __global cairn__segment *segment,
                                             cairn__segment_shape shape, uint ticket,
                                             bool is_first) {
    const cairn__word link = cairn__chunk_links(segment) + (ticket >> shape.slot_shift);
    cairn_ref chunk = cairn_load_acquire(link);
    if (chunk != 0) {
        return chunk;
    }
    const cairn__peers peers = cairn__find_peers((size_t)link);
    for (uint turn = 0, is_over = peers.rank; !is_over; ++turn) {
        const bool bids = is_first || cairn__has_backed_off(heap, link, turn);
        chunk = cairn__settle(heap, link,
                              bids ? cairn__bid(heap, link, cairn__queue_chunk_bytes(shape), 4,
                                                cairn__slot_bits_bytes(shape))
                                   : 0);
        is_over = cairn__opaque(bids || chunk != 0);
    }
    return cairn__from_leader(peers, chunk);
}

/* The chunk at an index if the queue still owns one there, else null (Q5). Overlaps nothing. */
CAIRN__INLINE cairn_ref cairn__owned_chunk(__global cairn__segment *segment,
                                           cairn__segment_shape shape, uint index) {
    const cairn_ref chunk = cairn__chunk_links(segment)[index];
    return chunk != CAIRN__SEALED && (index + 1) << shape.slot_shift > segment->pops ? chunk : 0;
}

#endif
