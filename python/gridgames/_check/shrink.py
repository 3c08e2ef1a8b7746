"""Looks for a simpler board on which a solution fails in the same way."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic

from .attempt import Attempt, Solver, Verdict
from .boards import Boards
from .problem import GameType

MOST_RUNS = 200
MOST_TIMEOUTS = 4


@dataclass(frozen=True)
class Trial(Generic[GameType]):
    """One run of a solution, beside the engine's answer."""

    game: GameType
    expected: int
    attempt: Attempt

    @classmethod
    def run(cls, solver: Solver, game: GameType) -> "Trial[GameType]":
        return cls(game, game.solve().answer, solver(game.to_text()))

    @property
    def verdict(self) -> Verdict:
        return self.attempt.verdict(self.expected)


def shrink(
    failure: Trial[GameType],
    solver: Solver,
    boards: Boards[GameType],
    report: Callable[[int], object],
) -> Trial[GameType]:
    """Edits the board for as long as that keeps the fault.

    Any edit can send a game another way, so other, smaller boards are tried first: most faults
    show on one of them.
    """
    problem = boards.problem
    tried: set[str] = set()
    timeouts = 0

    def simpler_failure(games: Iterable[GameType]) -> Trial[GameType] | None:
        nonlocal timeouts
        size = problem.size(failure.game)
        for game in games:
            if len(tried) == MOST_RUNS or timeouts == MOST_TIMEOUTS:
                break
            if problem.size(game) < size and game.to_text() not in tried:
                tried.add(game.to_text())
                trial = Trial.run(solver, game)
                report(len(tried))
                timeouts += trial.verdict is Verdict.TIMEOUT
                if trial.verdict is failure.verdict:
                    return trial
        return None

    failure = simpler_failure(boards.stand_ins(failure.game)) or failure
    while simpler := simpler_failure(problem.edits(failure.game)):
        failure = simpler
    return failure
