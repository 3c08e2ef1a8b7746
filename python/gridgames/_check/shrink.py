"""The third phase: look for a simpler board on which the solution fails in the same way."""

from collections.abc import Iterable
from itertools import islice

from .running.attempt import Verdict
from .runs import Runs, Trial

MAX_RUNS = 200
MAX_TIMEOUTS = 4


def shrink(failure: Trial, runs: Runs) -> Trial:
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
        timeouts += trial.verdict is Verdict.TIMEOUT
        return trial.verdict is verdict or timeouts == MAX_TIMEOUTS

    def first_failure(boards: Iterable[str]) -> Trial | None:
        new = [board for board in dict.fromkeys(boards) if board not in tried]
        left = MAX_RUNS - len(tried) if timeouts < MAX_TIMEOUTS else 0
        last = runs.until(ends_search, islice(new, left))
        return last if last and last.verdict is verdict else None

    with runs.counted("Looking for a simpler board"):
        simplest = first_failure(runs.cases.first_pool.substitutes(failure.board)) or failure
        while simpler := first_failure(core.smaller_edits(simplest.board)):
            simplest = simpler
        return simplest if runs.holds(simplest) else failure
