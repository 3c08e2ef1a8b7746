"""The bases of every game's batch, and of its arrays of results."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol, SupportsIndex, TypeVar, overload

from .._native import BoardError
from .._sealed import Sealed
from .arguments import Whole, board_number, flag, reader, show, whole, whole_or_none
from .game import Game
from .progress import progress_bar
from .wrapper import AnyCore, Wrapper

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Self


class BatchCore(AnyCore, Protocol):
    def __len__(self) -> int: ...
    def bytes_each(self) -> int: ...
    def game(self, index: int) -> object: ...
    def select(self, indices: NDArray[np.uintp]) -> Self: ...
    def assign(self, indices: NDArray[np.uintp], part: Any) -> None: ...
    def reset(self, indices: NDArray[np.uintp] | None) -> None: ...
    def starts(self, name: str) -> NDArray[Any]: ...
    def to_text(self, start: int, stop: int) -> bytes: ...


Core = TypeVar("Core", bound=BatchCore)
GameType = TypeVar("GameType", bound=Game[Any])
Result = TypeVar("Result")
Element = TypeVar("Element", bound="np.generic")


def read_only(array: NDArray[Element]) -> NDArray[Element]:
    array.flags.writeable = False
    return array


class Batch(Wrapper[Core], Generic[Core, GameType]):
    def _hold(self, core: Core) -> None:
        self._core = core
        self._starts: dict[str, NDArray[Any]] = {}

    @classmethod
    def _parse(cls, text: str | bytes, **rules: Any) -> Self:
        return cls._wrap(cls._core_type.parse(reader(text), cls._spec.check_given(**rules)))

    @classmethod
    def _random(
        cls, count: Whole, seed: Whole, first: Whole, threads: Whole | None, **options: Any
    ) -> Self:
        boards = whole("seed", seed), whole("first", first), whole("count", count)
        settings = cls._spec.check(**options), whole_or_none("threads", threads)
        return cls._wrap(cls._core_type.random(boards, *settings))

    @classmethod
    def concat(cls, parts: Iterable[Self | GameType]) -> Self:
        """One batch from games and batches of one size and rules, in their present positions.

        Raises:
            BoardError: If there are no parts, or they differ in size or rules.
        """
        cores = [cls._core_of(f"parts[{at}]", part) for at, part in enumerate(parts)]
        return cls._wrap(cls._core_type.concat(cores))

    @classmethod
    def _core_of(cls, name: str, part: Any) -> Any:
        kinds = cls._spec.game, cls._spec.batch
        if not isinstance(part, kinds):
            allowed = " or a ".join(kind.__name__ for kind in kinds)
            raise TypeError(f"{name} is {show(type(part))}; it must be a {allowed}")
        return part._core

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
        if (number := board_number(index, len(self))) is not None:
            game: GameType = self._spec.game._wrap(self._core.game(number))
            return game
        return self._wrap(self._core.select(self._chosen(index)))

    def __setitem__(self, index: Any, part: Self | GameType) -> None:
        """Replace the boards at a number, slice, mask or index array.

        `part` is a game, or a batch of as many boards. Its starts and positions are copied.
        """
        indices, core = self._chosen(index), self._core_of("the new part", part)
        if isinstance(part, Batch) and len(part) != len(indices):
            raise BoardError(
                f"the index picks {len(indices)} boards, but the new part has {len(part)}"
            )
        try:
            self._core.assign(indices, core)
        finally:
            self._starts = {}

    def reset(self, where: Any = None) -> None:
        """Take all boards back to their start, or those of a mask or index array."""
        self._core.reset(None if where is None else self._chosen(where))

    def _chosen(self, index: Any) -> NDArray[np.uintp]:
        from .arrays import chosen

        return chosen(index, len(self))

    def _starting(self, name: str) -> NDArray[Any]:
        """One array of the starting boards, kept until some are replaced."""
        starts = self._starts
        if name not in starts:
            starts[name] = read_only(self._core.starts(name))
        return starts[name]

    def __iter__(self) -> Iterator[GameType]:
        return (self[index] for index in range(len(self)))

    def to_text(self, *, rules: bool = True) -> str:
        """The boards in the text format, one after another.

        Rules that are not the defaults go on a first line. `rules=False` leaves it out.

        Raises:
            BoardError: If a board has moved, or starts from a position that text cannot hold.
        """
        core, size = self._core.copy(), self._boards_per_part()
        parts = [core.to_text(at, at + size).decode() for at in range(0, len(self), size)]
        return "".join([core.rules_line(), *parts] if flag("rules", rules) else parts)

    def _boards_per_part(self, memory: int = 1 << 20) -> int:
        """How many such boards, and their answers, take about so many bytes."""
        return max(1, memory // (self._core.bytes_each() + 8))

    def _run(self, call: Callable[..., Result], threads: Whole | None, progress: bool) -> Result:
        """A long call of the core, which takes the threads and a function for its progress."""
        threads = whole_or_none("threads", threads)
        with progress_bar(progress, len(self)) as report:
            result = call(threads, report if progress else None)
            report(len(self))
        return result

    def copy(self) -> Self:
        """A batch of its own, in the same positions. It takes no memory until one changes."""
        return super().copy()


class BatchArrays(Sealed):
    """A frozen dataclass of read-only arrays, one row for each board."""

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
        done = f", {self.done.sum():,} done" if hasattr(self, "done") else ""
        return f"<{type(self).__name__} of {len(self._arrays()[0]):,} boards{done}: {names}>"

    def _arrays(self) -> Any:
        return super()._fields()

    def _fields(self) -> Any:
        """Plain bytes, since numpy's own pickles do not open in all of its releases."""
        return [(array.dtype.str, array.shape, array.tobytes()) for array in self._arrays()]

    @classmethod
    def _from_fields(cls, fields: Any) -> Self:
        from numpy import frombuffer

        return cls(*(frombuffer(data, dtype).reshape(shape) for dtype, shape, data in fields))
