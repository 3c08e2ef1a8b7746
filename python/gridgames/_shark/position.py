"""The arguments that describe a position of the shark game, on their way to the core."""

from typing import Any

from .._base.arrays import broadcast, chunks, is_plainly, refuse_other_directions, shaped
from .._native import BoardError
from .codes import SharkDirection


def prepare(
    fish: Any, directions: Any, shark: Any, facing: Any, score: Any, *, many: bool
) -> object:
    """The number of boards if `many`, their shape, whether they have sharks, and the chunks."""
    fish = shaped("fish", fish, "rows, cols", many=many)
    directions = shaped("directions", directions, "rows, cols", SharkDirection, many=many)
    shape = fish.shape[-2:]
    if directions.shape[-2:] != shape:
        raise BoardError(f"fish has shape {fish.shape}, but directions {directions.shape}")
    refuse_other_directions("shark_direction", facing, SharkDirection, depth=1)
    sharks = {
        "shark": None if shark is None else (shark, (2,)),
        "shark_direction": None if facing is None else (facing, ()),
        "score": None if is_plainly(score, 0) else (score, ()),
    }
    count, arrays = broadcast(many, fish=(fish, shape), directions=(directions, shape), **sharks)
    return count, shape, any(sharks.values()), chunks(count, arrays)
