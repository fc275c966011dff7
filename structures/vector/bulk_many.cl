/* Vectors side by side. */
#include "structures/common/bulk_elements.cl"

#define ROOT cairn__vector
#include "structures/common/bulk_many.cl"

void visit(cairn_heap heap, __global root *one, uint part, uint parts, sink *out) {
    const cairn__vector own = *one;
    const uint end = start_of(part + 1, parts, own.size);
    for (uint index = start_of(part, parts, own.size); index < end; ++index) {
        emit(out, 0, cairn__vector_at(heap, &own, ELEMENT_BYTES, index));
    }
}

__constant char *fault_of(cairn_heap heap, __global root *one) {
    if (one->size > one->capacity) {
        return "its size exceeds its capacity";
    }
    if (!holds(heap, one->block, (ulong)one->capacity * ELEMENT_BYTES)) {
        return CAIRN__NO_BLOCK_TEXT;
    }
    return 0;
}

bool tend(cairn_heap heap, __global root *one, uint chore, float most_steps) {
    (void)most_steps;
    if (chore == CAIRN__DESTROY) {
        cairn__vector own = *one;
        cairn__vector_destroy(heap, &own);
        *one = own;
    }
    return true;
}
