"""Turns NumPy's many kinds of array into the plain ones that the native part reads."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import ArgumentError


def empty(length: int, dtype: str) -> NDArray[Any]:
    return np.empty(length, dtype)


def names(known: Sequence[str], indices: NDArray[Any]) -> NDArray[np.object_]:
    return np.array(known, dtype=object)[indices.astype(np.intp)]


def _checked(given: ArrayLike, dimensions: int, most: int) -> NDArray[Any]:
    array = np.asarray(given)
    if type(given) is not np.ndarray and np.ma.is_masked(given):
        raise ArgumentError("the array has masked entries; fill them or leave them out")
    if array.ndim != dimensions:
        raise ArgumentError(f"the array has the shape {array.shape}, and needs {dimensions} dimension(s)")
    if max(array.size, *array.shape) > most:
        raise ArgumentError(f"one call takes at most {most} entries in an array")
    return array


def _plain(array: NDArray[Any], dtype: type) -> NDArray[Any]:
    plain: NDArray[Any] = np.ascontiguousarray(array, dtype)
    return plain if plain.flags.aligned else plain.copy()


def _unfit(value: object) -> ArgumentError:
    return ArgumentError(f"an id or a count is a whole number from 0 to 2**64 - 1, and {value} is not")


def wholes(given: ArrayLike, dimensions: int, most: int) -> NDArray[np.uint64]:
    """Refuses whatever a cast to uint64 would change."""
    array = _checked(given, dimensions, most)
    match array.dtype.kind:
        case _ if array.size == 0:
            pass
        case "u":
            pass
        case "i":
            if array.min() < 0:
                raise _unfit(array.min())
        case "f":
            is_whole = np.isfinite(array) & (array >= 0) & (array == np.floor(array))
            if not is_whole.all():
                raise _unfit(array[~is_whole][0])
            if array.max() >= 2.0 ** (np.finfo(array.dtype).nmant + 1):
                raise ArgumentError(f"the {array.dtype} {array.max()} is too large to be exact; give ids as integers")
        case "O":
            for value in array.flat:
                if isinstance(value, bool) or not isinstance(value, int | np.integer):
                    raise TypeError(f"expected an array of whole numbers, and it has {value!r}")
                if not 0 <= value < 2**64:
                    raise _unfit(value)
        case _:
            raise TypeError(f"expected an array of whole numbers, and got one of {array.dtype}")
    return _plain(array, np.uint64)


def numbers(given: ArrayLike, dimensions: int, most: int) -> NDArray[np.float32]:
    array = _checked(given, dimensions, most)
    if array.dtype == np.float32:
        return _plain(array, np.float32)
    if array.dtype.kind not in "biufO" or (array.dtype.kind == "O" and any(isinstance(it, str) for it in array.flat)):
        raise TypeError(f"expected an array of numbers, and got one of {array.dtype}")
    # A number that is too large becomes infinite, and is then clamped or refused as a single one is.
    with np.errstate(over="ignore", under="ignore"):
        return _plain(array, np.float32)
