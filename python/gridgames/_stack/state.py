"""A position of the stack game, and the result of solving one."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from .._base.records import hide_private_fields
from .._base.types import Cell
from .._native import stack_state_text
from .._sealed import Sealed
from .._view.hooks import Pictured
from .codes import Color, Outcome, StackDirection


class _Stacks(Mapping[Cell, tuple[int, ...]]):
    """A read-only dict that, unlike `MappingProxyType`, prints as a dict and can be pickled."""

    def __init__(self, stacks: dict[Cell, tuple[int, ...]]) -> None:
        self._stacks = stacks

    def __getitem__(self, cell: Cell) -> tuple[int, ...]:
        return self._stacks[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._stacks)

    def __len__(self) -> int:
        return len(self._stacks)

    def __repr__(self) -> str:
        return repr(self._stacks)

    def __reduce__(self) -> tuple[type, tuple[object]]:
        return dict, (self._stacks,)


@hide_private_fields
@dataclass(frozen=True, repr=False)
class StackState(Sealed, Pictured):
    """A position: frozen, hashable, and equal to the same position however it was reached.

    Attributes:
        shape: The board's `(rows, cols)`.
        next_piece: The number of the piece to move, or `None` once the game has finished.
    """

    shape: tuple[int, int]
    _colors: bytes
    _places: tuple[tuple[int, int, int, int], ...]
    """Row, column, direction and the number of pieces below, for each piece."""
    next_piece: int | None
    _goal: int = field(compare=False)
    _bottom_only: bool = field(compare=False)
    _package = __package__

    @property
    def done(self) -> bool:
        """Whether the game has finished."""
        return self.next_piece is None

    @cached_property
    def colors(self) -> tuple[tuple[Color, ...], ...]:
        """The cells' colours, as rows."""
        cells, cols = tuple(map(tuple(Color).__getitem__, self._colors)), self.shape[1]
        return tuple(cells[start : start + cols] for start in range(0, len(cells), cols))

    @cached_property
    def pieces(self) -> tuple[tuple[int, int, StackDirection], ...]:
        """`(row, col, direction)` for each piece: piece 1 is `pieces[0]`."""
        directions = tuple(StackDirection)
        return tuple((row, col, directions[code - 1]) for row, col, code, _ in self._places)

    @property
    def heights(self) -> tuple[int, ...]:
        """The number of pieces under each piece."""
        return tuple(height for *_, height in self._places)

    @cached_property
    def stacks(self) -> Mapping[Cell, tuple[int, ...]]:
        """For each cell that has pieces, their numbers from bottom to top."""
        return _Stacks(self._stacks_in(range(self.shape[0]), range(self.shape[1])))

    def _stacks_in(self, rows: Container[int], cols: Container[int]) -> dict[Cell, tuple[int, ...]]:
        """Sorts only the pieces in these cells, so that part of a huge board shows at once."""
        places = enumerate(self._places, 1)
        inside = ((r, c, height, n) for n, (r, c, _, height) in places if r in rows and c in cols)
        stacks: dict[Cell, list[int]] = {}
        for row, col, _, number in sorted(inside):
            stacks.setdefault((row, col), []).append(number)
        return {cell: tuple(stack) for cell, stack in stacks.items()}

    def __str__(self) -> str:
        return stack_state_text(self.shape, self._colors, self._places, self.next_piece)


@dataclass(frozen=True, repr=False)
class StackResult(Sealed):
    """How a stack game ends.

    Attributes:
        answer: The finishing turn, counted from the game's start, or -1.
        outcome: Whether it finished, had not by `max_turns`, or was proved endless.
        state: The finishing position, or `None`.
    """

    answer: int
    outcome: Outcome
    state: StackState | None

    def __repr__(self) -> str:
        return f"StackResult(answer={self.answer}, outcome={self.outcome})"
