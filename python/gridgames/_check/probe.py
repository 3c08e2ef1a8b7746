"""The second phase: see whether the solution plays the game at all."""

from .naming import question
from .running.attempt import Verdict
from .runs import Runs, Trial

# This many boards with different answers must give one result. Timeouts take long, so fewer do.
_ALIKE = 20
_ALIKE_TIMEOUTS = 3


def plays_the_game(failure: Trial, runs: Runs) -> bool:
    """Whether some two boards give it different results."""
    if runs.all_end_alike:
        pool = runs.cases.first_pool.cases()
        by_answer = {runs.problem.answer(board): board for board in reversed(pool)}
        boards = sorted(by_answer.values(), key=pool.index)[:_ALIKE]
        if failure.verdict is Verdict.TIMEOUT:
            # The shortest games show best that the program waits for something.
            boards = [by_answer[it] for it in sorted(by_answer) if it > 0][:_ALIKE_TIMEOUTS]
        runs.until(lambda trial: not runs.all_end_alike, boards)
    if runs.all_end_alike:
        # A real mistake can give -1 on nearly all boards. Ask those on which it would not.
        question(runs, until=lambda: not runs.all_end_alike)
    return not runs.all_end_alike
