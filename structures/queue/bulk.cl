/* The kernels behind cairn::queue and cairn::queues. None overlaps a user's kernel. */
#include "structures/common/bulk_elements.cl"

#define ROOT cairn__queue
#include "structures/common/bulk_many.cl"

/* Emits the elements under a chunk index (Q4). */
static void visit_chunk(cairn_heap heap, __global cairn__segment *segment, uint index, sink *out) {
    const cairn__segment_shape shape = cairn__shape_of(segment->order, ELEMENT_BYTES);
    if (index == 0 && segment->pops == 0) {
        emit(out, 0, cairn__first_element(segment, shape));
    }
    const cairn_ref chunk = index < shape.chunks ? cairn__owned_chunk(segment, shape, index) : 0;
    for (uint slot = 0; chunk != 0 && slot < 1U << shape.slot_shift; slot += 32) {
        const uint ticket = (index << shape.slot_shift) + slot;
        uint bits = ((__global const uint *)cairn_ptr(heap, chunk))[slot / 32] &
                    ~cairn__low_mask(segment->pops - min(segment->pops, ticket));
        for (; out->elements && bits != 0; bits &= bits - 1) {
            emit(out, 0, cairn__slot_element(heap, chunk, shape, ticket + cairn__first_bit(bits)));
        }
        out->place += popcount(bits);
    }
}

/* The chunks that a queue has links for. */
static uint chunks_of(cairn_heap heap, __global const cairn__queue *queue) {
    uint chunks = 0;
    for (cairn_ref at = queue->head; at != 0; at = cairn__segment_at(heap, at)->next) {
        chunks += 1U << cairn__segment_at(heap, at)->order;
    }
    return chunks;
}

/* Kernels that visit every chunk give each index in a segment a work-item. */
__kernel void survey(cairn_heap heap, __global const cairn__queue *queue,
                     __global cairn__queue_survey *report) {
    const uint index = (uint)get_global_id(0);
    ulong count = 0;
    for (cairn_ref at = queue->head; at != 0; at = cairn__segment_at(heap, at)->next) {
        sink counter = {0, 0, 0};
        visit_chunk(heap, cairn__segment_at(heap, at), index, &counter);
        count += counter.place;
    }
    if (index < CAIRN__QUEUE_MOST_CHUNKS) {
        report->counts[index] = count;
    }
    if (index == 0) {
        report->heap_has_refusals = cairn__has_refusals(heap);
        report->head = queue->head;
        report->pops = queue->head != 0 ? cairn__segment_at(heap, queue->head)->pops : 0;
    }
}

/* Frees the chunks side by side, and leaves the segments to `destroy`. */
__kernel void free_chunks(cairn_heap heap, __global const cairn__queue *queue) {
    const uint index = (uint)get_global_id(0);
    for (cairn_ref at = queue->head; at != 0; at = cairn__segment_at(heap, at)->next) {
        __global cairn__segment *segment = cairn__segment_at(heap, at);
        const cairn__segment_shape shape = cairn__shape_of(segment->order, ELEMENT_BYTES);
        if (index < shape.chunks) {
            cairn_free(heap, cairn_ptr(heap, cairn__owned_chunk(segment, shape, index)));
            cairn__chunk_links(segment)[index] = 0;
        }
    }
}

__kernel void destroy(cairn_heap heap, __global cairn__queue *queue) {
    cairn__queue_destroy(heap, queue, ELEMENT_BYTES);
}

void visit(cairn_heap heap, __global root *one, uint part, uint parts, sink *out) {
    const uint chunks = chunks_of(heap, one);
    uint index = start_of(part, parts, chunks);
    __global cairn__segment *segment = cairn__segment_at(heap, one->head);
    for (uint left = start_of(part + 1, parts, chunks) - index; left != 0; --left, ++index) {
        for (; index >> segment->order != 0; segment = cairn__segment_at(heap, segment->next)) {
            index -= 1U << segment->order;
        }
        visit_chunk(heap, segment, index, out);
    }
}

static __constant char *fault_of_segment(cairn_heap heap, __global const cairn__queue *queue,
                                         cairn_ref at) {
    __global cairn__segment *segment = cairn__segment_at(heap, at);
    if (!holds(heap, at, sizeof(cairn__segment)) || segment->order > CAIRN__LAST_ORDER) {
        return CAIRN__NO_BLOCK_TEXT;
    }
    const cairn__segment_shape shape = cairn__shape_of(segment->order, ELEMENT_BYTES);
    bool has_blocks = holds(heap, at, (ulong)cairn__segment_head_bytes(shape) + ELEMENT_BYTES);
    for (uint index = 0; has_blocks && index < shape.chunks; ++index) {
        const cairn_ref chunk = cairn__owned_chunk(segment, shape, index);
        has_blocks = chunk == 0 || holds(heap, chunk, cairn__queue_chunk_bytes(shape));
    }
    if (!has_blocks) {
        return CAIRN__NO_BLOCK_TEXT;
    }
    if (min(segment->pops, shape.tickets) > segment->pushes) {
        return "a segment has had more pops than pushes";
    }
    if ((at != queue->head && segment->pops != 0) ||
        (segment->next != 0 && segment->pushes < shape.tickets)) {
        return "a segment was used before its turn";
    }
    return 0;
}

__constant char *fault_of(cairn_heap heap, __global root *one) {
    __constant char *fault = 0;
    cairn_ref last = 0;
    trail walked = {0, 0};
    for (cairn_ref at = one->head; at != 0 && !fault;) {
        fault = fault_of_segment(heap, one, at);
        if (comes_round(&walked, at)) {
            fault = "its segments form a cycle";
        }
        last = at;
        at = fault ? 0 : cairn__segment_at(heap, at)->next;
    }
    if (!fault && last != one->tail) {
        fault = "its tail is not its last segment";
    }
    return fault;
}

bool tend(cairn_heap heap, __global root *one, uint chore, float most_steps) {
    if (chore == CAIRN__DESTROY && (float)chunks_of(heap, one) > most_steps) {
        return false;
    }
    if (chore == CAIRN__DESTROY) {
        cairn__queue_destroy(heap, one, ELEMENT_BYTES);
    }
    return true;
}
