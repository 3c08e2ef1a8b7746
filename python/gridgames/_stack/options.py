"""The stack game's keyword options, in the form that the Rust core takes."""

from .. import _arguments
from .._native import BoardError

MOST_SIDE = 1024
MOST_PIECES = 65_535


def rules(goal: int = 4, bottom_only: bool = False) -> tuple[int, bool]:
    if bottom_only not in (False, True):
        raise TypeError(f"bottom_only is {_arguments.show(bottom_only)}; it must be True or False")
    return _arguments.whole("goal", goal, 2, _arguments.LARGEST, BoardError), bool(bottom_only)


def recipe(
    shape: tuple[int, int], pieces: int, red: float, blue: float
) -> tuple[tuple[int, int], int, float, float]:
    for name, chance in (("red", red), ("blue", blue)):
        if not 0 <= chance <= 1:
            raise BoardError(f"{name} is {_arguments.show(chance)}; it must be from 0 to 1")
    return (
        _arguments.pair("shape", shape, 1, MOST_SIDE),
        _arguments.whole("pieces", pieces, 1, MOST_PIECES, BoardError),
        float(red),
        float(blue),
    )
