"""The base of every game's class."""

from typing import TYPE_CHECKING, TypeVar

from .mistake import Mistake
from .wrapper import Wrapper

if TYPE_CHECKING:
    from .._native import _Game

Core = TypeVar("Core", bound="_Game")


class Game(Wrapper[Core]):
    @property
    def done(self) -> bool:
        """Whether the game has ended."""
        return self._core.done

    def answer_with(self, *mistakes: Mistake | str) -> int | None:
        """What a solution with these mistakes prints for the starting board.

        It takes `Mistake`s or their names, and returns `None` if the solution would hang or crash.

        >>> game = gg.StackGame.random(seed=9, shape=(4, 4), pieces=6)
        >>> game.answer_with(), game.answer_with("one-turn-less")
        (14, 13)
        """
        return self._core.answer_with(mistakes)

    def undo(self) -> None:
        """Take back the last step. At the start, raise `MoveError`.

        >>> game = gg.StackGame.random(seed=9, shape=(4, 4), pieces=6)
        >>> first, second = game.step(), game.step()
        >>> game.undo()
        >>> game.turn
        1
        """
        self._core.undo()

    def reset(self) -> None:
        """Go back to the start.

        >>> game = gg.StackGame.random(seed=9, shape=(4, 4), pieces=6)
        >>> first, second = game.step(), game.step()
        >>> game.reset()
        >>> game.turn
        0
        """
        self._core.reset()

    def __str__(self) -> str:
        return str(self._core)
