"""The arguments that describe a position of the shark game, on their way to the core."""

from collections.abc import Iterator
from typing import Any

from .._base.arrays import chunks, refuse_other_directions, shaped, spread
from .._native import BoardError
from .codes import SharkDirection


def prepared(
    fish: Any, directions: Any, shark: Any, facing: Any, score: Any, *, many: bool
) -> tuple[int, tuple[int, ...], bool, Iterator[tuple[Any, ...]]]:
    """The number of boards, their shape, whether they have sharks, and the arrays in chunks."""
    axes = "boards, " * many + "rows, cols"
    fish = shaped("fish", fish, axes)
    directions = shaped("directions", directions, axes, SharkDirection)
    if fish.shape != directions.shape:
        raise BoardError(f"fish has shape {fish.shape}, but directions {directions.shape}")
    refuse_other_directions("shark_direction", facing, SharkDirection, depth=1)
    boards, has_no_score = fish.shape[:-2], type(score) is int and score == 0
    sharks = {
        "shark": None if shark is None else spread("shark", shark, boards, (2,)),
        "shark_direction": None if facing is None else spread("shark_direction", facing, boards),
        "score": None if has_no_score else spread("score", score, boards),
    }
    has_sharks = any(array is not None for array in sharks.values())
    arrays = chunks(of_one_board=not many, fish=fish, directions=directions, **sharks)
    return len(fish) if many else 1, fish.shape[-2:], has_sharks, arrays
