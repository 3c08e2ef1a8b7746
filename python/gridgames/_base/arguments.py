"""Checks of the types of single arguments. The Rust core checks their ranges."""

import io
import math
import operator
from collections.abc import Callable
from typing import Any, SupportsIndex

from .._native import BoardError

Whole = SupportsIndex | float
"""A whole number of any type, such as `1e6` or one of numpy's."""


def show(value: object) -> str:
    """A value for a message: short, however large it is."""
    if isinstance(value, int) and value.bit_length() > 100:
        return f"a number of about {value.bit_length() * 30103 // 100000 + 1} digits"
    text = value.__name__ if isinstance(value, type) else repr(value)
    return text if len(text) <= 40 else f"{text[:37]}..."


def spelled_out(line: str) -> str:
    """Other people's text, such as a file's name, with nothing in it that a terminal obeys."""
    return "".join(it if it.isprintable() else ascii(it)[1:-1] for it in line)


def whole(name: str, value: Any) -> int:
    try:
        return operator.index(value)
    except TypeError:
        if hasattr(type(value), "is_integer") and value.is_integer():
            return int(value)
        raise TypeError(f"{name} is {show(value)}; it must be a whole number") from None


def whole_or_none(name: str, value: Any) -> int | None:
    return None if value is None else whole(name, value)


def counted(name: str, value: Any, most: int) -> int:
    """A number from 1 to `most`, for an argument that never reaches the core."""
    if not 1 <= (number := whole(name, value)) <= most:
        raise ValueError(f"{name} is {show(number)}; it must be from 1 to {most}")
    return number


def board_number(index: Any, count: int) -> int | None:
    """The board that an index names, unless that is not one number."""
    try:
        number = operator.index(index)
    except TypeError:
        return None
    if not -count <= number < count:
        raise IndexError(f"index {show(number)} is out of range for {count} boards")
    return number % count


def flag(name: str, value: Any) -> bool:
    if getattr(value, "ndim", 0) or value not in (False, True):
        raise TypeError(f"{name} is {show(value)}; it must be True or False")
    return bool(value)


def chance(name: str, value: Any) -> float:
    if getattr(value, "ndim", 0) or not hasattr(value, "__float__"):
        raise TypeError(f"{name} is {show(value)}; it must be one number")
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def cell(name: str, value: Any) -> tuple[int, int]:
    try:
        first, second = value
    except (TypeError, ValueError):
        raise BoardError(f"{name} is {show(value)}; it must be a pair, rows first") from None
    return whole(f"{name}[0]", first), whole(f"{name}[1]", second)


def size(name: str, value: Any) -> tuple[int, int]:
    """A pair like a cell, which the command line writes `3x5`."""
    return cell(name, value)


def reader(text: str | bytes) -> Callable[[int], bytes]:
    if isinstance(text, str):
        return io.BytesIO(text.encode(errors="replace")).read
    if isinstance(text, bytes | bytearray | memoryview):
        return io.BytesIO(text).read
    raise TypeError(
        f"text is {show(text)}; it must be str or bytes, such as Path(name).read_bytes()"
    )
