"""Heap.run, steps and worklists, and heaps and containers in plain kernel calls."""

import os
import signal

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
import pytest
from pyopencl import cltypes

import cairn_opencl as cairn

MIB = 1 << 20
ROWS = 4096


def zeros(queue, count, dtype=np.uint32):
    return cl_array.to_device(queue, np.zeros(count, dtype))


def assert_counted_down(lists, most):
    expected = [list(range(row % most, 0, -1)) for row in range(len(lists))]
    assert [row.tolist() for row in lists.to_vectors()] == expected


def test_one_run_remains_in_a_heap_with_no_size(heap, kernels):
    lists, visits = cairn.Output(heap, ROWS, np.uint32), zeros(heap.queue, ROWS)
    assert heap.run(kernels["count_down"], ROWS, heap, lists, visits, 600) > 1
    assert (visits.get() == 1).all()
    assert_counted_down(lists, 600)
    lists.clear()
    assert heap.run(kernels["count_down"], ROWS, heap, lists, visits, 600) == 1


@pytest.mark.parametrize("repeatable", [False, True])
def test_what_need_not_be_restored_is_not(heap, kernels, repeatable):
    lists, visits = cairn.Output(heap, ROWS, np.uint32), zeros(heap.queue, ROWS)
    given = visits if repeatable else cairn.read_only(visits)
    runs = heap.run(kernels["count_down"], ROWS, heap, lists, given, 600, repeatable=repeatable)
    assert runs > 1
    assert (visits.get() == runs).all()
    assert_counted_down(lists, 600)


def test_a_step_needs_no_list_of_the_buffers_that_run_meets(heap, kernels):
    lists, visits = cairn.Output(heap, ROWS, np.uint32), zeros(heap.queue, ROWS)
    runs = heap.run_growing(lambda: heap.run(kernels["count_down"], ROWS, heap, lists, visits, 600))
    assert runs > 1
    assert (visits.get() == 1).all()
    assert_counted_down(lists, 600)


def test_nothing_remains_of_a_run_past_the_limit(heap, kernels):
    lists, visits = cairn.Output(heap, ROWS, np.uint32), zeros(heap.queue, ROWS)
    limit = heap.size_bytes
    heap.set_limit(limit)
    with pytest.raises(cairn.OutOfMemoryError):
        heap.run(kernels["count_down"], ROWS, heap, lists, visits, ROWS)
    assert (lists.size(), visits.get().max(), heap.size_bytes) == (0, 0, limit)


def test_a_request_that_can_never_fit_leaves_the_size(heap, kernels):
    size_bytes = heap.size_bytes
    with pytest.raises(cairn.OutOfMemoryError):
        heap.run_growing(lambda: heap.run(kernels["allocate"], 1, heap, 2**41))
    assert heap.size_bytes == size_bytes


def test_shrink_returns_what_a_run_took(heap, kernels):
    heap.run(kernels["allocate"], 1, heap, 20 * MIB)
    assert heap.size_bytes > 20 * MIB
    heap.reset()
    heap.shrink()
    assert heap.size_bytes < 5 * MIB


def test_ctrl_c_rolls_a_step_back(heap, kernels):
    numbers = cairn.Array(heap, np.uint32)
    numbers.append([5])

    def step():
        heap.run(kernels["fill_numbers"], 64, heap, numbers)
        os.kill(os.getpid(), signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            heap.run_growing(step)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert list(numbers) == [5]
    heap.run(kernels["fill_numbers"], 64, heap, numbers)
    assert len(numbers) == 65


def test_a_bulk_call_in_a_step_grows_a_heap_of_a_size(queue):
    heap = cairn.Heap(queue, MIB)
    numbers = cairn.Array(heap, np.uint32)
    assert heap.run_growing(lambda: numbers.append(np.arange(MIB))) > 1
    np.testing.assert_array_equal(numbers.to_numpy(), np.arange(MIB))


def test_scalars_take_their_declared_types(heap, kernels):
    out = zeros(heap.queue, 8, np.float32)
    rest = cltypes.make_float2(0, 10), cl.LocalMemory(4)
    assert heap.run(kernels["echo"], (4, 2), out, -3, 0.5, *rest, group=(2, 1)) == 1
    assert out.get().tolist() == [9.5] * 8
    assert heap.run(kernels["echo"], 0, out, np.int64(1), 1, *rest) == 0
    for small in 2**15, 0.5:
        with pytest.raises(cairn.Error, match=r"argument 1 .* cannot hold"):
            heap.run(kernels["echo"], 8, out, small, 0.5, *rest)
    assert out.get().tolist() == [9.5] * 8


def test_an_array_of_other_numbers_is_refused_but_not_its_buffer(heap, kernels):
    rest = -3, 0.5, cltypes.make_float2(0, 10), cl.LocalMemory(4)
    for dtype, message in (np.float64, "64-bit floats"), (np.int32, "32-bit integers"):
        out = zeros(heap.queue, 8, dtype)
        with pytest.raises(cairn.Error, match=message):
            heap.run(kernels["echo"], (4, 2), out, *rest, group=(2, 1))
        heap.run(kernels["echo"], (4, 2), out.data, *rest, group=(2, 1))
        assert out.get().view(np.float32)[:8].tolist() == [9.5] * 8


def test_wrong_arguments_are_refused_before_the_launch(heap, kernels):
    fill, numbers = kernels["fill_numbers"], cairn.Array(heap, np.uint32)
    for arguments, message in [
        ((heap,), "takes 2 arguments"),
        ((heap, cairn.Arrays(heap, 1, np.float32)), "integers.*floats"),
        ((heap, cairn.Array(heap, np.uint64)), "8-byte"),
        ((heap, cairn.Queue(heap, np.uint32)), "queue"),
        ((cairn.Heap(heap.queue), numbers), "heap is not among"),
        ((heap, zeros(heap.queue, 8)[1:]), "view"),
    ]:
        with pytest.raises(cairn.Error, match=message):
            heap.run(fill, 64, *arguments)
    with pytest.raises(TypeError, match="ndarray"):
        heap.run(fill, 64, heap, np.zeros(4))
    with pytest.raises(cairn.Error, match="unsigned"):
        heap.run(fill, -1, heap, numbers)
    assert numbers.empty()


def test_a_writer_that_is_never_closed_is_noticed(heap, kernels):
    lists = cairn.Output(heap, 1, np.uint32)
    heap.run(kernels["forget_to_close"], 1, heap, lists)
    with pytest.raises(cairn.Error, match="never closed"):
        lists.to_numpy()


def test_a_plain_call_takes_heaps_and_containers_as_they_are(heap, kernels):
    lists = cairn.Arrays(heap, 1, np.uint32)
    for _ in range(2):
        kernels["fill_numbers"](heap.queue, (64,), None, heap, lists)
        heap.grow(2 * heap.size_bytes)
        lists.resize(len(lists) + 1)
    assert [len(row) for row in lists.to_vectors()] == [128, 0, 0]
    lists.close()
    with pytest.raises(cl.LogicError):
        kernels["fill_numbers"](heap.queue, (64,), None, heap, lists)


def test_an_argument_from_set_arg_follows_the_heap(heap, kernels):
    fill, numbers = kernels["fill_numbers"], cairn.Array(heap, np.uint32)
    heap.set_arg(fill, 0)
    numbers.set_arg(fill, 1)
    assert heap.run_growing(lambda: cl.enqueue_nd_range_kernel(heap.queue, fill, (MIB,), None)) > 1
    assert len(numbers) == MIB


@pytest.mark.parametrize("raw", [False, True])
def test_a_step_on_a_buffer_that_the_heap_has_left_is_no_success(heap, kernels, raw):
    fill, numbers = kernels["fill_numbers"], cairn.Array(heap, np.uint32)
    fill.set_args(heap.buffer if raw else heap, numbers)
    with pytest.raises(cairn.Error, match="had left"):
        heap.run_growing(lambda: cl.enqueue_nd_range_kernel(heap.queue, fill, (MIB,), None))
    assert numbers.empty()


def test_a_worklist_runs_until_it_is_empty_or_stopped(heap, kernels):
    tasks, leaves = cairn.Queue(heap, np.uint32), zeros(heap.queue, 1)
    tasks.push(256)
    job = heap, tasks, kernels["halve"], heap, tasks, leaves
    stopped = cairn.run_worklist(*job, before_round=lambda so_far: so_far.rounds < 2)
    assert stopped == cairn.WorklistProgress(rounds=2, tasks=3, pending=4)
    assert list(tasks) == [64] * 4
    assert cairn.run_worklist(*job) == cairn.WorklistProgress(rounds=7, tasks=508, pending=0)
    assert leaves.get()[0] == 256
