"""What all the containers share."""

from ctypes import Structure, byref, c_int, c_size_t, c_void_p
from enum import IntEnum
from typing import Any, TypeVar

import pyopencl as cl
import pyopencl.array as cl_array
from numpy.typing import DTypeLike, NDArray

from ._arguments import ArgumentKind, KernelObject
from ._dtypes import CType, Dtype, c_type, dtype_name, element_dtype
from ._heap import Heap
from ._library import buffer_at, call, text, unsigned
from ._ranges import Range, pointer_to

Results = cl_array.Array | NDArray[Any]


class ContainerKind(IntEnum):
    """cairn_kind."""

    OUTPUT = 0
    ARRAY = 1
    ARRAYS = 2
    LIST = 3
    QUEUE = 4
    MAP = 5
    SET = 6
    TREE = 7
    MULTIMAP = 8
    VECTORS = 9
    LISTS = 10
    QUEUES = 11
    MAPS = 12
    SETS = 13
    TREES = 14


class _CLayout(Structure):
    _fields_ = (("kind", c_int), ("key", CType), ("element", CType))


class Contents(Structure):
    """cairn_contents."""

    _fields_ = (
        ("offsets", c_void_p),
        ("keys", c_void_p),
        ("values", c_void_p),
        ("count", c_size_t),
    )


class Container(KernelObject):
    """A container in a heap, which is a kernel's `__global name *` argument as it is.

    It owns its blocks, unless it has a name. A bulk call takes a NumPy or PyOpenCL array or an
    iterable, and raises CastError, with nothing changed, if a value does not fit the dtype.
    """

    _kind = ArgumentKind.CONTAINER
    _container_kind: ContainerKind
    heap: Heap

    def _create(self, heap: Heap, key: Dtype | None, element: Dtype | None, rows: int = 1) -> None:
        layout = _CLayout(self._container_kind, c_type(key), c_type(element))
        self._make(heap, "container_create", byref(layout), unsigned(c_size_t, rows))

    def _open(self, heap: Heap, name: str, key: Dtype | None, element: Dtype | None) -> None:
        layout = _CLayout(self._container_kind, c_type(key), c_type(element))
        self._make(heap, "container_open", text(name), byref(layout))

    def _make(self, heap: Heap, function: str, *arguments: object) -> None:
        if not isinstance(heap, Heap):
            raise TypeError(f"expected a Heap, not {type(heap).__name__}")
        pointer = c_void_p()
        call(function, heap._handle, *arguments, byref(pointer))
        self._adopt(pointer, "container")
        self.heap = heap

    def _call(self, name: str, *arguments: object) -> None:
        call("container_" + name, self._handle, *arguments)

    def _counted(self, name: str, *arguments: object) -> int:
        count = c_size_t()
        self._call(name, *arguments, byref(count))
        return count.value

    def _range(self, values: object, dtype: Dtype) -> Range:
        return Range(self.heap.queue, values, dtype)

    def _look_up(self, name: str, keys: Range, dtype: Dtype, *arguments: object) -> cl_array.Array:
        """Makes a call that writes one result for each key."""
        results = cl_array.empty(self.heap.queue, keys.count, dtype)
        self._counted(name, byref(keys), pointer_to(results), *arguments)
        return results

    def _copy(self, spare: Contents | None = None) -> Contents:
        """The caller must pass each buffer of the result to `_wrap`."""
        contents = Contents()
        self._call("copy", None if spare is None else byref(spare), byref(contents))
        return contents

    def _wrap(self, memory: int, count: int, dtype: Dtype) -> cl_array.Array:
        data = buffer_at(memory, retain=False)
        return cl_array.Array(self.heap.queue, (count,), dtype, data=data)

    def argument(self, kernel: cl.Kernel, index: int) -> cl.Buffer:
        """`buffer`, for a plain launch. Raises if the kernel declares another container or type."""
        self.set_arg(kernel, index)
        return self.buffer

    def set_root(self, name: str) -> None:
        """Gives it a name, under which `open` finds it, also after a save and a load.

        It then belongs to the heap, and outlives this object until `Heap.remove_root`.
        """
        call("heap_set_root_container", self.heap._handle, text(name), self._handle)

    def size(self) -> int:
        """The number of elements or entries, which is counted on the device."""
        return self._counted("size")

    def empty(self) -> bool:
        """Whether `size()` is 0."""
        return self.size() == 0

    def __len__(self) -> int:
        return self.size()

    def clear(self) -> None:
        """Drops every element or entry."""
        self._call("clear")

    def verify(self) -> None:
        """Checks every invariant, and raises naming one that is broken."""
        self._call("verify")


def where_given(given: object, results: cl_array.Array) -> Results:
    """Results stay on the device if the question came from there."""
    return results if isinstance(given, cl_array.Array) else results.get()


OfElements = TypeVar("OfElements", bound="Elements")


class Elements(Container):
    """A container that has one dtype."""

    dtype: Dtype

    @classmethod
    def open(cls: type[OfElements], heap: Heap, name: str, dtype: DTypeLike) -> OfElements:
        """The container that has a name, unless it is open already or has another layout."""
        opened = cls.__new__(cls)
        opened.dtype = element_dtype(dtype)
        opened._open(heap, name, *opened._key_and_element())
        return opened

    def _key_and_element(self) -> tuple[Dtype | None, Dtype | None]:
        return None, self.dtype

    def _summary(self) -> str:
        return f"dtype={dtype_name(self.dtype)}"


OfPairs = TypeVar("OfPairs", bound="Pairs")


class Pairs(Container):
    """A container that has one dtype for its keys and one for its values."""

    key_dtype: Dtype
    value_dtype: Dtype

    @classmethod
    def open(
        cls: type[OfPairs], heap: Heap, name: str, key_dtype: DTypeLike, value_dtype: DTypeLike
    ) -> OfPairs:
        """The container that has a name, unless it is open already or has another layout."""
        opened = cls.__new__(cls)
        opened.key_dtype, opened.value_dtype = element_dtype(key_dtype), element_dtype(value_dtype)
        opened._open(heap, name, opened.key_dtype, opened.value_dtype)
        return opened

    def _summary(self) -> str:
        return f"key_dtype={dtype_name(self.key_dtype)}, value_dtype={dtype_name(self.value_dtype)}"
