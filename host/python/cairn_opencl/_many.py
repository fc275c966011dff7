"""Buffers of many containers side by side, such as one for each vertex."""

from ctypes import byref, c_size_t
from typing import Any

import numpy as np
import pyopencl.array as cl_array
from numpy.typing import DTypeLike, NDArray

from ._container import ContainerKind, Contents, Pairs
from ._csr import Csr
from ._dtypes import Dtype, element_dtype
from ._heap import Heap
from ._library import unsigned
from ._rows import Counted, Rows


class Many(Counted):
    """Each row is a container, which a kernel reaches by adding its index to the argument."""

    def resize(self, count: int) -> None:
        """Adds empty containers, or frees the last ones."""
        self._call("resize", unsigned(c_size_t, count))


class ManyOfElements(Many, Rows):
    """Many containers that have one dtype."""

    def __init__(self, heap: Heap, count: int, dtype: DTypeLike) -> None:
        self.dtype = element_dtype(dtype)
        self._create(heap, *self._key_and_element(), count)


class Arrays(ManyOfElements):
    """Many of the growable arrays that CAIRN_ARRAY declares."""

    _container_kind = ContainerKind.ARRAYS

    def append(self, indices: object, values: object) -> None:
        """Appends each value to the array that the matching index names, in no particular order."""
        rows = self._range(indices, np.dtype(np.uint32))
        self._counted("insert", byref(rows), byref(self._range(values, self.dtype)))

    def release(self) -> None:
        """As `clear`, which keeps the memory, but gives it back to the heap."""
        self._call("release")


class Vectors(ManyOfElements):
    """Many of the vectors that CAIRN_VECTOR declares."""

    _container_kind = ContainerKind.VECTORS


class Lists(ManyOfElements):
    """Many of the linked lists that CAIRN_LIST declares."""

    _container_kind = ContainerKind.LISTS


class Queues(ManyOfElements):
    """Many of the queues that CAIRN_QUEUE declares."""

    _container_kind = ContainerKind.QUEUES


class Sets(ManyOfElements):
    """Many of the hash sets that CAIRN_SET declares. The elements of a row are a set's keys."""

    _container_kind = ContainerKind.SETS

    def _key_and_element(self) -> tuple[Dtype | None, Dtype | None]:
        return self.dtype, None

    def _copy(self, spare: Contents | None = None) -> Contents:
        copy = super()._copy(None if spare is None else Contents(spare.offsets, spare.values))
        return Contents(copy.offsets, None, copy.keys, copy.count)


class ManyOfPairs(Many, Pairs):
    """Many containers of keys and values."""

    def __init__(
        self, heap: Heap, count: int, key_dtype: DTypeLike, value_dtype: DTypeLike
    ) -> None:
        self.key_dtype, self.value_dtype = element_dtype(key_dtype), element_dtype(value_dtype)
        self._create(heap, self.key_dtype, self.value_dtype, count)

    def flatten(self) -> tuple[Csr, cl_array.Array]:
        """Rows of keys, and the value of each key at the same index, on the device."""
        flat = self._copy()
        return (
            self._csr(flat.offsets, flat.keys, flat.count, self.key_dtype),
            self._wrap(flat.values, flat.count, self.value_dtype),
        )

    def to_numpy(self) -> tuple[NDArray[np.uint32], NDArray[Any], NDArray[Any]]:
        """The offsets, the keys and the values, on the host."""
        keys, values = self.flatten()
        return *keys.to_numpy(), values.get()


class Maps(ManyOfPairs):
    """Many of the hash maps that CAIRN_MAP declares."""

    _container_kind = ContainerKind.MAPS


class Trees(ManyOfPairs):
    """Many of the ordered maps that CAIRN_TREE declares."""

    _container_kind = ContainerKind.TREES
