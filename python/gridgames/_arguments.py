"""Checks of single arguments, made before a number is narrowed for the Rust core."""

import io
import operator
from collections.abc import Callable
from typing import Any

from ._native import BoardError

MOST_BOARDS = 10**12
MOST_THREADS = 1024
LARGEST = 2**63 - 1


def show(value: object) -> str:
    """A value for a message: short, however large it is."""
    if isinstance(value, int) and value.bit_length() > 100:
        return f"a number of about {value.bit_length() * 30103 // 100000 + 1} digits"
    text = value.__name__ if isinstance(value, type) else repr(value)
    return text if len(text) <= 40 else f"{text[:37]}..."


def whole(name: str, value: Any, least: int, most: int, error: type[Exception] = ValueError) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        if not (isinstance(value, float) and value.is_integer()):
            raise TypeError(f"{name} is {show(value)}; it must be a whole number") from None
        number = int(value)
    if not least <= number <= most:
        raise error(f"{name} is {show(number)}; it must be from {least} to {most}")
    return number


def pair(name: str, value: Any, least: int, most: int) -> tuple[int, int]:
    """A shape or a cell."""
    try:
        first, second = value
    except (TypeError, ValueError):
        raise BoardError(f"{name} is {show(value)}; it must be a pair, rows first") from None
    return (
        whole(f"{name}[0]", first, least, most, BoardError),
        whole(f"{name}[1]", second, least, most, BoardError),
    )


def limit(name: str, value: int | None) -> int | None:
    return None if value is None else whole(name, value, 0, LARGEST)


def threads(value: int | None) -> int | None:
    return None if value is None else whole("threads", value, 1, MOST_THREADS)


def seed(value: int) -> int:
    return whole("seed", value, 0, 2**64 - 1)


def index(value: int, name: str = "index") -> int:
    return whole(name, value, 0, LARGEST)


def indices(first: int, count: int) -> tuple[int, int]:
    """The start and stop of a run of seeded boards."""
    count = whole("count", count, 0, MOST_BOARDS)
    start = whole("first", first, 0, LARGEST + 1 - count)
    return start, start + count


def reader(text: str | bytes) -> Callable[[int], bytes]:
    if isinstance(text, str):
        return io.BytesIO(text.encode(errors="replace")).read
    if isinstance(text, bytes | bytearray | memoryview):
        return io.BytesIO(text).read
    raise TypeError(
        f"text is {show(text)}; it must be str or bytes, such as Path(name).read_bytes()"
    )
