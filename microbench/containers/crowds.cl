/* Every work-item adds one element to the same container. */
#include "cairn.cl"

CAIRN_QUEUE(numbers, uint)
CAIRN_TREE(ordered, uint, uint)

__kernel void push(cairn_heap heap, __global numbers *queue, uint factor) {
    numbers_push(heap, queue, get_global_id(0) * factor);
}

__kernel void insert(cairn_heap heap, __global ordered *tree, uint factor) {
    ordered_insert(heap, tree, get_global_id(0) * factor, 0);
}
