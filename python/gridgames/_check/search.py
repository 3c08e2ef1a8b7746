"""The first phase: look for a board on which the solution fails."""

from dataclasses import replace
from typing import NamedTuple

from . import notes
from .local_files import LocalFiles
from .running.attempt import Verdict
from .running.missing import missing_helper
from .running.program import Program
from .running.source import Source
from .running.systems import may_differ_on_linux
from .runs import Runs, Trial


class Search(NamedTuple):
    runs: Runs
    tried: int
    failure: Trial | None
    file_notes: tuple[str, ...] = ()
    needs_file: bool = False
    """Whether it works only with a file that the user did not ask to give it."""


def find_failure(runs: Runs) -> Search:
    search, solution = _try_all(runs), runs.solution
    if isinstance(solution, Program) and solution.source:
        return _with_its_files(search, solution, solution.source)
    told = (notes.on_file(name, "remove the line that opens it") for name in solution.given)
    return search._replace(file_notes=tuple(told))


def _with_its_files(search: Search, program: Program, source: Source) -> Search:
    """Starts again if it failed for lack of a file. Raises `ValueError` if it cannot be judged."""
    files, needed, board = LocalFiles(program, source), list[str](), next(iter(search.runs.seen))
    if search.failure:
        needed, board = files.find_needed(search.runs, search.failure)
    refused = [name for name in needed if name in source.moved.values()]
    if needed:
        with_files = replace(program, given=(*program.given, *needed))
        runs = Runs(search.runs.cases, with_files, search.runs.progress)
        # If it will be refused, one run is enough to see whether it also writes a file.
        search = Search(runs, 1, runs.one(board)) if refused else _try_all(runs)
    if search.failure:
        attempt = search.failure.attempt
        if attempt.fault is Verdict.CRASH and (helper := missing_helper(attempt.stderr, source)):
            raise ValueError(helper)
        if attempt.answer_in_file and not search.runs.any_passed:
            refused.append(attempt.answer_in_file.name)
    if refused:
        change = files.what_to_change([*needed, *refused], board)
        raise ValueError(notes.on_refused_file(files.own_name(refused[0]), change))

    if needed and not search.failure and may_differ_on_linux(source):
        raise ValueError(notes.on_other_system(needed[0]))

    used = needed
    if program.given and files.reads_given(board):
        used = [*program.given, *needed]
    if not used:
        return search
    note = notes.on_file(" and ".join(used), files.what_to_change(used, board))
    return search._replace(file_notes=(note,), needs_file=bool(needed))


def _try_all(runs: Runs) -> Search:
    tried = 0

    def fails(trial: Trial) -> bool:
        nonlocal tried
        tried += 1
        return trial.failed

    with runs.counted("Testing", len(runs.cases)):
        failure = runs.until(fails, runs.cases)
    return Search(runs, tried, failure)
