/* Arrays as the inner or outer containers of others. */
#include "structures/array/bulk.cl"

#define ROOT cairn__array
#include "structures/common/bulk_many.cl"

void visit(cairn_heap heap, __global root *one, uint part, uint parts, sink *out) {
    const uint end = start_of(part + 1, parts, cairn__array_size(one));
    for (uint index = start_of(part, parts, cairn__array_size(one)); index < end; ++index) {
        emit(out, 0, element_at(heap, one, index));
    }
}

__constant char *fault_of(cairn_heap heap, __global root *one) {
    if (check_array(heap, one) != CAIRN__ARRAY_SOUND) {
        return "its counts and its chunks disagree";
    }
    return 0;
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
