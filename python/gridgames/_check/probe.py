"""The second phase: see whether the solution plays the game at all."""

import re

from .naming import question
from .running.attempt import Verdict
from .running.program import Program
from .runs import Runs, Trial

# This many boards with different answers must give one result. Timeouts take long, so fewer do.
_ALIKE = 20
_ALIKE_TIMEOUTS = 2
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


def expects_a_count(runs: Runs) -> bool:
    """Whether a program that got nothing right works once a count of 1 comes before the board."""
    if not isinstance(runs.solution, Program) or runs.any_passed:
        return False
    boards = runs.cases.shortest_games(2)

    def works(count: str, board: str) -> bool:
        attempt = runs.solution.run_once(count + board)
        is_right = attempt.output.split()[-1:] == [str(runs.problem.answer(board))]
        return not attempt.fault and (is_right or bool(_ANSWER_OF_CASE_1.search(attempt.output)))

    return all(works("1\n", it) for it in boards) and not all(works("", it) for it in boards)
