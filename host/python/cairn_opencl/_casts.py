"""Casts on the host that keep every value, or raise."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._dtypes import Dtype, dtype_name, field_names, python_values
from ._errors import CastError


def cast(values: object, dtype: Dtype) -> NDArray[Any]:
    """A flat, contiguous array of a dtype, from an array, an iterable or a single value.

    A Python float has no dtype of its own, and so is rounded to a narrower float.
    """
    if isinstance(values, np.generic):
        values = np.asarray(values)
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise CastError("a container has no place for a mask")
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        values = [values]
    elif not isinstance(values, np.ndarray):
        values = list(values)
    with np.errstate(all="ignore"):
        return np.ascontiguousarray(_cast(values, dtype)).reshape(-1)


def cast_one(value: object, dtype: Dtype) -> NDArray[Any]:
    """An array of exactly one element."""
    elements = cast(value if isinstance(value, np.generic) else [value], dtype)
    if elements.size != 1:
        raise CastError(f"{value!r} is not one {dtype_name(dtype)}")
    return elements


def _cast(values: Any, dtype: Dtype) -> NDArray[Any]:  # noqa: ANN401
    if isinstance(values, np.ndarray) and values.dtype == dtype:
        return values
    if dtype.names and _are_spellings(values, dtype):
        return _cast_spellings(values, dtype)
    if dtype.names:
        return _cast_fields(values, dtype)
    if isinstance(values, np.ndarray) and values.dtype.kind in "biuf" and dtype.kind in "biuf":
        return _cast_numbers(values, dtype)
    return _cast_objects(values, dtype)


def _are_spellings(values: Any, dtype: Dtype) -> bool:  # noqa: ANN401
    """Whether these are byte strings, for a dtype of nothing but integers, such as uchar16."""
    fields = [dtype[name] for name in field_names(dtype)]
    if sum(field.itemsize for field in fields if field.kind in "iu") != dtype.itemsize:
        return False
    if isinstance(values, np.ndarray):
        return bool(values.dtype.kind == "S")
    return len(values) != 0 and all(isinstance(value, bytes) for value in values)


def _cast_spellings(values: Any, dtype: Dtype) -> NDArray[Any]:  # noqa: ANN401
    """Pads each with zeros."""
    longest = max(np.ravel(values), key=len, default=b"")
    if len(longest) > dtype.itemsize:
        raise _loss(bytes(longest), dtype)
    return np.array(values, f"S{dtype.itemsize}").view(dtype)


def _loss(value: object, dtype: Dtype) -> CastError:
    return CastError(f"{dtype_name(dtype)} cannot hold {value!r}")


def _cast_numbers(values: NDArray[Any], dtype: Dtype) -> NDArray[Any]:
    result = values.astype(dtype)
    # The way back shows a rounding. A wrap changes the sign, and a clamp is off by less than one
    # float's step, so the range is compared in Python's exact numbers.
    changed = (result.astype(values.dtype) != values) & ((values == values) | (result == result))
    if changed.any():
        raise _loss(values[changed].flat[0].item(), dtype)
    for integers, others in (result, values), (values, result):
        if integers.dtype.kind in "iu" and others.size != 0:
            limits = np.iinfo(integers.dtype)
            for at in others.argmin(), others.argmax():
                if not limits.min <= others.flat[at].item() <= limits.max:
                    raise _loss(values.flat[at].item(), dtype)
    return result


def _cast_objects(values: object, dtype: Dtype) -> NDArray[Any]:
    """NumPy would find one type for a whole list, and round its integers on the way."""
    may_round = dtype.kind in "fc" and not isinstance(values, np.ndarray)
    try:
        given = np.array(values, dtype=object)
        plain = [one.item() if isinstance(one, np.generic) else one for one in given.flat]
        result = np.array(plain, dtype=dtype)
    except (OverflowError, TypeError, ValueError) as failure:
        raise CastError(f"{dtype_name(dtype)} cannot hold these values: {failure}") from None
    if result.size != given.size:
        raise CastError("the values are nested to different depths")
    for before, after in zip(plain, result.reshape(-1).tolist(), strict=True):
        if before != after and not (
            isinstance(before, float | complex)
            and dtype.kind in "fc"
            and (before != before or (may_round and math.isfinite(abs(after))))
        ):
            raise _loss(before, dtype)
    return result.reshape(given.shape)


def _columns(values: Any, dtype: Dtype) -> list[Any]:  # noqa: ANN401
    """The values of each field, from an array with the same fields or from rows of values."""
    names = field_names(dtype)
    if isinstance(values, np.ndarray) and values.dtype.names:
        if field_names(values.dtype) != names:
            raise CastError(f"{dtype_name(values.dtype)} and {dtype_name(dtype)} differ in fields")
        return [values.reshape(-1)[name] for name in names]
    if isinstance(values, np.ndarray) and values.ndim > 1 and values.shape[-1] == len(names):
        return list(values.reshape(-1, len(names)).T)
    rows = [
        python_values(np.reshape(row, 1))[0]
        if isinstance(row, np.void | np.ndarray) and row.dtype.names and row.ndim == 0
        else row
        for row in (np.atleast_1d(values) if isinstance(values, np.ndarray) else values)
    ]
    for row in rows:
        is_sequence = isinstance(row, tuple | list) or np.ndim(row) == 1
        if not is_sequence or len(row) != len(names):
            raise CastError(f"{dtype_name(dtype)} has {len(names)} fields, unlike {row!r}")
    return [[row[index] for row in rows] for index in range(len(names))]


def _cast_fields(values: object, dtype: Dtype) -> NDArray[Any]:
    columns = _columns(values, dtype)
    result = np.zeros(len(columns[0]), dtype)
    for name, column in zip(field_names(dtype), columns, strict=True):
        field = _cast(column, dtype[name].base)
        if result.size != 0 and field.shape != result[name].shape:
            raise CastError(f"the field {name!r} has the shape {dtype[name].shape}")
        result[name] = field.reshape(result[name].shape)
    return result
