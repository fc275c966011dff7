"""What holds for each kind of container."""

import numpy as np
import pytest

import cairn_opencl as cairn

MIB = 1 << 20
COUNT = 1 << 18  # of values, which take more than 1 MiB in any container

# The kernel that fills it, and the constructor's arguments before the dtypes.
KINDS = {
    cairn.Output: ("fill_rows", [4], 1),
    cairn.Arrays: ("fill_numbers", [1], 1),
    cairn.Array: ("fill_numbers", [], 1),
    cairn.List: ("fill_chain", [], 1),
    cairn.Queue: ("fill_tasks", [], 1),
    cairn.Map: ("fill_table", [], 2),
    cairn.Set: ("fill_members", [], 1),
    cairn.Tree: ("fill_sorted", [], 2),
    cairn.MultiMap: ("fill_groups", [], 2),
    cairn.Lists: ("fill_chain", [3], 1),
    cairn.Queues: ("fill_tasks", [3], 1),
    cairn.Maps: ("fill_table", [3], 2),
    cairn.Sets: ("fill_members", [3], 1),
    cairn.Trees: ("fill_sorted", [3], 2),
}

pytestmark = pytest.mark.parametrize("kind", KINDS)


def make(kind, heap):
    _, leading, dtypes = KINDS[kind]
    return kind(heap, *leading, *[np.uint32] * dtypes)


def reopen(kind, heap, name):
    return kind.open(heap, name, *[np.uint32] * KINDS[kind][2])


def assert_holds(container, count):
    copied = container.to_numpy()
    values = copied[1] if isinstance(copied, tuple) else copied
    np.testing.assert_array_equal(np.sort(values), np.arange(count))
    assert container.size() == count
    container.verify()


def test_run_fills_it_and_a_snapshot_keeps_it(kind, heap, kernels, tmp_path):
    container = make(kind, heap)
    heap.run(kernels[KINDS[kind][0]], COUNT, heap, container)
    assert_holds(container, COUNT)
    heap.save(tmp_path / "heap")

    # It has a generated name, and outlives each handle.
    loaded = cairn.Heap.load(heap.queue, tmp_path / "heap")
    [name] = loaded.root_names()
    assert reopen(kind, loaded, name).size() == COUNT
    loaded.save(tmp_path / "heap")
    loaded = cairn.Heap.load(heap.queue, tmp_path / "heap")
    with reopen(kind, loaded, name) as opened:
        assert_holds(opened, COUNT)
        with pytest.raises(cairn.Error, match="open already"):
            reopen(kind, loaded, name)
    loaded.remove_root(name)
    loaded.collect()
    assert loaded.stats().live_blocks == 0

    container.clear()
    assert container.empty()
    assert_holds(container, 0)


def test_a_refusal_in_a_plain_launch_cannot_be_overlooked(kind, queue, kernels, tmp_path):
    heap = cairn.Heap(queue, MIB)
    container, fill = make(kind, heap), kernels[KINDS[kind][0]]
    fill(queue, (COUNT,), None, heap, container)
    for call in (
        container.size,
        container.to_numpy,
        lambda: heap.save(tmp_path / "heap"),
        lambda: heap.run(fill, 1, heap, container),
    ):
        with pytest.raises(cairn.OutOfMemoryError, match="refused"):
            call()
    assert not (tmp_path / "heap").exists()
    assert repr(container).startswith(kind.__name__ + "(")
    heap.verify()

    heap.accept_refusals()
    if kind is not cairn.Output:  # whose rows have holes until it is cleared
        assert container.size() == COUNT - heap.failed_allocations()
    container.clear()
    heap.run(fill, COUNT, heap, container)
    assert_holds(container, COUNT)
