"""What one stack game and a batch of them share, and the defaults of their options."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from .._base.types import Whole
from .._base.wrapper import Wrapper

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Self

    from .._native import _StackBoards

Core = TypeVar("Core", bound="_StackBoards")

GOAL = 4
MAX_TURNS = 1000
SHAPE: tuple[int, int] = 12, 12
PIECES = 10
COLOR_SHARE = 1 / 3


class StackBoards(Wrapper[Core]):
    @classmethod
    def parse(
        cls, text: str | bytes, *, goal: Whole | None = None, bottom_only: bool | None = None
    ) -> Self:
        """Read a text: one board for a game, and boards of one size for a batch.

        A rule that is given here wins over the text's line of rules. Bad text raises `ParseError`.

        >>> gg.StackGame.parse("1x3 2   0 1 0   1 1 1   1 3 2", goal=2).solve().answer
        1
        """
        return cls._wrap(cls._core_type.parse(text, goal, bottom_only))

    @property
    def goal(self) -> int:
        """The height of the stack that finishes a game."""
        return self._core.goal

    @property
    def bottom_only(self) -> bool:
        """Whether only a piece at the bottom of its stack moves."""
        return self._core.bottom_only

    @property
    def colors(self) -> NDArray[np.int8]:
        """The colours, read-only: shape (R, C) for a game, and (B, R, C) for a batch."""
        return self._starting("colors")

    @property
    def pieces(self) -> NDArray[np.int32]:
        """The starting pieces, read-only: shape (K, 3) for a game, and (B, K, 3) for a batch."""
        return self._starting("pieces")
