"""Which boards a sweep covers, and the solving of one run of them."""

from __future__ import annotations

import json
import time
from collections import Counter
from typing import Any, NamedTuple

from .. import _native
from .._base.batch import Batch
from .._base.spec import Option, Spec, spec_of
from .keep import MAX_KEPT, Runs, runs_of

TOP = 10
INDEX_BYTES = 8

# Boards are made and solved in batches of about this many bytes, which bounds the memory.
_BYTES_PER_BATCH = 1 << 24


class Tally(NamedTuple):
    histogram: dict[int, int]
    top: list[tuple[int, int]]
    kept: bytes = b""
    """The indices of the boards kept, in order, as little-endian int64."""

    @property
    def boards(self) -> int:
        return sum(self.histogram.values())

    @property
    def room(self) -> int:
        """How many more boards can be kept."""
        return MAX_KEPT - len(self.kept) // INDEX_BYTES

    def plus(self, later: Tally) -> Tally:
        counts = Counter(self.histogram)
        counts.update(later.histogram)
        ranked = sorted([*self.top, *later.top], key=lambda entry: (-entry[1], entry[0]))
        kept = self.kept + later.kept[: self.room * INDEX_BYTES]
        return Tally(dict(sorted(counts.items())), ranked[:TOP], kept)


class Plan(NamedTuple):
    """All that decides a sweep's summary. `options` has the defaults filled in."""

    batch_type: Any
    seed: int
    first: int
    boards: int
    options: dict[str, Any]
    keep: Runs | None = None

    @classmethod
    def checked(
        cls, kind: Any, count: Any, seed: Any, first: Any, given: dict[str, Any], keep: Any = None
    ) -> Plan:
        spec = spec_of("batch_type", kind, Batch)
        first, stop = _native.index_range(first, count)
        options = spec.filled(given, spec.recipe, spec.rules, spec.solving)
        runs = None if keep is None else runs_of(keep)
        return cls(kind, _native.whole("seed", seed), first, stop - first, options, runs)

    @property
    def spec(self) -> Spec:
        spec: Spec = self.batch_type._spec
        return spec

    def random(self, first: int, count: int, threads: int | None = None) -> Any:
        options = self._options(*self.spec.recipe, *self.spec.rules)
        return self.batch_type.random(count, self.seed, first, threads=threads, **options)

    def random_at(self, indices: Any) -> Any:
        """The boards with the indices in an array of uint64."""
        kind, options = self.batch_type, self._options(*self.spec.recipe, *self.spec.rules)
        return kind._wrap(kind._core_type.random_at(self.seed, indices, **options))

    def solve(self, first: int, count: int, threads: int | None) -> Any:
        batch = self.random(first, count, threads)
        return batch.solve(threads=threads, **self._options(*self.spec.solving))

    def _options(self, *wanted: Option) -> dict[str, Any]:
        return {option.name: self.options[option.name] for option in wanted}

    def describe(self) -> dict[str, Any]:
        boards = {"count": self.boards, "seed": self.seed, "first": self.first}
        keep = {} if self.keep is None else {"keep": self.keep}
        return as_json({"game": self.spec.name, **boards, "options": self.options, **keep})


def as_json(fields: dict[str, Any]) -> dict[str, Any]:
    """With lists for tuples and text for keys, as JSON has them."""
    return dict(json.loads(json.dumps(fields)))


def solve_chunk(
    plan: Plan, first: int, count: int, threads: int | None, room: int, ticket: str = ""
) -> tuple[Tally, float]:
    """Tallies some boards, here or on another machine, and says how many seconds that took.

    It keeps at most `room` of them. `ticket` only tells one call from another.
    """
    plan.solve(0, 0, threads)  # The first call loads numpy, which is no cost of these boards.
    began, tally = time.perf_counter(), Tally({}, [])
    size = plan.random(0, 0)._core.boards_in(_BYTES_PER_BATCH)
    for start in range(first, first + count, size):
        answers = plan.solve(start, min(size, first + count - start), threads)
        left = room - len(tally.kept) // INDEX_BYTES
        tally = tally.plus(Tally(*_native.tally(answers, start, TOP, plan.keep or (), left)))
    return tally, time.perf_counter() - began
