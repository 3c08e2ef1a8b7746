"""The arguments that describe a position of the shark game, on their way to the core."""

from typing import Any

from .._base.arrays import chunks, refuse_other_directions, shaped, spread
from .._native import BoardError
from .codes import SharkDirection


def prepare(
    fish: Any, directions: Any, shark: Any, facing: Any, score: Any, *, many: bool
) -> object:
    """The number of boards if `many`, their shape, whether they have sharks, and the chunks."""
    axes = "boards, rows, cols" if many else "rows, cols"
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
    arrays = chunks(fish=fish, directions=directions, **sharks)
    return len(fish) if many else None, fish.shape[-2:], has_sharks, arrays
