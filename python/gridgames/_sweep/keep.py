"""The answers whose boards a sweep keeps."""

import numbers
from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from .._native import show, whole

Runs = tuple[tuple[int, int], ...]
"""The least and the greatest of each run of answers. The runs are apart, and in order."""

MAX_KEPT = 1_000_000
_MAX_LISTED = 1_000_000
_LARGEST = 2**63 - 1


def runs_of(keep: Any) -> Runs:
    """The same answers give the same runs, however they are written."""
    runs: list[tuple[int, int]] = []
    for least, most in sorted(_listed(keep)):
        # No answer lies outside these bounds.
        least, most = max(least, -1), min(most, _LARGEST)
        if runs and least <= runs[-1][1] + 1:
            runs[-1] = runs[-1][0], max(most, runs[-1][1])
        elif least <= most:
            runs.append((least, most))
    return tuple(runs)


def _listed(keep: Any) -> Iterator[tuple[int, int]]:
    if isinstance(keep, numbers.Real) or _is_run(keep):
        keep = [keep]
    if isinstance(keep, str | bytes) or not isinstance(keep, Collection):
        raise TypeError(f"keep is {show(keep)}; it must be a collection or a range of answers")
    if keep[_MAX_LISTED:] if isinstance(keep, range) else len(keep) > _MAX_LISTED:
        raise ValueError(
            f"keep lists more than {_MAX_LISTED:,} answers; only a range with no gaps may be longer"
        )
    for item in keep:
        if not _is_run(item):
            yield (whole("an answer in keep", item),) * 2
        elif item:
            yield min(item[0], item[-1]), max(item[0], item[-1])


def _is_run(value: object) -> bool:
    return isinstance(value, range) and abs(value.step) == 1


def count_within(runs: Runs, histogram: Mapping[int, int]) -> int:
    """The number of boards whose answer is kept."""

    def is_kept(answer: int) -> bool:
        at = bisect_left(runs, answer, key=lambda run: run[1])
        return at < len(runs) and runs[at][0] <= answer

    return sum(boards for answer, boards in histogram.items() if is_kept(answer))
