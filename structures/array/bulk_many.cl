/* The checks of arrays, and arrays as the inner or outer containers of others. */
#include "structures/array/bulk.cl"

#define ROOT cairn__array
#include "structures/common/bulk_many.cl"

void visit(cairn_heap heap, __global root *one, uint part, uint parts, sink *out) {
    const uint end = start_of(part + 1, parts, cairn__array_size(one));
    for (uint index = start_of(part, parts, cairn__array_size(one)); index < end; ++index) {
        emit(out, 0, element_at(heap, one, index));
    }
}

/* Checks the way to a chunk, and moves `*chunk` past it and any others that are missing with it. */
static __constant char *check_chunk(cairn_heap heap, __global const cairn__array *array,
                                    uint *chunk) {
    const uint own = (*chunk)++;
    const uint top = cairn__chunk_height(own);
    cairn_ref node = top == 0 ? array->first : array->spine;
    uint height = top;
    for (; node != 0 && height > 0; --height) {
        if (!holds(heap, node, cairn__array_node_bytes(height == top))) {
            return CAIRN__NO_BLOCK_TEXT;
        }
        const bool marked =
            height == 1 && top > 1 &&
            (cairn__marks(heap, node)[own / 32 % CAIRN__MARK_WORDS] >> own % 32 & 1);
        node = *cairn__link_in(heap, node, own, height);
        if (marked && node == 0) {
            return "a missing chunk is marked as installed";
        }
    }
    if (node != 0) {
        const ulong chunk_bytes = (ulong)cairn__chunk_length(own, ELEMENT_BYTES) * ELEMENT_BYTES;
        if (!holds(heap, node, chunk_bytes)) {
            return CAIRN__NO_BLOCK_TEXT;
        }
        return 0;
    }
    const bool no_spine = top > 0 && height == top;
    *chunk =
        no_spine ? CAIRN__MAX_CHUNKS : (own | cairn__low_mask(height * CAIRN__DIRECTORY_SHIFT)) + 1;
    if (array->room != 0 && own <= cairn__chunk_of(array->room - 1, ELEMENT_BYTES)) {
        return "a chunk below its capacity is missing";
    }
    return 0;
}

__constant char *fault_of(cairn_heap heap, __global root *one) {
    if (((one->claims | one->room) & CAIRN__ARRAY_FLAG) != 0) {
        return "a failed append left it closed";
    }
    if (one->claims > one->room || one->room > CAIRN_ARRAY_MAX_SIZE) {
        return "its size exceeds its capacity";
    }
    __constant char *fault = 0;
    for (uint chunk = 0; !fault && chunk < CAIRN__MAX_CHUNKS;) {
        fault = check_chunk(heap, one, &chunk);
    }
    return fault;
}

/* One step frees a chunk, which in a long array has hundreds of elements. */
bool tend(cairn_heap heap, __global root *one, uint chore, float most_steps) {
    if (chore == CAIRN__DESTROY && (float)cairn__array_size(one) > 256 * most_steps) {
        return false;
    }
    if (chore == CAIRN__DESTROY) {
        cairn__array_destroy(heap, one);
    }
    return true;
}
