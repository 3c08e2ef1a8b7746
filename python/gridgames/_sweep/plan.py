"""Which boards a sweep covers, and the solving of one run of them."""

from __future__ import annotations

import inspect
import time
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from .. import _arguments
from .._shark import options as shark
from .._shark.batch import SharkBatch
from .._stack import options as stack
from .._stack.batch import StackBatch

TOP = 10

# Boards are made and solved in batches of about this many cells, which bounds the memory.
_CELLS_PER_BATCH = 1 << 24


class Tally(NamedTuple):
    histogram: dict[int, int]
    top: list[tuple[int, int]]

    @property
    def boards(self) -> int:
        return sum(self.histogram.values())

    def plus(self, histogram: dict[int, int], top: Iterable[tuple[int, int]]) -> Tally:
        counts = Counter(self.histogram)
        counts.update(histogram)
        ranked = sorted([*self.top, *top], key=lambda entry: (-entry[1], entry[0]))
        return Tally(dict(sorted(counts.items())), ranked[:TOP])


class Plan(NamedTuple):
    """All that decides a sweep's summary. `options` has the defaults filled in."""

    game: str
    seed: int
    first: int
    boards: int
    options: dict[str, Any]

    @classmethod
    def checked(cls, kind: Any, count: int, seed: int, first: int, given: dict[str, Any]) -> Plan:
        if kind not in (StackBatch, SharkBatch):
            raise TypeError(f"sweep takes StackBatch or SharkBatch, not {_arguments.show(kind)}")
        first, stop = _arguments.indices(first, count)
        given, solving = dict(given), {}
        if kind is StackBatch:
            solving["max_turns"] = _arguments.limit("max_turns", given.pop("max_turns", 1000))
        kind.random(0, seed, **given)
        call = inspect.signature(kind.random).bind(0, seed, **given)
        call.apply_defaults()
        values = call.arguments
        if kind is StackBatch:
            names: tuple[str, ...] = ("shape", "pieces", "red", "blue", "goal", "bottom_only")
            settings = [values[name] for name in names]
            plain: tuple[object, ...] = (*stack.recipe(*settings[:4]), *stack.rules(*settings[4:]))
        else:
            names = ("shape", "start")
            plain = shark.recipe(values["shape"]), shark.rules(values["start"])
        options = dict(zip(names, plain, strict=True)) | solving
        game = "stack" if kind is StackBatch else "shark"
        return cls(game, _arguments.seed(seed), first, stop - first, options)

    def random(self, first: int, count: int, threads: int | None = None) -> Any:
        options = {name: value for name, value in self.options.items() if name != "max_turns"}
        kind = StackBatch if self.game == "stack" else SharkBatch
        return kind.random(count, self.seed, first, threads=threads, **options)

    def describe(self) -> dict[str, Any]:
        """For JSON."""
        head = {"game": self.game, "count": self.boards, "seed": self.seed, "first": self.first}
        options = {k: list(v) if isinstance(v, tuple) else v for k, v in self.options.items()}
        return head | {"options": options}


def solve_chunk(plan: Plan, first: int, count: int, threads: int | None) -> tuple[Tally, float]:
    """Tallies some boards, here or on another machine, and says how many seconds that took."""
    began, tally = time.perf_counter(), Tally({}, [])
    rows, cols = plan.options["shape"]
    size = _CELLS_PER_BATCH // (rows * cols + 8 * plan.options.get("pieces", 0) + 8)
    limit = [plan.options["max_turns"]] if plan.game == "stack" else []
    for start in range(first, first + count, size):
        batch = plan.random(start, min(size, first + count - start), threads)
        histogram, top = batch._core.tally(*limit, threads, TOP)
        tally = tally.plus(histogram, ((start + index, answer) for index, answer in top))
    return tally, time.perf_counter() - began
