"""Many containers side by side."""

import numpy as np
import pytest

import cairn_opencl as cairn

SOURCE = """
#include "cairn.cl"
CAIRN_VECTOR(stack, ushort)
CAIRN_SET(members, long)
CAIRN_TREE(sorted, int, float)

__kernel void count_up(cairn_heap heap, __global stack *stacks) {
    stack own = stacks[get_global_id(0)];
    for (uint i = 0; i < get_global_id(0); ++i) {
        stack_push(heap, &own, i);
    }
    stacks[get_global_id(0)] = own;
}

__kernel void deal_keys(cairn_heap heap, __global members *sets) {
    const long id = get_global_id(0);
    members_insert(heap, sets + id % 3, -(id % 12));
}

__kernel void deal_entries(cairn_heap heap, __global sorted *trees) {
    const int id = get_global_id(0);
    sorted_insert(heap, trees + id % 2, -id, id * 0.5f);
}
"""


@pytest.fixture(scope="module")
def kernels(queue):
    program = cairn.build_program(queue.context, SOURCE)
    return {kernel.function_name: kernel for kernel in program.all_kernels()}


def test_resize_keeps_the_first_containers_and_frees_the_rest(heap, kernels):
    stacks = cairn.Vectors(heap, 100, np.uint16)
    heap.run(kernels["count_up"], 100, heap, stacks)
    assert [row.tolist() for row in stacks.to_vectors()] == [list(range(n)) for n in range(100)]
    stacks.resize(3)
    stacks.resize(4)
    assert [row.tolist() for row in stacks.to_vectors()] == [[], [0], [0, 1], []]
    assert (len(stacks), stacks.size(), heap.stats().live_blocks) == (4, 3, 2)
    assert repr(stacks) == "Vectors(rows=4, dtype=uint16)"


def test_a_row_of_sets_holds_keys_and_can_reuse_buffers(heap, kernels):
    sets = cairn.Sets(heap, 4, np.int64)
    heap.run(kernels["deal_keys"], 120, heap, sets)
    spare = sets.flatten()
    flat = sets.flatten(spare)
    assert flat.values.data == spare.values.data
    flat.sort_rows()
    offsets, keys = flat.to_numpy()
    assert offsets.tolist() == [0, 4, 8, 12, 12]
    assert keys.tolist() == [-9, -6, -3, 0, -10, -7, -4, -1, -11, -8, -5, -2]


def test_each_value_lies_at_the_index_of_its_key(heap, kernels):
    trees = cairn.Trees(heap, 2, np.int32, np.float32)
    heap.run(kernels["deal_entries"], 5, heap, trees)
    assert [part.tolist() for part in trees.to_numpy()] == [
        [0, 3, 5],
        [-4, -2, 0, -3, -1],
        [2, 1, 0, 1.5, 0.5],
    ]


def test_wrong_types_are_refused(heap, kernels):
    with pytest.raises(cairn.Error, match="32 or 64 bits"):
        cairn.Trees(heap, 2, np.int16, np.float32)
    with pytest.raises(cairn.Error, match="deal_entries"):
        heap.run(kernels["deal_entries"], 5, heap, cairn.Maps(heap, 2, np.int32, np.float32))
    with pytest.raises(cairn.Error, match="floats"):
        heap.run(kernels["deal_entries"], 5, heap, cairn.Trees(heap, 2, np.int32, np.int32))
