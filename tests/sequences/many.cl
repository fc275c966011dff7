#include "cairn.cl"

CAIRN_VECTOR(scratch, uint)
CAIRN_LIST(stack, uint)
CAIRN_QUEUE(fifo, uint)
CAIRN_MAP(table, uint, ulong)
CAIRN_SET(cells, uint3)
CAIRN_TREE(index, int, uint)

/* Each work-item has one container of each kind, and the steps from its start to the next. A step
 * adds the key y, or else erases that key, and pops from the containers that have none. */
__kernel void follow_steps(cairn_heap heap, __global scratch *vectors, __global stack *lists,
                           __global fifo *queues, __global table *maps, __global cells *sets,
                           __global index *trees, __global const uint2 *steps,
                           __global const uint *starts) {
    const size_t row = get_global_id(0);
    scratch own = vectors[row];
    for (uint at = starts[row]; at < starts[row + 1]; ++at) {
        uint key = steps[at].y;
        if (steps[at].x) {
            scratch_push(heap, &own, key);
            stack_push_front(heap, lists + row, key);
            fifo_push(heap, queues + row, key);
            table_insert(heap, maps + row, key, upsample(key, (uint)row));
            cells_insert(heap, sets + row, (uint3)(key, 1, 2));
            index_insert(heap, trees + row, (int)key, (uint)row);
        } else {
            table_erase(heap, maps + row, key);
            cells_erase(heap, sets + row, (uint3)(key, 1, 2));
            index_erase(heap, trees + row, (int)key);
            scratch_pop(heap, &own, &key);
            fifo_pop(heap, queues + row, &key);
            const cairn_ref front = stack_first(heap, lists + row);
            if (front) {
                stack_remove(heap, lists + row, front);
            }
        }
    }
    vectors[row] = own;
}
