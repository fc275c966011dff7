"""Heaps."""

import os
from collections.abc import Callable, Sequence
from ctypes import (
    POINTER,
    byref,
    c_char_p,
    c_int,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
)
from typing import Any

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._arguments import ArgumentKind, KernelObject
from ._dtypes import plain_dtype
from ._library import Handle, call, file_name, library, pointer_of, text, unsigned
from ._run import Sizes, Step, run
from ._stats import Stats, read_stats


class PendingCount(Handle):
    """A count on its way from the device."""

    def __init__(self, heap: "Heap") -> None:
        pointer = c_void_p()
        call("heap_failed_allocations_async", heap._handle, byref(pointer))
        self._own(pointer, library.cairn_pending_count_destroy)

    def ready(self) -> bool:
        """Whether `get` would return at once."""
        ready = c_int()
        call("pending_count_ready", self._handle, byref(ready))
        return ready.value != 0

    def get(self) -> int:
        """Waits for the work that was on the queue when the count was asked for."""
        count = c_uint64()
        call("pending_count_get", self._handle, byref(count))
        return count.value


class Heap(KernelObject):
    """Owns the buffer that kernels allocate from. Calls are ordered after the work on its queue."""

    _kind = ArgumentKind.HEAP

    def __init__(self, queue: cl.CommandQueue, size_bytes: int | None = None) -> None:
        """An empty heap that grows as it is needed, or one of 1 MiB or more."""
        if size_bytes is None:
            self._make("heap_create_growing", queue)
        else:
            self._make("heap_create", queue, unsigned(c_uint64, size_bytes))

    @classmethod
    def load(
        cls, queue: cl.CommandQueue, path: str | os.PathLike[str], size_bytes: int = 0
    ) -> "Heap":
        """A saved heap, with the same refs. With no size given, it keeps its size and growth."""
        heap = cls.__new__(cls)
        heap._make("heap_load", queue, file_name(path), unsigned(c_uint64, size_bytes))
        return heap

    def _make(self, function: str, queue: cl.CommandQueue, *arguments: object) -> None:
        pointer = c_void_p()
        call(function, pointer_of(queue, cl.CommandQueue), *arguments, byref(pointer))
        self._adopt(pointer, "heap")
        self.queue = queue

    def _summary(self) -> str:
        return f"size_bytes={self.size_bytes}, device={self.queue.device.name!r}"

    def run(
        self,
        kernel: cl.Kernel,
        sizes: Sizes,
        *args: object,
        group: Sizes | None = None,
        repeatable: bool = False,
    ) -> int:
        """Launches a kernel with all its arguments, and returns the number of runs that it took.

        After a run in which an allocation failed, the heap, its containers and the buffers that
        the kernel may have written are restored, and the heap grows. If the kernel is `repeatable`
        over its own partial effects, they are not copied.
        """
        return run(self, self.queue, kernel, sizes, args, group, repeatable)

    @property
    def size_bytes(self) -> int:
        """The whole footprint on the device, bookkeeping included."""
        return int(library.cairn_heap_size_bytes(self._handle))

    def stats(self) -> Stats:
        """How much of the heap is in use, and how many calls have failed."""
        return read_stats(self._handle)

    def failed_allocations(self) -> int:
        """`stats().failed_allocations` alone, which takes one small read."""
        count = c_uint64()
        call("heap_failed_allocations", self._handle, byref(count))
        return count.value

    def failed_allocations_async(self) -> PendingCount:
        """Asks for `stats().failed_allocations` without waiting for the queue."""
        return PendingCount(self)

    def verify(self) -> None:
        """Raises CorruptHeapError, naming the first invariant that is broken."""
        call("heap_verify", self._handle)

    def faults(self) -> list[str]:
        """What kernels built with -DCAIRN_CHECKED have done wrong, and their leaks."""
        report = c_char_p()
        call("heap_faults", self._handle, byref(report))
        return (report.value or b"").decode().splitlines()

    def accept_refusals(self) -> None:
        """Says that the program has dealt with the container calls that kernels were refused."""
        call("heap_accept_refusals", self._handle)

    def reset(self) -> None:
        """Frees every block, empties the containers, and forgets the counts and named refs."""
        call("heap_reset", self._handle)

    def collect(self) -> None:
        """Frees the blocks that cairn_free_later holds, and those that containers can spare."""
        call("heap_collect", self._handle)

    def allocate(self, size_bytes: int) -> int:
        """The ref of a new block. Raises OutOfMemoryError if there is no room."""
        block = c_uint32()
        call("heap_allocate", self._handle, unsigned(c_uint64, size_bytes), byref(block))
        return block.value

    def free(self, ref: int) -> None:
        """Frees a live block. Raises for any other ref but 0."""
        call("heap_free", self._handle, unsigned(c_uint32, ref))

    def read(self, ref: int, count: int, dtype: DTypeLike, offset_bytes: int = 0) -> NDArray[Any]:
        """Elements that lie in one live block, from `offset_bytes` past a ref."""
        values = np.empty(count, plain_dtype(dtype))
        self._copy("heap_read", ref, values, offset_bytes)
        return values

    def write(self, ref: int, values: ArrayLike, offset_bytes: int = 0) -> None:
        """Copies the bytes of an array, in its own dtype, into a live block."""
        contiguous = np.ascontiguousarray(values)
        plain_dtype(contiguous.dtype)
        self._copy("heap_write", ref, contiguous, offset_bytes)

    def _copy(self, function: str, ref: int, values: NDArray[Any], offset_bytes: int) -> None:
        memory = c_void_p(values.ctypes.data), c_size_t(values.nbytes)
        call(
            function,
            self._handle,
            unsigned(c_uint32, ref),
            *memory,
            unsigned(c_uint64, offset_bytes),
        )

    def grow(self, size_bytes: int) -> None:
        """Moves to a larger buffer. Refs and containers stay valid."""
        call("heap_grow", self._handle, unsigned(c_uint64, size_bytes))

    def shrink(self) -> None:
        """Gives the memory above the last live block back to the device."""
        call("heap_shrink", self._handle)

    def set_limit(self, size_bytes: int) -> None:
        """Growth stops at this size, with OutOfMemoryError."""
        call("heap_set_limit", self._handle, unsigned(c_uint64, size_bytes))

    def run_growing(
        self,
        step: Callable[[], object],
        restored: Sequence[cl.Buffer | cl_array.Array] = (),
        limit_bytes: int = 0,
    ) -> int:
        """Calls `step` until no allocation fails in it, and returns the number of runs.

        After a run with a failure it rolls back the heap, its containers, the buffers that the step
        gave to `run` and those in `restored`, and grows the heap, up to `limit_bytes` unless that
        is 0. What `step` raises with no failed allocation is passed on, after a roll-back.
        """
        with Step(self, restored, limit_bytes) as runs:
            return runs.until_it_fits(step)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a snapshot. An earlier file is replaced whole, or not at all."""
        call("heap_save", self._handle, file_name(path))

    def set_root(self, name: str, ref: int) -> None:
        """Gives a ref a name, under which it is found after `save` and `load`."""
        call("heap_set_root", self._handle, text(name), unsigned(c_uint32, ref))

    def remove_root(self, name: str) -> None:
        """Forgets a name. A container that is not open is freed."""
        call("heap_remove_root", self._handle, text(name))

    def root(self, name: str) -> int:
        """The ref that has a name."""
        block = c_uint32()
        call("heap_root", self._handle, text(name), byref(block))
        return block.value

    def root_names(self) -> list[str]:
        """The names of refs and of containers, in ascending order."""
        names, count = POINTER(c_char_p)(), c_size_t()
        call("heap_root_names", self._handle, byref(names), byref(count))
        return [name.decode() for name in names[: count.value]]
