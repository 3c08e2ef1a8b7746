"""The fourth phase: name the mistakes of the catalogue that give every answer of the solution."""

from collections.abc import Callable

from .._base.mistake import Mistake
from .._native import Diagnosis
from .runs import Runs, Trial


def name_mistakes(runs: Runs) -> tuple[Mistake, ...]:
    with runs.counted("Looking for a known mistake"):
        mistakes = question(runs).mistakes()
        # A slow solution must not be taken for one with an endless loop.
        return question(runs).mistakes() if mistakes and not runs.timeouts_hold() else mistakes


def question(runs: Runs, until: Callable[[], bool] = lambda: False) -> Diagnosis:
    """Asks the boards that tell the possible mistakes apart."""
    trials = sorted(runs.seen.values(), key=lambda trial: not trial.failed)
    seen = [(trial.board, trial.attempt.result) for trial in trials]
    diagnosis = runs.cases.first_pool.diagnosis(seen)

    def changes_plan(trial: Trial) -> bool:
        return not diagnosis.add(trial.board, trial.attempt.result) or until()

    while not until() and (boards := diagnosis.next_boards()):
        runs.until(changes_plan, boards)
    return diagnosis
