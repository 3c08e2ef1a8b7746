"""`check`."""

import numbers
import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from .._base.arguments import show
from .._base.game import Game
from .._base.progress import progress_bar
from .attempt import Solver, Verdict
from .cases import DEFAULT_CASES, Cases
from .command import run_command
from .function import call_function
from .problem import Problem
from .report import Report
from .shrink import MAX_RUNS, Trial, shrink

DEFAULT_TIMEOUT = 2.0
_LONGEST_TIMEOUT = 86_400


def check(
    game: type[Game[Any]],
    solver: Callable[[str], object] | Sequence[str | os.PathLike[str]],
    seed: int = 0,
    timeout: float = DEFAULT_TIMEOUT,
    *,
    cases: int = DEFAULT_CASES,
    progress: bool = False,
    **rules: Any,
) -> Report:
    """Test a solution on boards within the judge's limits, and shrink the first that it fails.

    Args:
        game: `StackGame` or `SharkGame`.
        solver: A function from a board's text to its answer, as a number or as text. Or a command,
            as a list of arguments: it is run without a shell, once for each board, with the board
            on standard input.
        seed: Which boards to use, besides the rare ones that are always used.
        timeout: Seconds for one board. A command is then killed, with its children. A function
            runs in a thread, and has `SystemExit` raised in it.
        cases: How many boards to try. Those that cover the most come first.
        progress: Show a progress bar.
        rules: `bottom_only=True` for problem 17780. Other rules must be the judge's.

    Raises:
        OSError: If the command cannot start.

    >>> from gridgames import SharkGame, StackGame
    >>> check(SharkGame, lambda text: SharkGame.parse(text).solve().answer)
    <Report: no fault found in 300 boards>
    >>> check(StackGame, lambda text: -1).verdict
    <Verdict.WRONG_ANSWER: 'wrong answer'>
    """
    problem, run = Problem.of(game, rules), _solver(solver, _seconds(timeout))
    boards = Cases(problem, seed, cases)
    with progress_bar(progress, len(boards)) as report:
        for number, board in enumerate(boards, 1):
            trial = Trial.run(run, problem, board)
            report(number)
            if trial.verdict is not Verdict.PASSED:
                break
        else:
            return Report(Verdict.PASSED, len(boards))
    with progress_bar(progress, MAX_RUNS) as report:
        return Report._of_failure(problem, number, shrink(trial, run, boards, report))


def _seconds(timeout: float) -> float:
    if not isinstance(timeout, numbers.Real):
        raise TypeError(f"timeout is {show(timeout)}; it must be a number of seconds")
    if not 0 < timeout <= _LONGEST_TIMEOUT:
        raise ValueError(
            f"timeout is {show(timeout)}; it must be above 0 and at most {_LONGEST_TIMEOUT} seconds"
        )
    return float(timeout)


def _solver(solver: object, timeout: float) -> Solver:
    if callable(solver):
        return partial(call_function, solver, timeout)
    if isinstance(solver, str) or not isinstance(solver, Sequence) or not _are_arguments(solver):
        raise TypeError(
            f"solver is {show(solver)}; it must be a function, "
            "or a list of arguments such as ['python', 'main.py']"
        )
    return partial(run_command, list(map(os.fspath, solver)), timeout)


def _are_arguments(items: Sequence[object]) -> bool:
    return bool(items) and all(isinstance(item, str | os.PathLike) for item in items)
