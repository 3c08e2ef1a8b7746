"""`check`."""

import numbers
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from .._base.arguments import Whole, counted, flag, show
from .._base.game import Game
from .._base.progress import progress_bar
from .._base.saving import FilePath
from .attempt import Verdict
from .cases import DEFAULT_CASES, Cases
from .diagnosis import ends_alike, mistakes_of, try_other_answers
from .notes import extra_output, notes_on, refuse_missing_files, set_up_trouble
from .problem import Problem
from .report import Report
from .runs import Runs, Trial, tidy_on_signals
from .shrink import MAX_RUNS, shrink
from .solution import Function, Program, made_ready

DEFAULT_TIMEOUT = 2.0
_LONGEST_TIMEOUT = 86_400
_MAX_JOBS = 1024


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
    problem, timeout = Problem.of(game, rules), _seconds(timeout)
    last_line = None if last_line is None else flag("last_line", last_line)
    asked = None if jobs is None else counted("jobs", jobs, _MAX_JOBS)
    boards = Cases(problem, seed, cases)
    with tidy_on_signals(), made_ready(solver, timeout, last_line, input_file) as solution:
        runs = Runs(problem, solution, _jobs(solution, asked))
        failure, tried = _first_failure(runs, boards, progress)
        if failure and isinstance(solution, Program) and solution.can_be_given_more:
            return _with_files(failure, solution, runs, boards, progress)
        if failure:
            return _explain(failure, tried, solution, runs, boards, progress)
        if runs.with_more_lines and last_line is None:
            return _right_but(
                Verdict.EXTRA_OUTPUT,
                runs.with_more_lines,
                runs,
                tried,
                [extra_output(runs.with_more_lines)],
            )
        return Report(Verdict.PASSED, tried, _notes=tuple(notes_on(solution, runs, None)))


def _first_failure(runs: Runs, boards: Cases, progress: bool) -> tuple[Trial | None, int]:
    """Also gives the number of boards that were tried."""
    tried = 0

    def fails(trial: Trial) -> bool:
        nonlocal tried
        report(tried := tried + 1)
        return trial.failed

    with progress_bar(progress, len(boards)) as report:
        return runs.until(fails, boards), tried


def _with_files(
    first: Trial, program: Program, runs: Runs, boards: Cases, progress: bool
) -> Report:
    """Starts again, with each board also in the files that the source names."""
    program = program.with_named_files()
    runs = Runs(runs.problem, program, runs.jobs)
    failure, tried = _first_failure(runs, boards, progress)
    if failure:
        return _explain(failure, tried, program, runs, boards, progress)
    notes = list(notes_on(program, runs, None, first.board))
    if any(note.startswith("It reads the file") for note in notes):
        notes.append("To let it pass here: --input-file NAME (input_file=).")
        return _right_but(
            Verdict.READS_FILE, runs.until(bool, [first.board]) or first, runs, tried, notes
        )
    return Report._of_failure(runs.problem, tried, first, None, "", tuple(notes))


def _right_but(verdict: Verdict, trial: Trial, runs: Runs, tried: int, notes: list[str]) -> Report:
    report = Report._of_failure(runs.problem, tried, trial, None, "\n".join(notes), ())
    return replace(report, verdict=verdict, stderr="", _cause="", _has_right_answers=True)


def _explain(
    failure: Trial,
    tried: int,
    solution: Function | Program,
    runs: Runs,
    boards: Cases,
    progress: bool,
) -> Report:
    try_other_answers(failure, runs, boards)
    if ends_alike(runs):
        # Some mistakes give one result on nearly all boards. This asks the others.
        mistakes_of(runs, boards, lambda done: None)
    if ends_alike(runs):
        refuse_missing_files(solution)
        mistakes, trouble = None, set_up_trouble(solution, failure, len(runs.seen))
    else:
        with progress_bar(progress, MAX_RUNS) as report:
            failure = shrink(failure, runs, boards.seed, report)
        with progress_bar(progress, None) as report:
            mistakes, trouble = mistakes_of(runs, boards, report), ""
        if not mistakes and all(trial.failed for trial in runs.seen.values()):
            refuse_missing_files(solution)
    notes = tuple(notes_on(solution, runs, failure))
    return Report._of_failure(runs.problem, tried, failure, mistakes, trouble, notes)


def _jobs(solution: Function | Program, asked: int | None) -> int:
    """Only in folders of their own are runs known to be safe beside each other."""
    if isinstance(solution, Function):
        return 1
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    return min(asked or (cores if solution.source else 1), max(cores, 8))


def _seconds(timeout: float) -> float:
    if not isinstance(timeout, numbers.Real):
        raise TypeError(f"timeout is {show(timeout)}; it must be a number of seconds")
    if not 0 < timeout <= _LONGEST_TIMEOUT:
        raise ValueError(
            f"timeout is {show(timeout)}; it must be above 0 and at most {_LONGEST_TIMEOUT} seconds"
        )
    return float(timeout)
