"""The second phase: see whether the solution plays the game at all, and the same way each time."""

import re
from dataclasses import replace

from .naming import question
from .running.attempt import Attempt, Verdict
from .running.program import Program
from .runs import Runs, Trial

# This many boards with different answers must give one result. Timeouts take long, so fewer do.
_ALIKE = 20
_ALIKE_TIMEOUTS = 2
# The shortest games need less than this, and a program that hung may well hang again.
_SECONDS_AFTER_HANG = 1
_REPEATS = 3
_ANSWER_OF_CASE_1 = re.compile(r"#\s*1\s+-?\d+\s*\Z")


def plays_the_game(failure: Trial, runs: Runs) -> bool:
    """Whether some two boards give it different results."""

    def differs(trial: Trial) -> bool:
        return not runs.all_end_alike

    if runs.all_end_alike and failure.verdict is Verdict.TIMEOUT:
        runs.until(differs, runs.cases.shortest_games(_ALIKE_TIMEOUTS))
    elif runs.all_end_alike and not runs.until(differs, [*runs.cases.by_answer.values()][:_ALIKE]):
        # A real mistake can give -1 on nearly all boards. Ask those on which it would not.
        question(runs, until=lambda: not runs.all_end_alike)
    return not runs.all_end_alike


def expects_a_count(failure: Trial, runs: Runs) -> bool:
    """Whether a program that got nothing right works once a count of 1 comes before the board."""
    if not isinstance(runs.solution, Program) or runs.any_passed:
        return False
    boards, program = runs.cases.shortest_games(2), runs.solution
    if failure.verdict is Verdict.TIMEOUT:
        program = replace(program, timeout=min(program.timeout, _SECONDS_AFTER_HANG))

    def works(count: str, board: str) -> bool:
        attempt = program.run_once(count + board)
        is_right = attempt.output.split()[-1:] == [str(runs.problem.answer(board))]
        return not attempt.fault and (is_right or bool(_ANSWER_OF_CASE_1.search(attempt.output)))

    return all(works("1\n", it) for it in boards) and not all(works("", it) for it in boards)


def other_result(trial: Trial, runs: Runs) -> Attempt | None:
    """A new run on the same board that ends in another way. A timeout may be by chance."""
    if trial.verdict is Verdict.TIMEOUT:
        return None
    for _ in range(_REPEATS):
        attempt = runs.solution.run_once(trial.board)
        if attempt.fault is Verdict.TIMEOUT:
            break
        if attempt.result != trial.attempt.result:
            return attempt
    return None
