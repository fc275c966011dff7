"""The containers that have keys."""

from collections.abc import Iterator
from ctypes import byref, c_size_t
from typing import Any

import numpy as np
import pyopencl.array as cl_array
from numpy.typing import DTypeLike, NDArray

from ._casts import cast_one
from ._container import Container, ContainerKind, Pairs, Results, where_given
from ._dtypes import Dtype, dtype_name, element_dtype, python_values
from ._errors import CastError
from ._heap import Heap
from ._library import unsigned
from ._ranges import Range, pointer_to

ADD, ASSIGN, MIN, MAX = range(4)  # cairn_update


class Keyed(Container):
    """A container with `in`. Each such question is a launch, so ask many at once where you can."""

    key_dtype: Dtype

    def _keys(self, keys: object) -> Range:
        return self._range(keys, self.key_dtype)

    def _one_key(self, key: object) -> NDArray[Any]:
        """Raises KeyError for what cannot be a key here, and so is absent."""
        try:
            return cast_one(key, self.key_dtype)
        except CastError:
            raise KeyError(key) from None

    def contains(self, keys: object) -> Results:
        """A bool for each key, on the device if the keys are."""
        return where_given(keys, self._look_up("contains", self._keys(keys), np.dtype(np.bool_)))

    def __contains__(self, key: object) -> bool:
        try:
            return bool(self.contains(self._one_key(key))[0])
        except KeyError:
            return False

    def erase(self, keys: object) -> int:
        """Returns how many entries were erased."""
        return self._counted("erase", byref(self._keys(keys)))


class Set(Keyed):
    """The hash set that CAIRN_SET declares. Iterating goes over a copy of the keys."""

    _container_kind = ContainerKind.SET

    def __init__(self, heap: Heap, key_dtype: DTypeLike, size_hint: int = 0) -> None:
        self.key_dtype = element_dtype(key_dtype)
        self._create(heap, self.key_dtype, None)
        if size_hint != 0:
            self.reserve(size_hint)

    @classmethod
    def open(cls, heap: Heap, name: str, key_dtype: DTypeLike) -> "Set":
        """The set that has a name, unless it is open already or has another layout."""
        opened = cls.__new__(cls)
        opened.key_dtype = element_dtype(key_dtype)
        opened._open(heap, name, opened.key_dtype, None)
        return opened

    def _summary(self) -> str:
        return f"key_dtype={dtype_name(self.key_dtype)}"

    def reserve(self, entries: int) -> None:
        """Rebuilds it with a table for this many keys, which makes searches shorter."""
        self._call("reserve", unsigned(c_size_t, entries))

    def compact(self) -> None:
        """Rebuilds it for the keys that it has."""
        self._call("compact")

    def insert(self, keys: object) -> int:
        """Adds the keys that are absent, and returns how many."""
        return self._counted("insert", byref(self._keys(keys)), None)

    def to_device(self) -> cl_array.Array:
        """A copy of the keys, in no particular order, that has not left the device."""
        copy = self._copy()
        return self._wrap(copy.keys, copy.count, self.key_dtype)

    def to_numpy(self) -> NDArray[Any]:
        """A copy of the keys, in no particular order."""
        return self.to_device().get()

    def __iter__(self) -> Iterator[Any]:
        return iter(python_values(self.to_numpy()))


class Entries(Keyed, Pairs):
    """A container of keys and values. Iterating goes over a copy of the keys."""

    def __init__(self, heap: Heap, key_dtype: DTypeLike, value_dtype: DTypeLike) -> None:
        self.key_dtype, self.value_dtype = element_dtype(key_dtype), element_dtype(value_dtype)
        self._create(heap, self.key_dtype, self.value_dtype)

    def _entries(self, keys: object, values: object) -> tuple[object, object]:
        return byref(self._keys(keys)), byref(self._range(values, self.value_dtype))

    def insert(self, keys: object, values: object) -> int:
        """Adds entries, and returns how many. Only a multimap adds one for a present key."""
        return self._counted("insert", *self._entries(keys, values))

    def __delitem__(self, key: object) -> None:
        if self.erase(self._one_key(key)) == 0:
            raise KeyError(key)

    def to_device(self) -> tuple[cl_array.Array, cl_array.Array]:
        """A copy of the keys and the values that has not left the device."""
        copy = self._copy()
        return (
            self._wrap(copy.keys, copy.count, self.key_dtype),
            self._wrap(copy.values, copy.count, self.value_dtype),
        )

    def to_numpy(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """A copy of the keys and the values. Only a tree's come in ascending order of key."""
        keys, values = self.to_device()
        return keys.get(), values.get()

    def keys(self) -> list[Any]:
        """The keys, as Python's numbers, or as tuples for vectors."""
        return python_values(self.to_device()[0].get())

    def values(self) -> list[Any]:
        """The values, as Python's numbers, or as tuples for vectors and structs."""
        return python_values(self.to_device()[1].get())

    def items(self) -> list[tuple[Any, Any]]:
        """Each key with its value."""
        keys, values = self.to_numpy()
        return list(zip(python_values(keys), python_values(values), strict=True))

    def __iter__(self) -> Iterator[Any]:
        return iter(self.keys())


class UniqueEntries(Entries):
    """A container with one value for each key, and so with `[]`."""

    def find(self, keys: object, missing: object = None) -> Results:
        """A value for each key, on the device if the keys are. It is `missing` or 0 if absent."""
        stand_in = None if missing is None else cast_one(missing, self.value_dtype).tobytes()
        found = self._look_up("find", self._keys(keys), self.value_dtype, stand_in)
        return where_given(keys, found)

    def __getitem__(self, key: object) -> Any:  # noqa: ANN401
        value = cl_array.empty(self.heap.queue, 1, self.value_dtype)
        keys = self._keys(self._one_key(key))
        if self._counted("find", byref(keys), pointer_to(value), None) == 0:
            raise KeyError(key)
        return python_values(value.get())[0]

    def get(self, key: object, default: object = None) -> Any:  # noqa: ANN401
        """The key's value, or `default` if it is absent."""
        try:
            return self[key]
        except KeyError:
            return default

    def __setitem__(self, key: object, value: object) -> None:
        entry = cast_one(key, self.key_dtype), cast_one(value, self.value_dtype)
        self._call("set", *(part.tobytes() for part in entry))

    def compact(self) -> None:
        """Frees what erased keys have left."""
        self._call("compact")

    def to_map(self) -> dict[Any, Any]:
        """A copy as a dict, in one pass."""
        return dict(self.items())


class Map(UniqueEntries):
    """The hash map that CAIRN_MAP declares.

    Its updates need values that are scalars of 32 or 64 bits. Each takes a value for each key or
    one for all, gives it to an absent key, and returns how many keys were absent.
    """

    _container_kind = ContainerKind.MAP

    def __init__(
        self, heap: Heap, key_dtype: DTypeLike, value_dtype: DTypeLike, size_hint: int = 0
    ) -> None:
        super().__init__(heap, key_dtype, value_dtype)
        if size_hint != 0:
            self.reserve(size_hint)

    def reserve(self, entries: int) -> None:
        """Rebuilds it with a table for this many entries, which makes searches shorter."""
        self._call("reserve", unsigned(c_size_t, entries))

    def _update(self, what: int, keys: object, values: object) -> int:
        return self._counted("update", what, *self._entries(keys, values))

    def add(self, keys: object, amounts: object) -> int:
        """Adds each amount to its key's value."""
        return self._update(ADD, keys, amounts)

    def increment(self, keys: object) -> int:
        """Adds one to a key's value each time that the key occurs."""
        return self.add(keys, 1)

    def assign(self, keys: object, values: object) -> int:
        """Replaces each key's value. Of equal keys, any one wins."""
        return self._update(ASSIGN, keys, values)

    def update_min(self, keys: object, values: object) -> int:
        """Each key keeps the least of its values."""
        return self._update(MIN, keys, values)

    def update_max(self, keys: object, values: object) -> int:
        """Each key keeps the greatest of its values."""
        return self._update(MAX, keys, values)


class Tree(UniqueEntries):
    """The ordered map that CAIRN_TREE declares."""

    _container_kind = ContainerKind.TREE
