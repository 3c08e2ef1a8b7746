"""`check`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from .._base.game import Game
from .._base.saving import FilePath
from .._base.types import Whole
from . import notes
from .naming import name_mistakes
from .probe import plays_the_game
from .problem import DEFAULT_CASES, Cases
from .report import Report
from .running.attempt import Verdict
from .running.prepare import prepare
from .running.signals import tidy_on_signals
from .runs import Runs, Trial
from .search import Search, find_failure
from .shrink import shrink

DEFAULT_TIMEOUT = 2.0


def check(
    game: type[Game[Any]],
    solver: Callable[[str], object] | FilePath | Sequence[FilePath],
    seed: Whole = 0,
    timeout: float = DEFAULT_TIMEOUT,
    *,
    cases: Whole = DEFAULT_CASES,
    progress: bool = False,
    last_line: bool | None = None,
    input_file: FilePath | None = None,
    jobs: Whole | None = None,
    **rules: Any,
) -> Report:
    """Test a solution on boards within the judge's limits. If it fails, shrink the board and name
    the mistake.

    Args:
        game: `StackGame` or `SharkGame`.
        solver: The path of a source file in Python, C, C++, Java or JavaScript. Or a function from
            a board's text to its answer, as a number or as text. Or a command, as a list of
            arguments: it is run without a shell, with the board on standard input.
        seed: Which boards to use, besides the rare ones that are always used.
        timeout: Seconds for one board. A source file also gets the time of its quickest run,
            for starting. A program is then killed, with its children. A function runs in a
            thread, and has `SystemExit` raised in it.
        cases: How many boards to try. Those that cover the most come first.
        progress: Show a progress bar.
        last_line: Judge only the last line of the output. By default, a source file's answers are
            taken from there too, but other lines are then `Verdict.EXTRA_OUTPUT`.
        input_file: Also give a program each board in a file of this name, in a folder of its own.
            Without it, a source file that needs such a file gets `Verdict.READS_FILE`.
        jobs: Runs at once: by default all cores for a source file, and 1 for a command. A function
            is always called for one board at a time.
        rules: `bottom_only=True` for problem 17780. Other rules must be the judge's.

    Raises:
        OSError: If the file, its compiler or the command is missing.
        ValueError: If the file does not compile, or needs a file that it cannot be given.

    >>> from gridgames import SharkGame, StackGame
    >>> check(SharkGame, lambda text: SharkGame.parse(text).solve().answer)
    <Report: no fault found in 300 boards>
    >>> check(StackGame, lambda text: StackGame.parse(text).solve(999).answer).mistakes
    (<Mistake turn-limit-999>,)
    """
    boards = Cases(game, rules, seed, cases)
    with tidy_on_signals(), prepare(solver, timeout, last_line, input_file, jobs) as solution:
        search = find_failure(Runs(boards, solution), progress)
        if search.failure:
            return _explain(search, search.failure, progress)
        return _judge_right_answers(search, allows_prints=last_line is not None)


def _explain(search: Search, failure: Trial, progress: bool) -> Report:
    runs, mistakes, trouble = search.runs, None, ""
    if plays_the_game(failure, runs):
        failure = shrink(failure, runs, progress)
        mistakes = name_mistakes(runs, progress)
    else:
        trouble = notes.on_equal_results(runs, failure)
    if trouble or (not mistakes and all(trial.failed for trial in runs.seen.values())):
        notes.refuse_missing_files(runs)
    told = *notes.on_files(runs, next(iter(runs.seen))), *notes.on_output(runs, failure)
    return replace(_report(search, failure), _mistakes=mistakes, _trouble=trouble, _notes=told)


def _judge_right_answers(search: Search, allows_prints: bool) -> Report:
    """A judge would still fail a program that needs a file, or prints more than its answer."""
    runs, earlier = search.runs, search.failure_without_files
    board = earlier.board if earlier else next(iter(runs.seen))
    on_files, on_output = [*notes.on_files(runs, board)], [*notes.on_output(runs, None)]
    if earlier and not on_files:
        # No file made the difference, so the program is right only at times.
        return _report(search, earlier)
    if earlier:
        verdict, trial, way = Verdict.READS_FILE, runs.one(board), "--input-file NAME (input_file=)"
    elif runs.with_more_lines and not allows_prints:
        verdict, trial, way = Verdict.EXTRA_OUTPUT, runs.with_more_lines, "--last-line (last_line=)"
    else:
        return Report(Verdict.PASSED, search.tried, _notes=(*on_files, *on_output))
    advice = "\n".join([*on_files, *on_output, f"To let it pass here: {way}."])
    report = _report(search, trial)
    return replace(report, verdict=verdict, _trouble=advice, _has_right_answers=True)


def _report(search: Search, trial: Trial) -> Report:
    attempt = trial.attempt
    printed = attempt.answer, attempt.output, attempt.stderr, attempt.cause
    where = search.runs.problem.name, trial.board
    return Report(trial.verdict, search.tried, trial.expected, *printed, *where)
