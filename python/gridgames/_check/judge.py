"""`check`."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from .._base.game import Game
from .._base.mistake import Mistake
from .._base.saving import FilePath
from .._base.types import Whole
from . import next_step, notes
from .fault_lines import line_finder
from .follow import Trail, follow
from .naming import name_mistakes, near_mistake
from .probe import expects_a_count, other_result, plays_the_game
from .problem import DEFAULT_CASES, Cases, OneBoard
from .report import Report
from .running.attempt import Verdict
from .running.prepare import prepare
from .running.signals import signals_held_back
from .runs import Runs, Trial
from .search import Search, find_failure
from .shrink import shrink

DEFAULT_TIMEOUT = 2.0
# The most that finding the wrong move, and the line of a crash, add to a check.
_SECONDS_TO_LOCATE = 4.5


def check(
    game: type[Game[Any]],
    solver: Callable[[str], object] | Callable[[], object] | FilePath | Sequence[FilePath],
    seed: Whole = 0,
    timeout: float = DEFAULT_TIMEOUT,
    *,
    cases: Whole = DEFAULT_CASES,
    progress: bool = False,
    last_line: bool | None = None,
    input_file: FilePath | None = None,
    jobs: Whole | None = None,
    board: Game[Any] | None = None,
    **rules: Any,
) -> Report:
    """Test a solution on boards within the judge's limits. If it fails, shrink the board and name
    the mistake.

    Args:
        game: `StackGame` or `SharkGame`.
        solver: The path of a source file in Python, C, C++, Java or JavaScript. Or a function from
            a board's text to its answer, as a number or as text; it may also take no argument,
            call `input()` and print its answer. Or a command, as a list of arguments: it is run
            without a shell, with the board on standard input.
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
        board: Run only this game's board, with its rules. It is not shrunk, and no mistake is
            named.
        rules: `bottom_only=True` for problem 17780. Other rules must be the judge's.

    Raises:
        OSError: If the file, its compiler or the command is missing, or does not work.
        ValueError: If the file does not compile, or needs a file that it cannot be given. If
            `board` has moved, or is outside the judge's limits.

    >>> gg.check(gg.SharkGame, lambda text: gg.SharkGame.parse(text).solve().answer)
    <Report: no fault found in 300 boards>
    >>> gg.check(gg.StackGame, lambda text: gg.StackGame.parse(text).solve(999).answer).mistakes
    (<Mistake turn-limit-999>,)
    """
    boards = Cases(game, rules, seed, cases) if board is None else OneBoard(game, rules, board)
    with signals_held_back(), prepare(solver, timeout, last_line, input_file, jobs) as solution:
        search = find_failure(Runs(boards, solution, progress))
        if search.failure:
            return _explain(search, search.failure, next_step.describe(solution, input_file))
        # No judge takes a function as it is.
        return _judge_right_answers(search, allows_prints=last_line is not None or callable(solver))


class _Finding(NamedTuple):
    failure: Trial
    mistakes: tuple[Mistake, ...] | None = None
    """`None` if none were sought."""
    near_mistake: str = ""
    trouble: str = ""
    """Why no board is shown."""
    notes: tuple[str, ...] = ()
    is_steady: bool = True
    """Whether it gave the same result whenever a board was run again."""


def _explain(search: Search, failure: Trial, described: tuple[str, str]) -> Report:
    runs = search.runs
    with line_finder(runs) as finder:
        found = _unsteady(failure, runs) or _study(failure, runs)
        deadline, trail = time.monotonic() + _SECONDS_TO_LOCATE, Trail(found.failure)
        if found.is_steady and not found.trouble:
            trail = follow(found.failure, runs, keeps_board=bool(found.mistakes))
        fault_lines = finder.describe(trail.failure, bool(found.mistakes), deadline)
    failure = trail.failure
    if found.mistakes or (fault_lines and failure.attempt.fault):
        # The report already says where to look.
        trail = Trail(failure, trail.difference)
    report = _report(search, failure)
    return replace(
        report,
        _cause="but no answer" if _has_only_extra_output(failure) else report._cause,
        _mistakes=found.mistakes,
        _near_mistake=found.near_mistake,
        _trouble=found.trouble,
        _notes=(*search.file_notes, *found.notes, *notes.on_output(runs, failure)),
        _fault_lines=fault_lines,
        _seen_difference=trail.difference,
        _trail=trail.words,
        _is_simplest=failure is found.failure,
        _to_add_prints_to=described if trail.needs_prints else None,
    )


def _study(failure: Trial, runs: Runs) -> _Finding:
    """Runs other boards, to find a simpler failure and its mistakes."""
    if isinstance(runs.cases, OneBoard):
        return _Finding(failure)
    with runs.counted("Trying other boards"):
        if expects_a_count(failure, runs):
            return _Finding(failure, trouble=notes.EXPECTS_A_COUNT)
        plays = plays_the_game(failure, runs)
    if not plays and failure.verdict is Verdict.TIMEOUT:
        return _Finding(runs.one(runs.cases.shortest_games(1)[0]), notes=(notes.NEVER_ENDS,))
    if not plays:
        return _Finding(failure, trouble=notes.on_equal_results(runs, failure))
    failure = shrink(failure, runs)
    if unsteady := _unsteady(failure, runs):
        return unsteady
    mistakes = name_mistakes(runs)
    return _Finding(failure, mistakes, "" if mistakes else near_mistake(runs))


def _unsteady(failure: Trial, runs: Runs) -> _Finding | None:
    """A function that keeps its best score may repeat a wrong answer, but not a right one."""
    passed = [trial for trial in runs.seen.values() if not trial.failed]
    for trial in failure, *passed[:1]:
        if other := other_result(trial, runs):
            note = notes.on_other_result(runs, trial.attempt, other, is_shown=trial is failure)
            return _Finding(failure, notes=(note,), is_steady=False)
    return None


def _has_only_extra_output(trial: Trial) -> bool:
    return trial.verdict is Verdict.EXTRA_OUTPUT and notes.prints_no_answer(trial)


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
    report = Report(trial.verdict, search.tried, trial.expected, *printed, *where)
    is_own_board = isinstance(search.runs.cases, OneBoard)
    return replace(report, _is_own_board=is_own_board, _is_returned=attempt.is_returned)
