"""Looks for a simpler board on which a solution fails in the same way."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from .attempt import Attempt, Solver, Verdict
from .cases import Cases
from .problem import Problem

MAX_RUNS = 200
MAX_TIMEOUTS = 4


@dataclass(frozen=True)
class Trial:
    """One run of a solution, beside the engine's answer."""

    board: str
    expected: int
    attempt: Attempt

    @classmethod
    def run(cls, solver: Solver, problem: Problem, board: str) -> "Trial":
        return cls(board, problem.answer(board), solver(board))

    @property
    def verdict(self) -> Verdict:
        return self.attempt.verdict(self.expected)


def shrink(failure: Trial, solver: Solver, cases: Cases, report: Callable[[int], object]) -> Trial:
    """Edits the board for as long as that keeps the fault.

    Any edit can send a game another way, so other, smaller boards are tried first: most faults
    show on one of them.
    """
    core = cases.problem.core
    tried: set[str] = set()
    timeouts = 0

    def first_failure(boards: Iterable[str]) -> Trial | None:
        nonlocal timeouts
        for board in boards:
            if len(tried) == MAX_RUNS or timeouts == MAX_TIMEOUTS:
                break
            if board not in tried:
                tried.add(board)
                trial = Trial.run(solver, cases.problem, board)
                report(len(tried))
                timeouts += trial.verdict is Verdict.TIMEOUT
                if trial.verdict is failure.verdict:
                    return trial
        return None

    failure = first_failure(core.substitutes(cases.seed, failure.board)) or failure
    while simpler := first_failure(core.smaller_edits(failure.board)):
        failure = simpler
    return failure
