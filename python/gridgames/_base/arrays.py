"""Lists and arrays of any dtype, order and stride, as flat integer arrays for the Rust core.

Only calls that take or return arrays import this module, so the others never load numpy.
"""

import math
import sys
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._native import BoardError, MoveError, show, whole
from .types import Direction

Array = NDArray[Any]
Shape = tuple[int, ...]

_LARGEST = np.iinfo(np.int64).max
_LISTS = list, tuple

# Boards are converted this many numbers at a time, which bounds the copy and lets Ctrl-C through.
_NUMBERS_PER_CHUNK = 1 << 21


def shaped(
    name: str, value: Any, axes: str, own: type[Direction] | None = None, *, many: bool = False
) -> Array:
    """`value` as an array with the given `axes`, such as "rows, cols".

    If it holds directions, `own` is their enum. With `many`, an axis of boards may come first.
    """
    depths, wanted = [axes.count(",") + 1], f"({axes})"
    if many:
        depths, wanted = [depths[0], depths[0] + 1], f"(boards, {axes}) or {wanted}"
    if own:
        refuse_other_directions(name, value, own, depths[-1])
    array = _array(name, value, wanted, BoardError)
    if array.ndim not in depths or (axes.endswith("3") and array.shape[-1] != 3):
        raise BoardError(f"{name} has shape {array.shape}; it must have shape {wanted}")
    return array


def is_plainly(value: Any, default: int) -> bool:
    """Whether an argument is this int or bool itself, and so needs no array."""
    return type(value) is type(default) and value == default


def broadcast(
    many: bool, **given: tuple[Any, Shape] | None
) -> tuple[int | None, dict[str, Array | None]]:
    """The number of boards if `many`, and each argument that is given as an array for them all.

    An argument comes with its shape for one board. If it holds one board, that serves them all.
    """
    arrays: dict[str, Array] = {}
    counts: dict[str, int] = {}
    present = {name: argument for name, argument in given.items() if argument}
    for name, (value, each) in present.items():
        wanted = f"{each}, or one of those for each board" if many else str(each)
        array = arrays[name] = _array(name, value, wanted, BoardError)
        if many and array.ndim and array.shape[1:] == each:
            counts[name] = len(array)
        elif array.shape != each:
            raise BoardError(f"{name} has shape {array.shape}; it must have shape {wanted}")
    if not many:
        return None, dict.fromkeys(given) | arrays
    if not counts:
        name, array = next(iter(arrays.items()))
        raise BoardError(
            f"{name} has shape {array.shape}, and no other array has an axis of boards either; "
            f"for a batch of one, give [{name}]"
        )
    count = _common_count(counts)
    for name, (_, each) in present.items():
        arrays[name] = np.broadcast_to(arrays[name], (count, *each))
    return count, dict.fromkeys(given) | arrays


def _common_count(counts: dict[str, int]) -> int:
    several = [(name, count) for name, count in counts.items() if count != 1]
    for (name, count), (other, others) in pairwise(several):
        if count != others:
            raise BoardError(f"{name} has {count} boards, but {other} has {others}")
    return several[0][1] if several else 1


def one_each(name: str, value: Any, boards: int) -> NDArray[np.int64]:
    """A move for each board. It may be given once, for all of them."""
    array = _array(name, value, f"({boards},)", MoveError)
    if array.shape not in ((), (boards,)):
        raise MoveError(f"{name} has shape {array.shape}; it must have shape ({boards},)")
    return integers(name, np.broadcast_to(array, boards), error=MoveError)


def _array(name: str, value: Any, shape: str, error: type[Exception]) -> Array:
    if _is_masked(value):
        raise error(f"{name} has masked values; every one must be a whole number")
    try:
        return np.asarray(value)
    except ValueError:
        raise error(f"{name} must have shape {shape}, but its rows differ in length") from None


def _is_masked(value: Any, depth: int = 3) -> bool:
    """Looks before numpy does, since that drops the masks of arrays in a list."""
    if not isinstance(value, _LISTS):
        mask = getattr(value, "mask", None) if isinstance(value, np.ndarray) else None
        return mask is not None and bool(np.any(mask))
    if not depth or "numpy.ma" not in sys.modules or set(map(type, value)) <= {int}:
        return False
    return any(_is_masked(item, depth - 1) for item in value)


def refuse_other_directions(name: str, value: Any, own: type[Direction], depth: int) -> None:
    """Looks before numpy does, since that turns enums into bare codes."""
    if isinstance(value, _LISTS) or _holds_objects(value):
        for item in value if depth else ():
            if type(item) is not int:
                refuse_other_directions(name, item, own, depth - 1)
    elif isinstance(value, Direction) and not isinstance(value, own):
        raise BoardError(
            f"{name} holds {type(value).__name__}.{value.name}, a direction of the other game, "
            "where the same code means another way"
        )


def _holds_objects(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype == object and value.ndim > 0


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


def chunks(
    count: int | None, arrays: dict[str, Array | None]
) -> Iterator[tuple[Array | None, ...]]:
    """The arrays, flat, a run of boards at a time. The core checks their sizes before it asks.

    The first two are the large ones, and stay bytes if they are. All else becomes int64.
    """
    is_one_board = count is None
    widest = max(math.prod(array.shape[1:]) for array in arrays.values() if array is not None)
    size = max(1, _NUMBERS_PER_CHUNK // widest)

    def flat(at: int, name: str, array: Array, start: int) -> Array:
        run = array if is_one_board else array[start : start + size]
        if at < 2 and (run.dtype == np.uint8 or (run.dtype == np.int8 and run.min() >= 0)):
            return np.ravel(run).view(np.uint8)
        return integers(name, run, start)

    for start in range(0, 1 if count is None else count, size):
        yield tuple(
            None if array is None else flat(at, name, array, start)
            for at, (name, array) in enumerate(arrays.items())
        )
