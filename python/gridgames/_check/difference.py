"""Where a program first goes wrong."""

from dataclasses import dataclass
from typing import Any

from .._base.records import hide_private_fields
from .._base.types import Cell
from .._base.words import printable
from .._native import FirstDifference
from .._sealed import Sealed
from .problem import Problem
from .running.attempt import Line


@hide_private_fields
@dataclass(frozen=True, repr=False)
class Difference(Sealed):
    """The first move on a report's board at which a program leaves the rules.

    `str` gives the move by the rules, and what the program has instead. Those words count rows and
    columns as the judge's problem does: from 1 in the stack game, and from 0 in the shark game.

    Attributes:
        state: The last state of the report's game on which the program and the rules agree.
        line: The line of the source that made the first wrong change, if that is known.
    """

    state: Any
    line: int | None
    _when: str
    _by_rules: str
    _by_program: str
    _bites: tuple[Cell, ...]
    """The bites that lead into the branch that goes wrong."""
    _frame: int
    """The frame that shows it, in the replay that starts with those bites."""
    _is_in_a_move: bool
    """It is not if it lies between two turns, as a wrong turn limit does."""
    _line_words: str

    def __repr__(self) -> str:
        return f"<Difference {self._when}>"

    def __str__(self) -> str:
        head = f"The first difference on this board comes {self._when}."
        return "\n".join(filter(None, [head, self._both_sides(), self._line_words]))

    def _both_sides(self) -> str:
        return f"  By the rules: {self._by_rules}.\n  Your program: {printable(self._by_program)}."


def difference_of(
    found: FirstDifference, problem: Problem, board: str, line: Line | None = None
) -> Difference:
    game = problem.parse(board)
    frame = game._core.play_to(found)
    number, words = (
        (line.number, line.shown("The first wrong change is on")) if line else (None, "")
    )
    place = tuple(found.bites), frame, found.moves > 0
    return Difference(game.state(), number, *found.words, *place, words)
