"""The stack game's spec. The drawing code loads when it is first needed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .._base.arguments import chance, flag, size, whole, whole_or_none
from .._base.spec import Option, Place, Spec
from .batch import StackBatch
from .game import StackGame
from .state import StackState

if TYPE_CHECKING:
    from .._view.picture import Picture
    from .._view.player import Recording


def _draw(shown: StackGame | StackState) -> Picture:
    from .drawing import Drawing

    if isinstance(shown, StackState):
        return Drawing(shown).picture()
    return Drawing(shown.state(), shown).picture()


def _record(game: StackGame, max_turns: int | None, place: Place = ((), 0)) -> Recording:
    from .recording import record

    return record(game, max_turns, opens_at=place[1])


def _without_answer(options: Mapping[str, Any]) -> str:
    limit = options["max_turns"]
    return "never finish" if limit is None else f"do not finish by turn {limit:,}"


_MAX_TURNS = Option("max_turns", 1000, whole_or_none, "the last turn that counts, or 'none'")

SPEC = Spec(
    name="stack",
    game=StackGame,
    batch=StackBatch,
    answer="finishing turn",
    recipe=(
        Option("shape", (12, 12), size, "rows and columns"),
        Option("pieces", 10, whole, "how many pieces"),
        Option("red", 1 / 3, chance, "the chance of a red cell"),
        Option("blue", 1 / 3, chance, "the chance of a blue cell"),
    ),
    rules=(
        Option("goal", 4, whole, "the height that finishes"),
        Option("bottom_only", False, flag, "the rules of problem 17780"),
    ),
    solving=(_MAX_TURNS,),
    replaying=(_MAX_TURNS,),
    problems={"stack": {}, "stack-bottom-only": {"bottom_only": True}},
    without_answer=_without_answer,
    state=StackState,
    draw=_draw,
    record=_record,
)
