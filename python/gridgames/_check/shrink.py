"""Looks for a simpler board on which a solution fails in the same way."""

from collections.abc import Callable, Iterable
from itertools import islice

from .attempt import Verdict
from .runs import Runs, Trial

MAX_RUNS = 200
MAX_TIMEOUTS = 4


def shrink(failure: Trial, runs: Runs, seed: int, report: Callable[[int], object]) -> Trial:
    """Edits the board for as long as that keeps the fault.

    Any edit can send a game another way, so other, smaller boards are tried first: most faults
    show on one of them.
    """
    core, verdict = runs.problem.core, failure.verdict
    tried: set[str] = set()
    timeouts = 0

    def ends_search(trial: Trial) -> bool:
        nonlocal timeouts
        tried.add(trial.board)
        report(len(tried))
        timeouts += trial.verdict is Verdict.TIMEOUT
        return trial.verdict is verdict or timeouts == MAX_TIMEOUTS

    def first_failure(boards: Iterable[str]) -> Trial | None:
        new = [board for board in dict.fromkeys(boards) if board not in tried]
        left = MAX_RUNS - len(tried) if timeouts < MAX_TIMEOUTS else 0
        last = runs.until(ends_search, islice(new, left))
        return last if last and last.verdict is verdict else None

    failure = first_failure(core.substitutes(seed, failure.board)) or failure
    while simpler := first_failure(core.smaller_edits(failure.board)):
        failure = simpler
    return failure
