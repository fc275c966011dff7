/* The kernels of queue.cpp that allocate. */
#include "structures/common/bulk_elements.cl"

__kernel void begin_run(cairn_heap heap, __global cairn__queue *queue,
                        __global const cairn__element *values, ulong first, ulong count,
                        __global cairn__queue_run *run) {
    const cairn__element value = values[first];
    run->pushed = cairn__queue_push(heap, queue, ELEMENT_BYTES, &value);
    run->length = 0;
    if (run->pushed) {
        __global const cairn__segment *tail = cairn__segment_at(heap, queue->tail);
        run->first_ticket = tail->pushes;
        run->length = (uint)min(
            count - 1, (ulong)(cairn__shape_of(tail->order, ELEMENT_BYTES).tickets - tail->pushes));
    }
}

/* Installs the run's chunks, and cuts it short at the first that cannot be had. */
__kernel void supply_run(cairn_heap heap, __global const cairn__queue *queue, uint length,
                         __global cairn__queue_run *run) {
    const uint i = (uint)get_global_id(0);
    __global cairn__segment *tail = cairn__segment_at(heap, queue->tail);
    const uint ticket = run->first_ticket + i;
    const cairn__segment_shape shape = cairn__shape_of(tail->order, ELEMENT_BYTES);
    if (i < length && (i == 0 || cairn__slot_of(ticket, shape) == 0) &&
        cairn__segment_chunk(heap, tail, shape, ticket, true) == 0) {
        cairn__fetch_min(&run->length, i);
    }
}

/* Fills the run, and frees the chunks beyond a cut, so that the next run can have their memory. */
__kernel void fill_run(cairn_heap heap, __global const cairn__queue *queue, uint length,
                       __global const cairn__element *values, ulong first,
                       __global const cairn__queue_run *run) {
    const uint i = (uint)get_global_id(0);
    __global cairn__segment *tail = cairn__segment_at(heap, queue->tail);
    const cairn__segment_shape shape = cairn__shape_of(tail->order, ELEMENT_BYTES);
    const uint ticket = run->first_ticket + i;
    const cairn__word link = cairn__chunk_links(tail) + (ticket >> shape.slot_shift);
    if (i < run->length) {
        *(__global cairn__element *)cairn__slot_element(heap, *link, shape, ticket) =
            values[first + i];
        cairn__arrive(heap, *link, shape, ticket);
    } else if (i < length && cairn__slot_of(ticket, shape) == 0) {
        cairn_free(heap, cairn_ptr(heap, cairn__exchange(link, 0)));
    }
    if (i == 0) {
        tail->pushes = run->first_ticket + run->length;
    }
}
