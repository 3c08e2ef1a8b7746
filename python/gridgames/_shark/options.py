"""The shark game's keyword options, in the form that the Rust core takes."""

from .. import _arguments

MOST_CELLS = 64


def rules(start: tuple[int, int] = (0, 0)) -> tuple[int, int]:
    return _arguments.pair("start", start, 0, MOST_CELLS - 1)


def recipe(shape: tuple[int, int]) -> tuple[int, int]:
    return _arguments.pair("shape", shape, 1, MOST_CELLS)
