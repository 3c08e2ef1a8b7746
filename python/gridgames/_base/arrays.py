"""Lists and arrays of any dtype, order and stride, as flat integer arrays for the Rust core.

Only calls that take or return arrays import this module, so the others never load numpy.
"""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._native import BoardError, show, whole
from .types import Direction

Array = NDArray[Any]

_LARGEST = np.iinfo(np.int64).max

# Boards are converted this many cells at a time, which bounds the copy and lets Ctrl-C through.
_CELLS_PER_CHUNK = 1 << 21


def shaped(name: str, value: Any, axes: str, own: type[Direction] | None = None) -> Array:
    """`value` as an array with the given `axes`, such as "boards, rows, cols".

    If it holds directions, `own` is their enum.
    """
    depth = axes.count(",") + 1
    if own:
        refuse_other_directions(name, value, own, depth)
    array = _array(name, value, f"({axes})", BoardError)
    if array.ndim != depth or (axes.endswith("3") and array.shape[-1] != 3):
        raise BoardError(f"{name} has shape {array.shape}; it must have shape ({axes})")
    return array


def spread(
    name: str,
    value: Any,
    boards: tuple[int, ...],
    each: tuple[int, ...] = (),
    error: type[Exception] = BoardError,
) -> Array:
    """`value` with the shape `boards + each`. It may be given once, for all boards."""
    array = _array(name, value, str(boards + each), error)
    if array.shape not in (each, boards + each):
        raise error(f"{name} has shape {array.shape}; it must have shape {boards + each}")
    return np.broadcast_to(array, boards + each)


def _array(name: str, value: Any, shape: str, error: type[Exception]) -> Array:
    if _is_masked(value):
        raise error(f"{name} has masked values; every one must be a whole number")
    try:
        return np.asarray(value)
    except ValueError:
        raise error(f"{name} must have shape {shape}, but its rows differ in length") from None


def _is_masked(value: Any, depth: int = 3) -> bool:
    """Looks before numpy does, since that drops the masks of arrays in a list."""
    if not isinstance(value, list | tuple):
        return isinstance(value, np.ndarray) and bool(np.any(getattr(value, "mask", False)))
    if not depth or "numpy.ma" not in sys.modules or set(map(type, value)) <= {int}:
        return False
    return any(_is_masked(item, depth - 1) for item in value)


def refuse_other_directions(name: str, value: Any, own: type[Direction], depth: int) -> None:
    """Looks before numpy does, since that turns enums into bare codes."""
    if isinstance(value, Direction) and not isinstance(value, own):
        raise BoardError(
            f"{name} holds {type(value).__name__}.{value.name}, a direction of the other game, "
            "where the same code means another way"
        )
    holds_objects = isinstance(value, np.ndarray) and value.dtype == object and value.ndim
    if depth and (holds_objects or isinstance(value, list | tuple)):
        for item in value:
            if type(item) is not int:
                refuse_other_directions(name, item, own, depth - 1)


def integers(
    name: str, array: Array, first: int = 0, error: type[Exception] = BoardError
) -> NDArray[np.int64]:
    """A flat copy with every value unchanged. `first` is the index of the array's first row."""
    if array.dtype.kind in "bi" or (array.dtype.kind == "u" and array.itemsize < 8):
        fits = None
    elif array.dtype.kind == "u":
        fits = array <= _LARGEST
    elif array.dtype.kind == "f":
        fits = (np.trunc(array) == array) & (np.abs(array) < np.float64(_LARGEST))
    elif array.dtype.kind == "O":
        fits = np.vectorize(_is_whole, otypes=[bool])(array)
    else:
        raise error(f"{name} holds values of type {array.dtype}; they must be whole numbers")
    if fits is not None and not fits.all():
        place = np.unravel_index(np.argmin(fits), array.shape)
        where = f"[{', '.join(map(str, [place[0] + first, *place[1:]]))}]" if place else ""
        raise error(f"{name}{where} is {show(array.item(place))}; it must be a small whole number")
    return np.require(array, np.int64, ["C", "A"]).reshape(-1)


def _is_whole(value: object) -> bool:
    try:
        return abs(whole("", value)) <= _LARGEST
    except TypeError:
        return False


def chunks(**arrays: Array | None) -> Iterator[tuple[Array | None, ...]]:
    """The arrays, flat, a run of boards at a time. The core checks their sizes before it asks.

    The first two are the large ones, and stay bytes if they are. All else becomes int64.
    """
    grids: Any = next(iter(arrays.values()))
    is_one_board = grids.ndim == 2
    size = max(1, _CELLS_PER_CHUNK // (grids.shape[-2] * grids.shape[-1]))

    def flat(at: int, name: str, array: Array, start: int) -> Array:
        run = array if is_one_board else array[start : start + size]
        if at < 2 and (run.dtype == np.uint8 or (run.dtype == np.int8 and run.min() >= 0)):
            return np.ravel(run).view(np.uint8)
        return integers(name, run, start)

    for start in range(0, 1 if is_one_board else len(grids), size):
        yield tuple(
            None if array is None else flat(at, name, array, start)
            for at, (name, array) in enumerate(arrays.items())
        )
