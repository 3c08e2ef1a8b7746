"""What the two game classes share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from . import _native
from ._sealed import Sealed
from ._view.hooks import Pictured

if TYPE_CHECKING:
    from typing_extensions import Self

Core = TypeVar("Core", _native.StackGame, _native.SharkGame)


class Game(Sealed, Pictured, Generic[Core]):
    _core_type: ClassVar[Any]
    _core: Core

    @classmethod
    def _wrap(cls, core: Core) -> Self:
        game = object.__new__(cls)
        game._core = core
        return game

    @property
    def shape(self) -> tuple[int, int]:
        """The board's `(rows, cols)`."""
        return self._core.shape()

    @property
    def done(self) -> bool:
        """Whether the game has ended."""
        return self._core.done()

    def to_text(self) -> str:
        """The starting board in the text format. The rule options are not part of it."""
        return self._core.to_text()

    def undo(self) -> None:
        """Take back the last step. At the start, raise `MoveError`."""
        self._core.undo()

    def reset(self) -> None:
        """Go back to the start."""
        self._core.reset()

    def copy(self) -> Self:
        """A game of its own, in the same position and with the same steps to undo."""
        return self._wrap(self._core.copy())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def _fields(self) -> bytes:
        return self._core.to_bytes()

    @classmethod
    def _from_fields(cls, fields: bytes) -> Self:
        return cls._wrap(cls._core_type.from_bytes(fields))
