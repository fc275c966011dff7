/* An unbounded first-in, first-out queue. Sixteen zero bytes are an empty one.
 *
 * Producers and consumers each take tickets with one add. A consumer that reaches its slot before
 * the producer does not wait: the slot is spoilt, and both take new tickets. The last caller
 * to leave a chunk of a long queue frees it. Segments, and the chunks of small ones, go to
 * cairn_free_later.
 *
 * Callers:  any work-item, divergent or not.
 * Progress: lock-free.
 * Overlaps: push and pop overlap each other, and are linearizable. A pop acquires what the producer
 *           wrote before its push. Destroy overlaps nothing on its queue. */
#ifndef CAIRN__QUEUE_CL
#define CAIRN__QUEUE_CL

#include "structures/common/peers.cl"
#include "structures/queue/segments.cl"

/* How an attempt ended. Each is above every ticket. */
#define CAIRN__DONE 0xFFFFFF00U
#define CAIRN__AGAIN 0xFFFFFF01U
#define CAIRN__REFUSED 0xFFFFFF02U /* the heap is full, or the queue empty */

/* With fewer elements in sight, consumers take tickets by CAS. A crowd that polls a short queue
 * with adds would spoil a chunk for every element. */
#ifndef CAIRN__SHORT_QUEUE
#define CAIRN__SHORT_QUEUE 64U
#endif

CAIRN__INLINE void cairn__raise(cairn__word word, uint value) {
    if (cairn__load(word) < value) {
        cairn__fetch_max(word, value);
    }
}

/* Moves the tail past a segment with no tickets left, which is null in a new queue. If there is no
 * next segment, it links one that holds `value`. */
CAIRN__RARE uint cairn__queue_add_segment(cairn_heap heap, __global cairn__queue *queue,
                                          uint element_bytes, cairn_ref tail, const void *value) {
    __global cairn__segment *last = cairn__segment_at(heap, tail);
    const cairn__word link = last ? &last->next : &queue->head;
    const uint order = !last                                   ? CAIRN__FIRST_ORDER
                       : last->order < CAIRN__LAST_SMALL_ORDER ? last->order + CAIRN__ORDER_STEP
                                                               : CAIRN__LAST_ORDER;
    const cairn__segment_shape shape = cairn__shape_of(order, element_bytes);
    const uint head_bytes = cairn__segment_head_bytes(shape);
    __global cairn__segment *bid = 0;
    cairn_ref next = cairn_load_acquire(link);
    const bool is_first = next == 0 && cairn__load(&queue->bid_for) != ~tail &&
                          cairn__exchange(&queue->bid_for, ~tail) != ~tail;
    for (uint turn = 0, is_over = next; !is_over; ++turn) {
        const bool bids = is_first || cairn__has_backed_off(heap, link, turn);
        if (bids) {
            bid = (__global cairn__segment *)cairn__bid(
                heap, link, (size_t)head_bytes + element_bytes, 4, head_bytes);
        }
        if (bid) {
            bid->pushes = 1;
            bid->order = order;
            cairn__put_element(cairn__first_element(bid, shape), value, element_bytes);
        }
        next = cairn__settle(heap, link, bid);
        is_over = cairn__opaque(bids || next != 0);
    }
    if (next == 0) {
        return CAIRN__REFUSED;
    }
    if (cairn__load(&queue->tail) == tail) {
        cairn_compare_exchange(&queue->tail, tail, next);
    }
    return next == cairn_ref_of(heap, bid) ? CAIRN__DONE : CAIRN__AGAIN;
}

/* Puts an element in the slot of a ticket other than 0. */
CAIRN__INLINE uint cairn__queue_fill(cairn_heap heap, __global cairn__segment *segment,
                                     cairn__segment_shape shape, uint ticket, const void *value) {
    const cairn_ref chunk = cairn__segment_chunk(heap, segment, shape, ticket,
                                                 ticket == 1 || cairn__slot_of(ticket, shape) == 0);
    if (chunk == CAIRN__SEALED) {
        cairn__raise(&segment->pushes, cairn__chunk_end(ticket, shape));
        return CAIRN__AGAIN;
    }
    if (chunk != 0) {
        cairn__put_element(cairn__slot_element(heap, chunk, shape, ticket), value,
                           shape.element_bytes);
        /* Release the element to cairn__queue_drain, which departs for both. */
        cairn__fence();
        if (!cairn__arrive(heap, chunk, shape, ticket)) {
            return CAIRN__DONE;
        }
    }
    if (shape.is_counted) {
        cairn__depart_together(heap, segment, shape, ticket, false);
    }
    return chunk == 0 ? CAIRN__REFUSED : CAIRN__AGAIN;
}

/* The first of `count` producer's tickets, which may lie past the segment's last. Looking before
 * the add keeps the counter from wrapping while a full heap refuses new segments. */
CAIRN__INLINE uint cairn__take_push_tickets(__global cairn__segment *segment,
                                            cairn__segment_shape shape, uint count) {
    return segment && cairn__load(&segment->pushes) < shape.tickets
               ? cairn__fetch_add(&segment->pushes, count)
               : shape.tickets;
}

CAIRN__INLINE uint cairn__queue_try_push(cairn_heap heap, __global cairn__queue *queue,
                                         uint element_bytes, const void *value) {
    const cairn_ref tail = cairn_load_acquire(&queue->tail);
    __global cairn__segment *segment = cairn__segment_at(heap, tail);
    const cairn__segment_shape shape = cairn__shape_of(segment ? segment->order : 0, element_bytes);
    const cairn__peers peers = cairn__find_peers(segment ? (size_t)segment : (size_t)queue);
    const uint first = cairn__from_leader(
        peers, peers.rank == 0 ? cairn__take_push_tickets(segment, shape, peers.count) : 0);
    if (first >= shape.tickets) {
        const cairn__peers waiting = cairn__find_peers((size_t)queue);
        const bool leads = waiting.rank == 0;
        const uint outcome = cairn__from_leader(
            waiting, leads ? cairn__queue_add_segment(heap, queue, element_bytes, tail, value) : 0);
        return outcome == CAIRN__DONE && !leads ? CAIRN__AGAIN : outcome;
    }
    const uint ticket = first + peers.rank;
    return ticket < shape.tickets ? cairn__queue_fill(heap, segment, shape, ticket, value)
                                  : CAIRN__AGAIN;
}

/* Adds an element at the back; false if the heap is full. */
CAIRN__INLINE bool cairn__queue_push(cairn_heap heap, __global cairn__queue *queue,
                                     uint element_bytes, const void *value) {
    uint outcome = CAIRN__AGAIN;
    /* Each retry uses up a ticket, and a new segment means that some push has succeeded. */
    while (outcome == CAIRN__AGAIN) {
        outcome = cairn__opaque(cairn__queue_try_push(heap, queue, element_bytes, value));
    }
    return outcome == CAIRN__DONE;
}

/* Moves the head past a segment whose tickets are all taken, if another follows it. */
CAIRN__INLINE uint cairn__queue_drop_segment(cairn_heap heap, __global cairn__queue *queue,
                                             __global cairn__segment *segment, bool leads) {
    const cairn_ref head = cairn_ref_of(heap, segment);
    cairn_ref next = cairn_load_acquire(&segment->next);
    /* Null may be out of date, as `pushes` may be in cairn__take_pop_tickets. */
    next = next != 0 ? next : cairn__fetch_add_acquire(&segment->next, 0);
    if (next == 0) {
        return CAIRN__REFUSED;
    }
    if (leads && cairn__load(&queue->head) == head &&
        cairn_compare_exchange(&queue->head, head, next) == head) {
        cairn_free_later(heap, segment);
    }
    return CAIRN__AGAIN;
}

/* Takes up to `*count` consumer's tickets, and lowers `*count` to the number taken. Returns the
 * first, which may lie past the segment's last, or how the attempt ended. */
CAIRN__INLINE uint cairn__take_pop_tickets(__global cairn__segment *segment,
                                           cairn__segment_shape shape, uint *count) {
    /* In this order, pushes <= pops proves that the queue was empty at the second read. Consumers
     * release nothing, so only a read-modify-write is sure to see the pushes that they have made.
     */
    const uint pops = cairn_load_acquire(&segment->pops);
    if (pops >= shape.tickets) {
        return pops;
    }
    uint pushes = cairn__load(&segment->pushes);
    pushes = pushes > pops ? pushes : cairn__fetch_add(&segment->pushes, 0);
    if (pushes <= pops) {
        return CAIRN__REFUSED;
    }
    *count = min(*count, pushes - pops);
    if (pushes - pops >= CAIRN__SHORT_QUEUE || pushes >= shape.tickets) {
        /* Acquire, so that if this overshoots, `next` is read no earlier. */
        return cairn__fetch_add_acquire(&segment->pops, *count);
    }
    return cairn__cas(&segment->pops, pops, pops + *count) == pops ? pops : CAIRN__AGAIN;
}

/* Keeps the tickets below `end` from any further producer, and departs for those that get none. */
CAIRN__INLINE void cairn__skip_pushes(cairn_heap heap, __global cairn__segment *segment,
                                      cairn__segment_shape shape, uint end) {
    uint ticket =
        cairn__load(&segment->pushes) < end ? cairn__fetch_max(&segment->pushes, end) : end;
    for (; shape.is_counted && ticket < end; ticket = cairn__chunk_end(ticket, shape)) {
        cairn__depart(heap, segment, shape, ticket,
                      min(end, cairn__chunk_end(ticket, shape)) - ticket);
    }
}

/* Takes the element from the slot of a ticket other than 0, or spoils the slot. */
CAIRN__INLINE uint cairn__queue_drain(cairn_heap heap, __global cairn__segment *segment,
                                      cairn__segment_shape shape, uint ticket, void *value) {
    const cairn__word link = cairn__chunk_links(segment) + (ticket >> shape.slot_shift);
    const uint end = cairn__chunk_end(ticket, shape);
    cairn_ref chunk = cairn_load_acquire(link);
    if (chunk == 0) {
        chunk = cairn__cas_acquire(link, 0, CAIRN__SEALED);
    }
    const bool is_sealed = chunk == 0 || chunk == CAIRN__SEALED;
    const bool filled = !is_sealed && cairn__arrive(heap, chunk, shape, ticket);
    if (filled) {
        cairn__get_element(value, cairn__slot_element(heap, chunk, shape, ticket),
                           shape.element_bytes);
    } else {
        /* No producer of a later launch may be sent to a chunk that has been given back. */
        cairn__skip_pushes(heap, segment, shape, is_sealed ? end : ticket + 1);
    }
    if (is_sealed) {
        cairn__raise(&segment->pops, end);
    } else if (shape.is_counted) {
        cairn__depart_together(heap, segment, shape, ticket, filled);
    } else if (ticket + 1 == end) {
        cairn_free_later(heap, cairn_ptr(heap, chunk));
    }
    return filled ? CAIRN__DONE : CAIRN__AGAIN;
}

CAIRN__INLINE uint cairn__queue_try_pop(cairn_heap heap, __global cairn__queue *queue,
                                        uint element_bytes, void *value) {
    __global cairn__segment *segment = cairn__segment_at(heap, cairn_load_acquire(&queue->head));
    if (!segment) {
        return CAIRN__REFUSED;
    }
    const cairn__segment_shape shape = cairn__shape_of(segment->order, element_bytes);
    const cairn__peers peers = cairn__find_peers((size_t)segment);
    uint count = peers.count;
    uint first = 0;
    if (peers.rank == 0) {
        first = cairn__take_pop_tickets(segment, shape, &count);
    }
    first = cairn__from_leader(peers, first);
    count = cairn__from_leader(peers, count);
    if (first >= CAIRN__DONE) {
        return first;
    }
    if (first >= shape.tickets) {
        return cairn__queue_drop_segment(heap, queue, segment, peers.rank == 0);
    }
    const uint ticket = first + peers.rank;
    if (peers.rank >= count || ticket >= shape.tickets) {
        return CAIRN__AGAIN;
    }
    if (ticket != 0) {
        return cairn__queue_drain(heap, segment, shape, ticket, value);
    }
    cairn__get_element(value, cairn__first_element(segment, shape), element_bytes);
    return CAIRN__DONE;
}

/* Removes the element at the front and copies it out; false, at once, if there is none. */
CAIRN__INLINE bool cairn__queue_pop(cairn_heap heap, __global cairn__queue *queue,
                                    uint element_bytes, void *value) {
    uint outcome = cairn__item_index() <= queue->poppers - 1 ? CAIRN__AGAIN : CAIRN__REFUSED;
    /* Retries only when a ticket has been used up, and each segment holds an element. */
    while (outcome == CAIRN__AGAIN) {
        outcome = cairn__opaque(cairn__queue_try_pop(heap, queue, element_bytes, value));
    }
    return outcome == CAIRN__DONE;
}

/* Frees what the queue owns, and leaves it empty. */
CAIRN__RARE void cairn__queue_destroy(cairn_heap heap, __global cairn__queue *queue,
                                      uint element_bytes) {
    for (__global cairn__segment *segment = cairn__segment_at(heap, queue->head); segment;) {
        const cairn__segment_shape shape = cairn__shape_of(segment->order, element_bytes);
        for (uint index = 0; index < shape.chunks; ++index) {
            cairn_free(heap, cairn_ptr(heap, cairn__owned_chunk(segment, shape, index)));
        }
        __global cairn__segment *next = cairn__segment_at(heap, segment->next);
        cairn_free(heap, segment);
        segment = next;
    }
    const cairn__queue empty = {0, 0, 0, 0};
    *queue = empty;
}

/* Declares `name`, a queue of T, and its functions. See docs/containers.md. */
#define CAIRN_QUEUE(name, T)                                                                       \
    typedef T name##_element;                                                                      \
    typedef struct {                                                                               \
        cairn__queue root;                                                                         \
    } name;                                                                                        \
    CAIRN__TYPED bool name##_push(cairn_heap heap, __global name *queue, name##_element value) {   \
        return cairn__stored(heap, cairn__queue_push(heap, &queue->root, sizeof(T), &value),       \
                             sizeof(T));                                                           \
    }                                                                                              \
    CAIRN__TYPED bool name##_pop(cairn_heap heap, __global name *queue, name##_element *value) {   \
        return cairn__queue_pop(heap, &queue->root, sizeof(T), value);                             \
    }                                                                                              \
    CAIRN__TYPED void name##_destroy(cairn_heap heap, __global name *queue) {                      \
        cairn__queue_destroy(heap, &queue->root, sizeof(T));                                       \
    }                                                                                              \
    CAIRN__DESCRIBE(name, queue, 0, false, sizeof(T), T)

#endif
