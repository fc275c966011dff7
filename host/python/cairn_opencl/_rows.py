"""The containers that have rows."""

from ctypes import c_size_t
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._container import Container, ContainerKind, Elements
from ._csr import Csr, contents_of
from ._dtypes import Dtype, element_dtype
from ._heap import Heap
from ._library import library, unsigned


class Counted(Container):
    """A container whose `len` is its number of rows."""

    def count(self) -> int:
        """The number of rows."""
        return int(library.cairn_container_rows(self._handle))

    def __len__(self) -> int:
        return self.count()

    def _summary(self) -> str:
        return f"rows={self.count()}, {super()._summary()}"

    def _csr(self, offsets: int, column: int, count: int, dtype: Dtype) -> Csr:
        starts = self._wrap(offsets, self.count() + 1, np.dtype(np.uint32))
        return Csr(starts, self._wrap(column, count, dtype))


class Rows(Counted, Elements):
    """Rows of elements."""

    def flatten(self, spare: Csr | None = None) -> Csr:
        """Offsets and values, on the device. It consumes nothing.

        The buffers of a `spare` result of an earlier call are overwritten if they are large enough.
        """
        flat = self._copy(None if spare is None else contents_of(spare))
        return self._csr(flat.offsets, flat.values, flat.count, self.dtype)

    def to_numpy(self) -> tuple[NDArray[np.uint32], NDArray[Any]]:
        """As `flatten`, on the host."""
        return self.flatten().to_numpy()

    def to_vectors(self) -> list[NDArray[Any]]:
        """An array for each row, on the host."""
        offsets, values = self.to_numpy()
        return np.split(values, offsets[1:])[:-1]


class Output(Rows):
    """The rows of unknown lengths that CAIRN_OUTPUT declares, which kernels write."""

    _container_kind = ContainerKind.OUTPUT

    def __init__(self, heap: Heap, rows: int, dtype: DTypeLike) -> None:
        self.dtype = element_dtype(dtype)
        self._create(heap, None, self.dtype, rows)

    def reserve(self, elements: int) -> None:
        """Takes memory for this many elements. Only a first launch without `run` needs it."""
        self._call("reserve", unsigned(c_size_t, elements))
