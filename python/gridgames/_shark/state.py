"""A position of the shark game, and the result of solving one."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field

from .._sealed import Sealed
from .._view.hooks import Pictured
from .codes import SharkDirection

Cell = tuple[int, int]

_ARROWS = " ↑↖←↙↓↘→↗"
_PLAIN_ARROWS = "  ", "^ ", "^<", "< ", "v<", "v ", "v>", "> ", "^>"


@dataclass(frozen=True, repr=False)
class SharkState(Sealed, Pictured):
    """A position: frozen, hashable, and equal to the same position however it was reached."""

    fish: tuple[tuple[int, ...], ...]
    """The fish numbers, as rows, with 0 where there is no fish."""
    directions: tuple[tuple[int, ...], ...]
    """The fish's `SharkDirection`s, as rows, with 0 where there is no fish."""
    shark: Cell | None
    """The shark's cell, or `None` before its first bite."""
    shark_direction: SharkDirection | None
    """Where the shark faces, or `None` before its first bite."""
    score: int
    """The sum of the fish eaten."""
    _targets: tuple[Cell, ...] = field(compare=False)
    """The legal moves."""
    _start: Cell = field(compare=False)

    @property
    def shape(self) -> tuple[int, int]:
        """The board's `(rows, cols)`."""
        return len(self.fish), len(self.fish[0])

    @property
    def done(self) -> bool:
        """Whether the shark has nothing left to bite."""
        return not self._targets

    def _describe(self) -> str:
        status = (
            "finished" if self.done else f"shark at {self.shark}" if self.shark else "no bite yet"
        )
        return "{}x{}, score {}, {}".format(*self.shape, self.score, status)

    def __repr__(self) -> str:
        return f"<SharkState {self._describe()}>"

    def __str__(self) -> str:
        rows, cols = map(range, self.shape)
        arrows = _printable_arrows()
        lines = ["  " + "".join(f"{col:4}{arrows[0]}" for col in cols)]
        lines += [
            f"{row:<2}" + "".join(self._cell(row, col, arrows) for col in cols) for row in rows
        ]
        legend = "S shark, * what it can bite"
        return "\n".join([self._describe(), *map(str.rstrip, lines), legend])

    def _cell(self, row: int, col: int, arrows: Sequence[str]) -> str:
        if (row, col) == self.shark:
            return f"{'S':>4}{arrows[self.shark_direction or 0]}"
        name = "*" * ((row, col) in self._targets) + str(self.fish[row][col] or ".")
        return f"{name:>4}{arrows[self.directions[row][col]]}"


def _printable_arrows() -> Sequence[str]:
    """On Windows, output to a file or a pipe has a code page, and most of those have no arrows."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return _PLAIN_ARROWS if b"?" in _ARROWS.encode(encoding, "replace") else _ARROWS


@dataclass(frozen=True)
class SharkResult(Sealed):
    """The best way to go on from a position."""

    answer: int
    """The final score, with the points already won."""
    path: tuple[Cell, ...]
    """The cells still to bite."""
    eaten: tuple[int, ...]
    """The fish that the shark finds in them."""
