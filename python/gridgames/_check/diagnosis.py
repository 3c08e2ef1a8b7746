"""Why a solution fails: its set-up, or a mistake of the catalogue."""

from collections.abc import Callable
from itertools import islice

from .._base.mistake import Mistake
from .attempt import Verdict
from .cases import Cases
from .runs import Runs, Trial

# So many boards with different answers must give one result. Timeouts take long, so fewer do.
_ALIKE = 20
_ALIKE_TIMEOUTS = 3


def ends_alike(runs: Runs) -> bool:
    """Whether every run so far gave the same number, or failed in the same way."""
    return len({trial.attempt.result for trial in runs.seen.values()}) == 1


def try_other_answers(failure: Trial, runs: Runs, cases: Cases) -> None:
    """Asks boards with different answers, for as long as all runs end alike."""
    if ends_alike(runs):
        by_answer = {runs.problem.answer(board): board for board in reversed(cases.first_pool)}
        boards = sorted(by_answer.values(), key=cases.first_pool.index)
        if failure.verdict is Verdict.TIMEOUT:
            # The shortest games show best that the program waits for something.
            boards = [by_answer[answer] for answer in sorted(by_answer) if answer > 0]
        count = _ALIKE_TIMEOUTS if failure.verdict is Verdict.TIMEOUT else _ALIKE
        runs.until(lambda trial: not ends_alike(runs), islice(boards, count))


def mistakes_of(runs: Runs, cases: Cases, report: Callable[[int], object]) -> tuple[Mistake, ...]:
    """The fewest that give every answer of the solution. It is asked further boards for this."""
    trials = sorted(runs.seen.values(), key=lambda trial: not trial.failed)
    seen = [(trial.board, _result(trial)) for trial in trials]
    diagnosis = runs.problem.core.diagnosis(cases.seed, cases.first_pool, seen)

    def changes_plan(trial: Trial) -> bool:
        report(len(runs.seen) - len(seen))
        return not diagnosis.add(trial.board, _result(trial))

    while boards := diagnosis.next_boards():
        runs.until(changes_plan, boards)
    return tuple(Mistake(*fields) for fields in diagnosis.mistakes())


def _result(trial: Trial) -> int | str:
    result = trial.attempt.result
    return "too large" if isinstance(result, int) and result.bit_length() > 62 else result
