"""`check`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from .._base.game import Game
from .._base.saving import FilePath
from .._base.types import Whole
from . import notes
from .naming import name_mistakes
from .probe import expects_a_count, plays_the_game
from .problem import DEFAULT_CASES, Cases
from .report import Report
from .running.attempt import Verdict
from .running.prepare import prepare
from .running.signals import signals_held_back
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
        OSError: If the file, its compiler or the command is missing, or does not work.
        ValueError: If the file does not compile, or needs a file that it cannot be given.

    >>> from gridgames import SharkGame, StackGame
    >>> check(SharkGame, lambda text: SharkGame.parse(text).solve().answer)
    <Report: no fault found in 300 boards>
    >>> check(StackGame, lambda text: StackGame.parse(text).solve(999).answer).mistakes
    (<Mistake turn-limit-999>,)
    """
    boards = Cases(game, rules, seed, cases)
    with signals_held_back(), prepare(solver, timeout, last_line, input_file, jobs) as solution:
        search = find_failure(Runs(boards, solution), progress)
        if search.failure:
            return _explain(search, search.failure, progress)
        return _judge_right_answers(search, allows_prints=last_line is not None)


def _explain(search: Search, failure: Trial, progress: bool) -> Report:
    runs, mistakes, trouble, told = search.runs, None, "", [*search.file_notes]
    if expects_a_count(runs):
        trouble = notes.EXPECTS_A_COUNT
    elif plays_the_game(failure, runs):
        failure = shrink(failure, runs, progress)
        mistakes = name_mistakes(runs, progress)
    elif failure.verdict is Verdict.TIMEOUT:
        failure = runs.one(runs.cases.shortest_games(1)[0])
        told.append(notes.NEVER_ENDS)
    else:
        trouble = notes.on_equal_results(runs, failure)
    told += notes.on_output(runs, failure)
    return replace(_report(search, failure), _mistakes=mistakes, _trouble=trouble, _notes=(*told,))


def _judge_right_answers(search: Search, allows_prints: bool) -> Report:
    """A judge would still fail a program that needs a file, or prints more than its answer."""
    runs = search.runs
    told = *search.file_notes, *notes.on_output(runs, None)
    if search.needs_file:
        trial = next(iter(runs.seen.values()))
        verdict, way = Verdict.READS_FILE, "--input-file NAME (input_file=)"
    elif runs.with_more_lines and not allows_prints:
        trial = runs.with_more_lines
        verdict, way = Verdict.EXTRA_OUTPUT, "--last-line (last_line=)"
    else:
        return Report(Verdict.PASSED, search.tried, _notes=told)
    advice = "\n".join([*told, f"To let it pass here: {way}."])
    report = _report(search, trial)
    return replace(report, verdict=verdict, _trouble=advice, _has_right_answers=True)


def _report(search: Search, trial: Trial) -> Report:
    attempt = trial.attempt
    printed = attempt.answer, attempt.output, attempt.stderr, attempt.cause
    where = search.runs.problem.name, trial.board
    return Report(trial.verdict, search.tried, trial.expected, *printed, *where)
