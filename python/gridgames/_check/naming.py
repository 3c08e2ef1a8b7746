"""The fourth phase: name the mistakes of the catalogue that give every answer of the solution."""

from collections.abc import Callable

from .._base.mistake import Mistake
from .._base.words import plural
from .._native import Diagnosis
from .running.attempt import Verdict
from .runs import Runs, Trial


def name_mistakes(runs: Runs) -> tuple[Mistake, ...]:
    with runs.counted("Looking for a known mistake"):
        mistakes = question(runs).mistakes()
        # A slow solution must not be taken for one with an endless loop.
        return question(runs).mistakes() if mistakes and not runs.timeouts_hold() else mistakes


def near_mistake(runs: Runs) -> str:
    """Words on the mistake that another fault hides, if one gives most of the wrong answers."""
    search = runs.cases.first_pool.near_search(_results(runs))
    while boards := search.next_boards():
        runs.until(lambda trial: not search.add(trial.board, trial.attempt.result), boards)
    if not (found := search.mistake()):
        return ""
    mistake, given, wrong, unexplained = found
    share = f"all {wrong}" if given == wrong else f"{given} of the {wrong}"
    return (
        f"But this one gives {share} wrong answers that were seen:\n"
        f"{mistake._with_its_rule()}\n"
        f"On {plural(unexplained, 'board')} your program does something else. "
        "Look at this rule first, and then check again."
    )


def question(runs: Runs, until: Callable[[], bool] = lambda: False) -> Diagnosis:
    """Asks the boards that tell the possible mistakes apart."""
    diagnosis = runs.cases.first_pool.diagnosis(_results(runs))

    def changes_plan(trial: Trial) -> bool:
        return not diagnosis.add(trial.board, trial.attempt.result) or until()

    while not until() and (boards := diagnosis.next_boards()):
        runs.until(changes_plan, boards)
    return diagnosis


def _results(runs: Runs) -> list[tuple[str, int | Verdict]]:
    """Failures first, since they rule out the most."""
    trials = sorted(runs.seen.values(), key=lambda trial: not trial.failed)
    return [(trial.board, trial.attempt.result) for trial in trials]
