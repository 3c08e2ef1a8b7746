"""The result of a sweep, as data, a table and a plot."""

from __future__ import annotations

import math
import textwrap
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from .._base.extras import require
from .._base.records import hide_private_fields
from .._base.types import Whole
from .._base.words import plural
from .._native import show, whole
from .._sealed import Sealed, class_named, name_of
from .keep import count_within
from .plan import INDEX_BYTES, Plan, as_json

if TYPE_CHECKING:
    import numpy as np
    import typing_extensions
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike, NDArray

    from .._base.batch import Batch, GameType

    BatchType = typing_extensions.TypeVar(
        "BatchType", bound=Batch[Any, Any], covariant=True, default=Any
    )
else:
    BatchType = TypeVar("BatchType", covariant=True)

_TABLE_ROWS = 10
_PLOT_BARS = 140
# Beside a taller bar, a bar of one board shows only on a logarithmic scale.
_PLAIN_SCALE_BOARDS = 100


@hide_private_fields
@dataclass(frozen=True, repr=False)
class Summary(Sealed, Generic[BatchType]):
    """The answers of a sweep's boards. It prints as a short table.

    Attributes:
        histogram: The number of boards with each answer, in order of answer. Any other answer gives
            0.
        top: The ten highest `(index, answer)`, the lower index first on ties.
    """

    _plan: Plan
    histogram: dict[int, int]
    top: list[tuple[int, int]]
    _kept: bytes = b""

    def __post_init__(self) -> None:
        object.__setattr__(self, "histogram", Counter(self.histogram))

    @property
    def count(self) -> int:
        """The number of boards."""
        return self._plan.boards

    @property
    def indices(self) -> NDArray[np.int64]:
        """The boards with an answer in `keep`, in order and read-only: at most a million."""
        import numpy as np

        return np.frombuffer(self._kept, "<i8")

    @property
    def matches(self) -> int:
        """The number of boards with an answer in `keep`, even past a million."""
        return count_within(self._plan.keep or (), self.histogram)

    @property
    def truncated(self) -> bool:
        """Whether there are more `matches` than `indices`."""
        return self.matches > len(self._kept) // INDEX_BYTES

    def game(self: Summary[Batch[Any, GameType]], index: Whole) -> GameType:
        """The `StackGame` or `SharkGame` with this index, such as one from `top`.

        >>> summary = gg.sweep(gg.SharkBatch, 1000, seed=1)
        >>> index, answer = summary.top[0]
        >>> summary.game(index).solve().answer == answer
        True
        """
        return cast("GameType", self._plan.random(self._own_index(index), 1)[0])

    def batch(self, indices: ArrayLike | None = None) -> BatchType:
        """The boards that were kept, or any others of the sweep by their indices, as a batch.

        Raises:
            ValueError: With no `indices`, if more boards matched than were kept.

        >>> gg.sweep(gg.SharkBatch, 100_000, seed=1, keep=136).batch()
        <SharkBatch of 5 boards, 4x4>
        """
        from .._base.arrays import integers, shaped

        if indices is None and self._plan.keep is None:
            raise ValueError("the sweep kept no boards: give it keep=answers, or give indices here")
        if indices is None:
            self._refuse_truncated("summary.batch(summary.indices) gives those that were kept")
        array = shaped("indices", self.indices if indices is None else indices, "boards")
        if array.dtype == bool:
            raise TypeError("indices is a mask; it must hold the indices of boards")
        numbers = integers("indices", array)
        for extreme in (numbers.min(), numbers.max()) if len(numbers) else ():
            self._own_index(int(extreme))
        return cast("BatchType", self._plan.random_at(numbers.view("uint64")))

    def _refuse_truncated(self, advice: str) -> None:
        if self.truncated:
            kept = f"only the first {len(self.indices):,} were kept"
            raise ValueError(f"{self.matches:,} boards matched, but {kept}; {advice}")

    def _own_index(self, index: Whole) -> int:
        first, stop = self._plan.first, self._plan.first + self.count
        if not first <= (number := whole("index", index)) < stop:
            raise IndexError(
                f"the sweep has no board {show(index)}; its indices run from {first} to {stop - 1}"
            )
        return number

    def to_dict(self) -> dict[str, Any]:
        """What `gridgames sweep --json` prints: the sweep's settings, `histogram` and `top`.

        With `keep`, it also holds `indices`, `matches` and `truncated`.

        >>> gg.sweep(gg.SharkBatch, 3, seed=1).to_dict()["histogram"]
        {'4': 1, '16': 1, '69': 1}
        """
        found = as_json({"histogram": self.histogram, "top": self.top})
        if self._plan.keep is not None:
            found["indices"] = self.indices.tolist()
            found |= {"matches": self.matches, "truncated": self.truncated}
        return self._plan.describe() | found

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the histogram on `ax`, or on a new figure. This needs matplotlib.

        Boards with answer -1 are counted in the title: their bar would dwarf the rest.

        >>> axes = gg.sweep(gg.SharkBatch, 1000, seed=1).plot()
        >>> axes.figure.savefig("scores.png")
        """
        axes: Axes = ax or require("matplotlib.pyplot", "plot").subplots(layout="constrained")[1]
        width, bins = self._bins(_PLOT_BARS)
        is_log = max(bins.values(), default=0) > _PLAIN_SCALE_BOARDS
        middles = [low + (width - 1) / 2 for low in bins]
        axes.bar(middles, list(bins.values()), width=width, log=is_log)
        axes.locator_params("x" if is_log else "both", integer=True, min_n_ticks=1)
        if is_log:
            axes.set_ylim(bottom=0.5)
        if not bins:
            axes.set(xticks=[], yticks=[])
        title = textwrap.fill(self._headline(), 60)
        if -1 in self.histogram:
            outcome = self._plan.spec.without_answer(self._plan.options)
            title += f"\n{self.histogram[-1]:,} of {self.count:,} {outcome}"
        axes.set(title=title, xlabel=self._plan.spec.answer, ylabel="boards")
        return axes

    def _bins(self, most: int) -> tuple[int, dict[int, int]]:
        """A round width, and the boards in each range of answers, by its lowest. Leaves out -1."""
        highest = max([1, *self.histogram])
        scale = 10 ** max(0, int(math.log10(highest / most)))
        width = next(scale * step for step in (1, 2, 5, 10) if scale * step * most >= highest)
        bins: Counter[int] = Counter()
        for answer, boards in self.histogram.items():
            if answer > 0:
                bins[answer - (answer - 1) % width] += boards
        return width, bins

    def _headline(self) -> str:
        plan, options = self._plan, dict(self._plan.options)
        rows, cols = options.pop("shape")
        parts = [f"{self.count:,} {plan.spec.name} boards", f"{rows}x{cols}", f"seed {plan.seed}"]
        for name, value in ({"first": plan.first} | options).items():
            if value != plan.spec.defaults.get(name, 0):
                parts.append(f"{name}={value:.4g}" if type(value) is float else f"{name}={value}")
        return ", ".join(parts)

    def __repr__(self) -> str:
        return f"<Summary of {self._headline()}>"

    def __str__(self) -> str:
        if not self.top:
            return self._headline()
        width, bins = self._bins(_TABLE_ROWS)
        no_answer = f"{self._plan.spec.no_answer} (-1)"
        rows = [(no_answer, self.histogram[-1])] if -1 in self.histogram else []
        rows += [(f"{low}-{low + width - 1}" if width > 1 else f"{low}", bins[low]) for low in bins]
        table = [(self._plan.spec.answer, "boards", "share")]
        table += [(name, f"{boards:,}", f"{boards / self.count:.3%}") for name, boards in rows]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in table]
        highest = ", ".join(f"{answer} (board {index})" for index, answer in self.top[:3])
        lines.append(f"highest: {highest}")
        if self._plan.keep is not None:
            first = f"the first {len(self.indices):,} of " if self.truncated else ""
            lines.append(f"kept: {first}{plural(self.matches, 'board')}")
        return "\n".join([self._headline(), *lines])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _to_fields(self) -> Any:
        kind, *plan = self._plan
        return (name_of(kind), *plan), dict(self.histogram), self.top, self._kept

    @classmethod
    def _from_fields(cls, fields: Any) -> Summary:
        (kind, seed, first, count, options, keep), *tally = fields
        # This gives any option that is newer than the pickle its default.
        plan = Plan.checked(class_named(kind), count, seed, first, options)
        return cls(plan._replace(keep=keep), *tally)
