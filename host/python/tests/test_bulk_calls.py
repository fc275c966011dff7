"""Each container's own calls."""

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
import pytest
from pyopencl import cltypes

import cairn_opencl as cairn


def test_array(heap):
    numbers = cairn.Array(heap, np.uint32)
    numbers.reserve(1000)
    assert numbers.capacity() >= 1000
    numbers.append(range(3))
    numbers.append([])
    numbers.append(np.arange(3, 1 << 20))  # The heap grows for it.
    np.testing.assert_array_equal(numbers.to_device().get(), np.arange(1 << 20))
    assert numbers.gather([9, 0]).tolist() == [9, 0]
    assert numbers.gather([]).size == 0
    assert numbers.gather(cl_array.to_device(heap.queue, np.uint32([4]))).get().tolist() == [4]
    with pytest.raises(cairn.Error, match="past the end"):
        numbers.gather([1 << 20])
    numbers.release()
    assert heap.stats().live_blocks == 0


def test_device_arrays_of_any_layout(heap):
    numbers, values = cairn.Array(heap, np.uint32), np.arange(12, dtype=np.uint32)
    there = cl_array.to_device(heap.queue, values)
    square = values.reshape(3, 4)
    foreign = cl.CommandQueue(cl.Context([heap.queue.device]))
    for given, expected in [
        (there[5:], values[5:]),
        (there[::-3], values[::-3]),
        (there.reshape(3, 4).T, square.T),
        (there[:0], values[:0]),
        (cl_array.to_device(heap.queue, values.astype(np.float64)), values),
        (cl_array.to_device(cl.CommandQueue(heap.queue.context), values, async_=True), values),
        (cl_array.to_device(foreign, values), values),
    ]:
        numbers.clear()
        numbers.append(given)
        assert list(numbers) == expected.ravel().tolist()


def test_list_and_queue(heap):
    chain, tasks = cairn.List(heap, np.uint32), cairn.Queue(heap, np.uint32)
    for values in [1, 2], 3:
        chain.push_front(values)
        tasks.push(values)
    chain.sweep()
    assert (list(chain), list(tasks)) == ([3, 1, 2], [1, 2, 3])


def test_arrays_and_their_csr(heap):
    lists = cairn.Arrays(heap, 3, np.int32)
    lists.append([2, 0, 2, 2], [5, 7, -1, 3])
    flat = lists.flatten()
    flat.sort_rows()
    assert [part.tolist() for part in flat.to_numpy()] == [[0, 1, 1, 4], [7, -1, 3, 5]]
    with pytest.raises(cairn.Error, match="2 keys and 1 values"):
        lists.append([0, 1], [1])
    with pytest.raises(cairn.Error, match="-1 is not one of"):
        flat.to_scipy()

    lists.resize(2)
    again = lists.flatten(flat)
    assert again.values.data == flat.values.data
    assert again.to_scipy().toarray().tolist() == [[0] * 7 + [1], [0] * 8]
    assert again.to_scipy(columns=9).shape == (2, 9)
    with pytest.raises(cairn.Error, match="7 is not one of 7"):
        again.to_scipy(columns=7)


def test_each_flattening_of_an_output_has_its_own_values(heap, kernels):
    rows, results = cairn.Output(heap, 4, np.uint32), []
    for count in 4096, 4032, 64, 0, 8192:
        rows.clear()
        heap.run(kernels["fill_rows"], count, heap, rows)
        results.append((count, rows.flatten()))
    for count, flat in results:
        flat.sort_rows()
        np.testing.assert_array_equal(flat.values.get(), np.arange(count).reshape(-1, 4).T.ravel())


def test_pairs_are_a_sparse_matrix(heap):
    matrix = cairn.Arrays(heap, 2, [("column", np.uint32), ("entry", np.float32)])
    matrix.append([1, 0], [(2, 0.5), (1, -4)])
    assert matrix.flatten().to_scipy().toarray().tolist() == [[0, -4, 0], [0, 0, 0.5]]
    with pytest.raises(cairn.Error, match="scalars"):
        matrix.flatten().sort_rows()


@pytest.mark.parametrize("kind", [cairn.Map, cairn.Tree])
def test_maps_behave_as_dicts(heap, kind):
    table = kind(heap, np.uint32, np.uint32)
    assert (len(table), bool(table), table.items()) == (0, False, [])
    assert table.insert([3, 1, 2**32 - 1], [30, 10, 0]) == 3
    assert table.insert([3, 4], [0, 40]) == 1
    assert table.to_map() == dict(table) == {1: 10, 3: 30, 4: 40, 2**32 - 1: 0}
    assert sorted(table.values()) == [0, 10, 30, 40]
    assert (table[3], table[np.int64(4)], table.get(9), table.get(9, 1)) == (30, 40, None, 1)
    assert [key in table for key in (1, 2, -1, 1.5, "1", [1, 3])] == [True] + [False] * 5
    assert table.find([4, 5]).tolist() == [40, 0]
    assert table.find([4, 5], missing=7).tolist() == [40, 7]
    assert table.contains([4, 5]).tolist() == [True, False]
    for absent in 2, -1:
        with pytest.raises(KeyError):
            table[absent]
        with pytest.raises(KeyError):
            del table[absent]
    del table[1]
    assert table.erase([3, 8]) == 1
    table.compact()
    with pytest.raises(cairn.CastError):
        table.insert([5, 6], [1, -1])
    with pytest.raises(cairn.Error, match="2 keys and 3 values"):
        table.insert([5, 6], [1, 2, 3])
    table[4] += 1
    table[5] = 50
    with pytest.raises(cairn.CastError):
        table[5] = 0.5
    assert sorted(table.items()) == [(4, 41), (5, 50), (2**32 - 1, 0)]


def test_a_tree_is_in_order_of_signed_keys(heap):
    tree = cairn.Tree(heap, np.int64, cltypes.float3)
    tree.insert([2**63 - 1, -5], np.float32([[1, 2, 3], [4, 5, 6]]))
    tree[-5] = 4, 5, 0.5
    assert tree.items() == [(-5, (4, 5, 0.5)), (2**63 - 1, (1, 2, 3))]


def test_a_maps_updates(heap):
    table = cairn.Map(heap, np.uint32, np.int32)
    assert table.increment([1, 2, 1]) == 2
    assert table.add([1, 3], [10, -3]) == 1
    table.assign([2], [20])
    table.update_min([2, 3, 4], -1)
    table.update_max([3, 1], [5, -5])
    assert table.to_map() == {1: 12, 2: -1, 3: 5, 4: -1}
    with pytest.raises(cairn.Error, match="3 keys and 2 values"):
        table.add([1, 2, 3], [1, 2])
    with pytest.raises(cairn.Error, match="scalar"):
        cairn.Map(heap, np.uint32, cltypes.short2).add([1], [(1, 1)])


def test_vector_keys_meet_a_kernels(heap, kernels):
    voxels = cairn.Map(heap, cltypes.int3, np.uint32)
    voxels.insert(np.array([[1, -1, 7]]), [100])
    heap.run(kernels["fill_voxels"], 64, heap, voxels)
    voxels[0, -1, 7] += 1
    assert voxels.to_map() == {(0, -1, 7): 33, (1, -1, 7): 132}
    with pytest.raises(cairn.Error, match="int4"):
        heap.run(kernels["fill_voxels"], 64, heap, cairn.Map(heap, cltypes.int4, np.uint32))


def test_multimap(heap):
    groups = cairn.MultiMap(heap, np.uint32, np.uint32)
    assert groups.insert([7, 2, 7, 7], [1, 2, 3, 1]) == len(groups) == 4
    assert sorted(groups.items()) == [(2, 2), (7, 1), (7, 1), (7, 3)]
    assert groups.count([7, 5, 2]).tolist() == [3, 0, 1]
    assert (sorted(groups[7]), 2 in groups, 5 in groups) == ([1, 1, 3], True, False)
    rows = groups.join([2, 5, 7])
    rows.sort_rows()
    assert [part.tolist() for part in rows.to_numpy()] == [[0, 1, 1, 4], [2, 1, 1, 3]]
    assert [part.tolist() for part in groups.join([], rows).to_numpy()] == [[0], []]
    assert groups.erase([7]) == 3
    del groups[2]
    with pytest.raises(KeyError):
        groups[2]


def test_set(heap):
    members = cairn.Set(heap, np.uint32, size_hint=100)
    assert members.insert({1, 2}) + members.insert(np.int8([2, 3])) == 3
    assert (set(members), 3 in members, 4 in members) == ({1, 2, 3}, True, False)


def test_half_keys_have_one_zero(heap):
    counts = cairn.Map(heap, np.float16, np.uint32)
    counts.increment([0.0, -0.0, 1.5])
    assert counts.to_map() == {0: 2, 1.5: 1}


def test_dtypes_that_no_kernel_has_are_refused(heap):
    for kind, key in (cairn.Map, np.complex64), (cairn.Tree, np.float16), (cairn.Tree, np.int16):
        with pytest.raises(cairn.Error, match="key"):
            kind(heap, key, np.uint32)
    for dtype in object, ">u4", (np.uint32, 3):
        with pytest.raises(TypeError):
            cairn.Array(heap, dtype)
    with pytest.raises(TypeError, match="Heap"):
        cairn.Array(heap.queue, np.uint32)


def test_everything_describes_itself(heap):
    table = cairn.Map(heap, np.uint64, cltypes.float4)
    assert repr(table) == "Map(key_dtype=uint64, value_dtype=float32x4)"
    assert repr(cairn.Output(heap, 3, np.uint32)) == "Output(rows=3, dtype=uint32)"
    assert repr(heap).startswith(f"Heap(size_bytes={heap.size_bytes}, ")
    table.close()
    assert repr(table) == "Map(closed)"
    for public in map(cairn.__dict__.get, cairn.__all__):
        members = [getattr(public, name) for name in dir(public) if not name.startswith("_")]
        assert all(one.__doc__ for one in [public, *filter(callable, members)]), public


def test_byte_strings_are_keys_of_a_vector_type(heap):
    counts = cairn.Map(heap, cltypes.uchar16, np.uint32)
    counts.increment([b"the", b"responsibilities", b"the"])
    counts.increment(np.array([b"the", b"cat"]))
    assert (counts[b"the"], b"responsibilities" in counts, b"dog" in counts) == (3, True, False)
    assert set(counts.to_numpy()[0].view("S16")) == {b"the", b"responsibilities", b"cat"}
    with pytest.raises(cairn.CastError, match="misrepresentation"):
        counts.increment([b"misrepresentation"])
