"""The stack game's spec."""

from collections.abc import Mapping
from typing import Any

from .._base.spec import DebugPrint, Option, Spec
from .._native import cell_or_size, chance, flag, limit, origin, whole
from .batch import StackBatch
from .boards import COLOR_SHARE, GOAL, MAX_TURNS, PIECES, SHAPE
from .game import StackGame


def _without_answer(options: Mapping[str, Any]) -> str:
    last = options["max_turns"]
    return "never finish" if last is None else f"do not finish by turn {last:,}"


_MAX_TURNS = Option("max_turns", MAX_TURNS, limit, "the last turn that counts, or 'none'")

SPEC = Spec(
    name="stack",
    game=StackGame,
    batch=StackBatch,
    answer="finishing turn",
    recipe=(
        Option("shape", SHAPE, cell_or_size, "rows and columns"),
        Option("pieces", PIECES, whole, "how many pieces"),
        Option("red", COLOR_SHARE, chance, "the chance of a red cell"),
        Option("blue", COLOR_SHARE, chance, "the chance of a blue cell"),
    ),
    rules=(
        Option("goal", GOAL, whole, "the height that finishes"),
        Option("bottom_only", False, flag, "the rules of problem 17780"),
    ),
    solving=(_MAX_TURNS,),
    replaying=(_MAX_TURNS, Option("count_from", 0, origin, "the first row and column: 0 or 1")),
    without_answer=_without_answer,
    debug_print=DebugPrint(
        what="all the pieces",
        when="after each piece's move",
        loops=(("p", "k"),),
        label="piece",
        values=("p + 1", "row[p]", "col[p]", "dir[p]", "height[p]"),
        legend="height is the piece's place in its stack, from the bottom",
    ),
)
