"""What one shark game and a batch of them share, and the defaults of their options."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from .._base.types import Cell, Whole
from .._base.wrapper import Wrapper

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Self

    from .._native import _SharkBoards

Core = TypeVar("Core", bound="_SharkBoards")

START: Cell = 0, 0
SHAPE: tuple[int, int] = 4, 4


class SharkBoards(Wrapper[Core]):
    @classmethod
    def parse(cls, text: str | bytes, *, start: tuple[Whole, Whole] | None = None) -> Self:
        """Read a text: one board for a game, and boards of one size for a batch.

        A `start` given here wins over the text's line of rules. Bad text raises `ParseError`.

        >>> gg.SharkGame.parse("2x2   1 7  2 1   3 1  4 1").solve().answer
        5
        """
        return cls._wrap(cls._core_type.parse(text, start))

    @property
    def start(self) -> Cell:
        """The cell of the first bite."""
        return self._core.start

    @property
    def fish(self) -> NDArray[np.int8]:
        """The starting fish, read-only: shape (R, C) for a game, and (B, R, C) for a batch."""
        return self._starting("fish")

    @property
    def directions(self) -> NDArray[np.int8]:
        """The starting direction codes, read-only, in the shape of `fish`."""
        return self._starting("directions")
