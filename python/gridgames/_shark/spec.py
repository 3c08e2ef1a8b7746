"""The shark game's spec. The drawing code loads when it is first needed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._base.arguments import cell, size, whole_or_none
from .._base.spec import Option, Place, Spec
from .batch import SharkBatch
from .game import SharkGame
from .state import SharkState

if TYPE_CHECKING:
    from .._view.picture import Picture
    from .._view.player import Recording


def _draw(shown: SharkGame | SharkState) -> Picture:
    from .drawing import Drawing

    return Drawing(shown if isinstance(shown, SharkState) else shown.state()).picture()


def _record(game: SharkGame, max_nodes: int | None, place: Place = ((), 0)) -> Recording:
    from .recording import record

    return record(game, max_nodes, *place)


SPEC = Spec(
    name="shark",
    game=SharkGame,
    batch=SharkBatch,
    answer="best score",
    recipe=(Option("shape", (4, 4), size, "rows and columns"),),
    rules=(Option("start", (0, 0), cell, "the cell of the first bite"),),
    replaying=(Option("max_nodes", None, whole_or_none, "the most bites that a search may try"),),
    problems={"shark": {}},
    state=SharkState,
    draw=_draw,
    record=_record,
)
