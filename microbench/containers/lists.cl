/* Work-item i inserts i into one of `mask` + 1 lists. */
#include "microbench/containers/counter.cl"

CAIRN_LIST(numbers, uint)

uint list_of(uint mask) { return cairn__scatter(get_global_id(0)) >> 8 & mask; }

__kernel void insert(cairn_heap heap, __global numbers *lists, uint mask,
                     __global cairn_ref *nodes) {
    nodes[get_global_id(0)] = numbers_insert(heap, lists + list_of(mask), get_global_id(0));
}

/* The baseline takes nodes from a buffer and swaps them in, which allows no removal, and no
 * traversal in the same launch. */
__kernel void insert_baseline(__global uint *counter, __global uint2 *pool, __global uint *heads,
                              uint mask, __global uint *nodes) {
    const uint node = take_index(counter);
    pool[node] = (uint2)(atomic_xchg(heads + list_of(mask), node + 1), (uint)get_global_id(0));
    nodes[get_global_id(0)] = node;
}

__kernel void traverse(cairn_heap heap, __global numbers *lists, __global uint *sums) {
    __global numbers *list = lists + get_global_id(0);
    uint sum = 0;
    for (cairn_ref node = numbers_first(heap, list); node; node = numbers_next(heap, list, node)) {
        sum += *numbers_value(heap, node);
    }
    sums[get_global_id(0)] = sum;
}

__kernel void traverse_baseline(__global const uint2 *pool, __global const uint *heads,
                                __global uint *sums) {
    uint sum = 0;
    for (uint link = heads[get_global_id(0)]; link != 0; link = pool[link - 1].x) {
        sum += pool[link - 1].y;
    }
    sums[get_global_id(0)] = sum;
}

/* Removes each work-item's own node, and reports its value. */
__kernel void remove_own(cairn_heap heap, __global numbers *lists, uint mask,
                         __global cairn_ref *nodes) {
    const cairn_ref node = nodes[get_global_id(0)];
    const bool removed = node != 0 && numbers_remove(heap, lists + list_of(mask), node);
    nodes[get_global_id(0)] = removed ? *numbers_value(heap, node) : ~0U;
}

__kernel void pop_front(cairn_heap heap, __global numbers *list, __global uint *out) {
    uint value;
    out[get_global_id(0)] = numbers_pop_front(heap, list, &value) ? value : ~0U;
}
