"""A position of the shark game, and the result of solving one."""

from dataclasses import dataclass, field

from .._base.records import hide_private_fields
from .._base.types import Cell
from .._native import shark_state_text
from .._sealed import Sealed
from .._view.hooks import Pictured
from .codes import SharkDirection


@hide_private_fields
@dataclass(frozen=True, repr=False)
class SharkState(Sealed, Pictured):
    """A position: frozen, hashable, and equal to the same position however it was reached.

    Attributes:
        fish: The fish numbers, as rows, with 0 where there is no fish.
        directions: The fish's `SharkDirection`s, as rows, with 0 where there is no fish.
        shark: The shark's cell, or `None` before its first bite.
        shark_direction: Where the shark faces, or `None` before its first bite.
        score: The sum of the fish eaten.
    """

    fish: tuple[tuple[int, ...], ...]
    directions: tuple[tuple[int, ...], ...]
    shark: Cell | None
    shark_direction: SharkDirection | None
    score: int
    _targets: tuple[Cell, ...] = field(compare=False)
    """The legal moves."""
    _start: Cell = field(compare=False)
    _package = __package__

    @property
    def shape(self) -> tuple[int, int]:
        """The board's `(rows, cols)`."""
        return len(self.fish), len(self.fish[0])

    @property
    def done(self) -> bool:
        """Whether the shark has nothing left to bite."""
        return not self._targets

    def __str__(self) -> str:
        return shark_state_text(self)


@dataclass(frozen=True)
class SharkResult(Sealed):
    """The best way to go on from a position.

    Attributes:
        answer: The final score, with the points already won.
        path: The cells still to bite.
        eaten: The fish that the shark finds in them.
    """

    answer: int
    path: tuple[Cell, ...]
    eaten: tuple[int, ...]
