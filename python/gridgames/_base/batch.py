"""The bases of every game's batch, and of its arrays of results."""

from __future__ import annotations

import dataclasses
import operator
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, SupportsIndex, TypeVar, overload

from .._sealed import Sealed
from .arguments import reader, show, whole, whole_or_none
from .game import Game
from .progress import progress_bar
from .spec import Spec

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Self


class BatchCore(Protocol):
    def __len__(self) -> int: ...
    def shape(self) -> tuple[int, int]: ...
    def bytes_each(self) -> int: ...
    def game(self, index: int) -> object: ...
    def select(self, indices: NDArray[np.uintp]) -> Self: ...
    def to_text(self, start: int, stop: int) -> bytes: ...
    def to_bytes(self) -> bytes: ...


Core = TypeVar("Core", bound=BatchCore)
GameType = TypeVar("GameType", bound=Game[Any])
Element = TypeVar("Element", bound="np.generic")


def read_only(array: NDArray[Element]) -> NDArray[Element]:
    array.flags.writeable = False
    return array


class Batch(Sealed, Generic[Core, GameType]):
    """The core never changes: a step replaces it, so a failed step changes nothing."""

    _spec: ClassVar[Spec]
    _core_type: ClassVar[Any]
    _core: Core

    def _hold(self, core: Core) -> None:
        self._core = core
        self._stepping = threading.Lock()

    @classmethod
    def _wrap(cls, core: Core) -> Self:
        batch = object.__new__(cls)
        batch._hold(core)
        return batch

    @classmethod
    def _parse(cls, text: str | bytes, **rules: Any) -> Self:
        return cls._wrap(cls._core_type.parse(reader(text), cls._spec.check(**rules)))

    @classmethod
    def _random(
        cls, count: int, seed: int, first: int, threads: int | None, **options: Any
    ) -> Self:
        boards = whole("seed", seed), whole("first", first), whole("count", count)
        settings = cls._spec.check(**options), whole_or_none("threads", threads)
        return cls._wrap(cls._core_type.random(*boards, *settings))

    @property
    def shape(self) -> tuple[int, int]:
        """Every board's `(rows, cols)`."""
        return self._core.shape()

    def __len__(self) -> int:
        return len(self._core)

    @overload
    def __getitem__(self, index: slice | Sequence[int] | NDArray[Any]) -> Self: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, index: SupportsIndex) -> GameType: ...
    def __getitem__(self, index: Any) -> Self | GameType:
        """A game for a number; a batch for a slice, mask or index array. Either is a copy."""
        try:
            number = operator.index(index)
        except TypeError:
            from .arrays import chosen

            return self._wrap(self._core.select(chosen(index, len(self))))
        if not -len(self) <= number < len(self):
            raise IndexError(f"index {show(number)} is out of range for {len(self)} boards")
        game: GameType = self._spec.game._wrap(self._core.game(number % len(self)))
        return game

    def __iter__(self) -> Iterator[GameType]:
        return (self[index] for index in range(len(self)))

    def to_text(self) -> str:
        """The starting boards in the text format, one after another."""
        size = self._boards_per_part()
        parts = (self._core.to_text(at, at + size) for at in range(0, len(self), size))
        return "".join(part.decode() for part in parts)

    def _boards_per_part(self, memory: int = 1 << 20) -> int:
        """How many such boards, and their answers, take about so many bytes."""
        return max(1, memory // (self._core.bytes_each() + 8))

    def _solve(
        self, solve: Callable[..., NDArray[np.int64]], threads: int | None, progress: bool
    ) -> NDArray[np.int64]:
        threads = whole_or_none("threads", threads)
        with progress_bar(progress, len(self)) as report:
            answers = solve(threads, report if progress else None)
            report(len(answers))
        return answers

    def copy(self) -> Self:
        """A batch of its own, in the same positions. It takes no memory until one of them steps."""
        return self._wrap(self._core)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def _fields(self) -> bytes:
        return self._core.to_bytes()

    @classmethod
    def _from_fields(cls, fields: bytes) -> Self:
        return cls._wrap(cls._core_type.from_bytes(fields))


class BatchState(Sealed):
    """A frozen dataclass of read-only arrays, one row for each board."""

    done: NDArray[np.bool_]

    def __post_init__(self) -> None:
        for array in self._arrays():
            read_only(array)

    def __eq__(self, other: object) -> bool:
        from numpy import array_equal

        if not isinstance(other, type(self)):
            return NotImplemented
        return all(map(array_equal, self._arrays(), other._arrays()))

    def __repr__(self: Any) -> str:
        names = ", ".join(field.name for field in dataclasses.fields(self))
        boards = f"{len(self.done):,} boards, {self.done.sum():,} done"
        return f"<{type(self).__name__} of {boards}: {names}>"

    def _arrays(self) -> Any:
        return super()._fields()

    def _fields(self) -> Any:
        """Plain bytes, since numpy's own pickles do not open in all of its releases."""
        return [(array.dtype.str, array.shape, array.tobytes()) for array in self._arrays()]

    @classmethod
    def _from_fields(cls, fields: Any) -> Self:
        from numpy import frombuffer

        return cls(*(frombuffer(data, dtype).reshape(shape) for dtype, shape, data in fields))
