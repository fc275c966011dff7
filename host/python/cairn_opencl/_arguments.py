"""What a kernel's arguments are to the C interface."""

import ctypes
from collections.abc import Sequence
from ctypes import Structure, addressof, byref, c_int, c_size_t, c_uint32, c_void_p
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array

from ._errors import Error
from ._library import Handle, buffer_at, call, library, pointer_of, unsigned


class ArgumentKind(IntEnum):
    """cairn_arg_kind."""

    HEAP = 0
    CONTAINER = 1
    BUFFER = 2
    SIGNED = 3
    UNSIGNED = 4
    FLOAT = 5
    BYTES = 6
    INTEGER_BUFFER = 7
    FLOAT_BUFFER = 8


NUMBER_KINDS = {
    "b": ArgumentKind.UNSIGNED,
    "u": ArgumentKind.UNSIGNED,
    "i": ArgumentKind.SIGNED,
    "f": ArgumentKind.FLOAT,
}


class KernelObject(Handle, Structure):
    """A heap or a container.

    Its own bytes are the cl_mem of its buffer, which the library keeps up to date. PyOpenCL gives a
    kernel the bytes of any object that it does not know, so this one serves in a plain call.
    """

    _fields_ = (("_memory", c_void_p),)
    _kind: ArgumentKind

    def _adopt(self, pointer: c_void_p, family: str) -> None:
        def destroy(pointer: c_void_p) -> None:
            call(f"_{family}_mirror", pointer, None)
            getattr(library, f"cairn_{family}_destroy")(pointer)

        self._family = family
        self._own(pointer, destroy)
        call(f"_{family}_mirror", pointer, byref(self))

    def __hash__(self) -> int:
        return id(self)

    def close(self) -> None:
        """Destroys the object now. A container that has a name stays in its heap."""
        ctypes.resize(self, 2 * ctypes.sizeof(c_void_p))  # No kernel takes this for a buffer.
        super().close()

    @property
    def buffer(self) -> cl.Buffer:
        """The buffer that kernels are given now. A heap moves to another when it grows."""
        memory = getattr(library, f"cairn_{self._family}_buffer")(self._handle)
        return buffer_at(memory, retain=True)

    def set_arg(self, kernel: cl.Kernel, index: int) -> None:
        """Sets one argument of a kernel, which then follows this object to any new buffer."""
        target = pointer_of(kernel, cl.Kernel)
        call(f"{self._family}_set_arg", self._handle, target, unsigned(c_uint32, index))


@dataclass(frozen=True)
class ReadOnly:
    """An argument that `Heap.run` need not copy."""

    value: object


def read_only(value: object) -> ReadOnly:
    """Marks an argument that the kernel does not change, so that `Heap.run` does not copy it."""
    return ReadOnly(value)


class _CArgument(Structure):
    _fields_ = (
        ("kind", c_int),
        ("value", c_void_p),
        ("size_bytes", c_size_t),
        ("is_read_only", c_int),
    )


def wait_for_other_queues(array: cl_array.Array, queue: cl.CommandQueue) -> None:
    """The library orders its work after that of the heap's own queue alone."""
    others = [event for event in array.events if event.command_queue != queue]
    if others:
        cl.wait_for_events(others)


class Arguments:
    """An array of cairn_arg, and the scalars that it points to."""

    def __init__(self, queue: cl.CommandQueue, given: Sequence[object]) -> None:
        self._queue = queue
        self._scalars: list[object] = []
        self.count = c_size_t(len(given))
        self.array = (_CArgument * len(given))()
        for index, one in enumerate(given):
            value = one.value if isinstance(one, ReadOnly) else one
            self.array[index] = _CArgument(*self._describe(value), value is not one)

    def _describe(self, value: object) -> tuple[int, int | None, int]:
        """The kind, the address and the size."""
        if isinstance(value, KernelObject):
            return value._kind, value._handle.value, 0
        if type(value) is int and -(2**63) <= value < 2**63:  # NumPy would take longer.
            return self._keep(ArgumentKind.SIGNED, ctypes.c_int64(value))
        if isinstance(value, cl_array.Array):
            if value.offset != 0 or not value.flags.forc:
                raise Error("a strided or offset view of an array cannot be a kernel's argument")
            wait_for_other_queues(value, self._queue)
            dtype, value = value.dtype, value.base_data
            has_numbers = dtype.kind in NUMBER_KINDS and dtype != np.float16
            if has_numbers and isinstance(value, cl.MemoryObjectHolder):
                is_float = dtype.kind == "f"
                kind = ArgumentKind.FLOAT_BUFFER if is_float else ArgumentKind.INTEGER_BUFFER
                return kind, value.int_ptr, dtype.itemsize
        if value is None or isinstance(value, cl.MemoryObjectHolder):
            return ArgumentKind.BUFFER, None if value is None else value.int_ptr, 0
        if isinstance(value, cl.LocalMemory):
            return ArgumentKind.BYTES, None, value.size
        if isinstance(value, cl.Sampler):
            return self._keep(ArgumentKind.BYTES, c_void_p(value.int_ptr))
        scalar = np.asarray(value)
        dtype = scalar.dtype
        if scalar.ndim != 0 or dtype.hasobject or dtype.kind in "SU" or not dtype.isnative:
            raise TypeError(
                f"this {type(value).__name__} cannot be a kernel's argument: pass a heap, a "
                "container, a scalar of up to 64 bits, or a buffer or an array of PyOpenCL's. "
                "pyopencl.array.to_device makes one from a NumPy array"
            )
        is_half = dtype.char == "e"  # C has no such number, so its bits are passed.
        kind = ArgumentKind.BYTES if is_half else NUMBER_KINDS.get(dtype.kind, ArgumentKind.BYTES)
        return self._keep(kind, (ctypes.c_char * dtype.itemsize).from_buffer_copy(scalar.tobytes()))

    def _keep(self, kind: int, data: "ctypes._CData") -> tuple[int, int, int]:
        self._scalars.append(data)
        return kind, addressof(data), ctypes.sizeof(data)
