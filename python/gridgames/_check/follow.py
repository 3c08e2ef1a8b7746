"""Follows a program's own moves on a failing board. Nothing here changes a verdict."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from .._native import Followed
from .difference import Difference, difference_of
from .running.attempt import Line, Verdict
from .runs import Runs, Trial

# The most that all of this adds to a check.
_SECONDS = 3.0
_SECONDS_FOR_A_RUN = 1.5
_OTHER_BOARDS = 4
# Most faults show early, and a long print takes long to read.
_LINES_READ = 1_000, 20_000


class Trail(NamedTuple):
    """What a program's variables or prints show on one board."""

    failure: Trial
    difference: Difference | None = None
    words: str = ""
    """If there is no difference: how far it could be followed."""
    needs_prints: bool = False
    """Whether more prints could show the place."""


class _Seen(NamedTuple):
    source: str
    """Such as "variables"."""
    followed: Followed
    line: Line | None = None


def follow(failure: Trial, runs: Runs, keeps_board: bool) -> Trail:
    """One board may leave the place in doubt where another shows it."""
    deadline = time.monotonic() + _SECONDS
    trail = Trail(failure, words="Its moves could not be followed.", needs_prints=True)
    # Time may run out, and a second run needs more than the verdict did, such as room for a file.
    with suppress(OSError):
        for trial in [failure] if keeps_board else [failure, *_other_failures(failure, runs)]:
            for seen in _sightings(trial, runs, deadline):
                found = _trail(seen, trial, runs)
                if found.difference:
                    return found
                if trial is failure:
                    trail = found
            if not trail.needs_prints:
                break
    return trail


def _other_failures(failure: Trial, runs: Runs) -> list[Trial]:
    """Small ones with other results, as the boards met in shrinking are much alike."""
    by_results = {(failure.expected, failure.attempt.result): failure}
    for trial in sorted(runs.seen.values(), key=lambda it: (len(it.board), abs(it.expected))):
        if trial.verdict is failure.verdict is not Verdict.TIMEOUT:
            by_results.setdefault((trial.expected, trial.attempt.result), trial)
    return list(by_results.values())[1 : 1 + _OTHER_BOARDS]


def _sightings(failure: Trial, runs: Runs, deadline: float) -> Iterator[_Seen]:
    def stop_if_late(done: int = 0) -> None:
        if time.monotonic() > deadline:
            raise TimeoutError

    def seconds_left() -> float:
        stop_if_late()
        return min(_SECONDS_FOR_A_RUN, deadline - time.monotonic())

    core, board, attempt = runs.problem.core, failure.board, failure.attempt
    watch = runs.solution.watched(board, seconds_left())
    # A run that ends in another way says nothing of the one that was judged.
    if watch and (watch.result == attempt.result or not watch.watched.is_whole):
        variables, sites, end, _, is_whole = watch.watched
        result = attempt.result if is_whole or attempt.fault is Verdict.TIMEOUT else None
        if followed := core.follow_variables(board, result, variables, sites, end, stop_if_late):
            yield _Seen("variables", followed, watch.line(followed.line))
    if not (attempt.has_more_lines or attempt.stderr.strip()):
        return
    printed = runs.solution.printed(board, seconds_left())
    if printed.is_whole and printed.result != attempt.result:
        return
    for lines in printed.stdout.splitlines(), printed.stderr.splitlines():
        for count in sorted({min(len(lines), most) for most in _LINES_READ}):
            result = attempt.result if printed.is_whole and count == len(lines) else None
            text = "\n".join(lines[:count])
            if followed := core.follow_prints(board, result, text, stop_if_late):
                yield _Seen("prints", followed)


def _trail(seen: _Seen, failure: Trial, runs: Runs) -> Trail:
    found, hidden = seen.followed.difference, seen.followed.hidden
    if not found:
        words = f"What could be read in its {seen.source} is right {seen.followed.right}."
        if not seen.followed.is_whole:
            return Trail(failure, words=words, needs_prints=True)
        advice = "Look at how it ends the game, and at how it works out the answer."
        return Trail(failure, words=f"{words} {advice}")
    difference = difference_of(found, runs.problem, failure.board, seen.line)
    if not hidden:
        return Trail(failure, difference)
    return Trail(
        failure,
        needs_prints=True,
        words=f"The position in its {seen.source} is wrong {difference._when}.\n"
        f"{difference._both_sides()}\n"
        f"The fault may come earlier, since {hidden} could not be seen.",
    )
