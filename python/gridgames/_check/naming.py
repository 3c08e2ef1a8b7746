"""The fourth phase: name the mistakes of the catalogue that give every answer of the solution."""

from collections.abc import Callable

from .._base.mistake import Mistake
from .._base.progress import progress_bar
from .._native import Diagnosis
from .runs import Runs, Trial


def name_mistakes(runs: Runs, progress: bool) -> tuple[Mistake, ...]:
    before = len(runs.seen)
    with progress_bar(progress, None) as report:
        return question(runs, on_run=lambda: report(len(runs.seen) - before)).mistakes()


def question(
    runs: Runs, until: Callable[[], bool] = lambda: False, on_run: Callable[[], object] = lambda: 0
) -> Diagnosis:
    """Asks the boards that tell the possible mistakes apart."""
    trials = sorted(runs.seen.values(), key=lambda trial: not trial.failed)
    seen = [(trial.board, trial.attempt.result) for trial in trials]
    diagnosis = runs.cases.first_pool.diagnosis(seen)

    def changes_plan(trial: Trial) -> bool:
        on_run()
        return not diagnosis.add(trial.board, trial.attempt.result) or until()

    while not until() and (boards := diagnosis.next_boards()):
        runs.until(changes_plan, boards)
    return diagnosis
