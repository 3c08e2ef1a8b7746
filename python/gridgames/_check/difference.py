"""Where a program first goes wrong."""

from dataclasses import dataclass
from typing import Any

from .._base.records import hide_private_fields
from .._base.types import Cell
from .._native import FirstDifference
from .._sealed import Sealed
from .problem import Problem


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

    def __repr__(self) -> str:
        return f"<Difference {self._when}>"

    def __str__(self) -> str:
        lines = [
            f"The first difference on this board comes {self._when}.",
            f"  By the rules: {self._by_rules}.",
            f"  Your program: {self._by_program}.",
        ]
        if self.line is not None:
            lines.append(f"  The first wrong change is made on line {self.line}.")
        return "\n".join(lines)


def difference_of(
    found: FirstDifference, problem: Problem, board: str, line: int | None = None
) -> Difference:
    game = problem.parse(board)
    frame = game._core.play_to(found)
    return Difference(game.state(), line, *found.words, tuple(found.bites), frame, found.moves > 0)
