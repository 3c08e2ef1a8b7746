"""Part of the first phase: find the files that a program needs, and what to do about them.

A judge gives no file, so a program is first run with none. A file is blamed only if it helps.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .._base.words import printable
from .running.attempt import Attempt, Verdict
from .running.files import STDIN, stays_inside
from .running.missing import missing_files
from .running.program import Program
from .running.source import Source
from .runs import Runs, Trial

# Each costs a run.
_MAX_FILES_TRIED = 8


class _Outcome(NamedTuple):
    result: int | Verdict
    """A number counts also if it was written to a file."""
    missing: frozenset[str] = frozenset()
    """The files for lack of which it crashed."""


class LocalFiles:
    """Names here are those in the run's folder, unless they are called the user's own."""

    def __init__(self, program: Program, source: Source) -> None:
        self._program, self._source = program, source
        self._lines: dict[str, set[int]] = {}
        for file in source.files:
            self._lines.setdefault(source.moved.get(file.name, file.name), set()).add(file.line)

    def find_needed(self, runs: Runs, failure: Trial) -> tuple[list[str], str]:
        """The files that it needs besides those that it is given, and a board that shows it."""
        missing = []
        for file in missing_files(failure.attempt.stderr, self._source):
            missing.append(self._source.moved.get(file.name, file.name))
            self._lines.setdefault(missing[-1], {file.line})
        guesses = [
            name
            for name in dict.fromkeys([*missing, *self._lines])
            if stays_inside(name) and name not in self._program.given and not name.endswith(STDIN)
        ]
        if guesses:
            # A real fault may spoil the failing board, but seldom the shortest game too.
            for board in failure.board, *runs.cases.shortest_games(1):
                if needed := self._those_that_help(guesses[:_MAX_FILES_TRIED], runs, board):
                    return needed, board
        return [], failure.board

    def reads_given(self, board: str) -> bool:
        with_none = replace(self._program, given=()).run_once(board)
        return self._outcome(with_none) != self._run(board, [])

    def own_name(self, name: str) -> str:
        return next((own for own, ours in self._source.moved.items() if ours == name), name)

    def what_to_change(self, names: Sequence[str], board: str) -> str:
        """It says to remove lines only if the program works without them."""
        lines = dict(enumerate(self._source.text.split("\n"), 1))
        numbers = {it for name in names for it in self._lines.get(name, ()) if it in lines}
        if not numbers:
            return "change the line that opens it"
        places = "\nand ".join(
            printable(f"line {number} of {self._source.name}: {lines[number][:200].strip()}")
            for number in sorted(numbers)
        )
        if self._works_without(numbers, names, board):
            return f"remove {places}"
        stdin = {".java": "System.in", ".py": "sys.stdin"}.get(self._source.suffix, "stdin")
        return f"make it read {stdin} and use no file. Change {places}"

    def _those_that_help(self, guesses: list[str], runs: Runs, board: str) -> list[str]:
        with_all = self._run(board, guesses)
        gives_number = isinstance(with_all.result, int)
        if not gives_number and board not in runs.seen:
            return []
        with_none = self._outcome(runs.one(board).attempt)
        helps = with_none.missing - with_all.missing or (gives_number and with_all != with_none)
        # The second run shows that the difference is not by chance.
        if not helps or self._run(board, guesses) != with_all:
            return []
        needed = guesses
        for name in guesses:
            others = [other for other in needed if other != name]
            if self._run(board, others) == with_all:
                needed = others
        return needed

    def _works_without(self, lines: set[int], names: Sequence[str], board: str) -> bool:
        try:
            result = self._program.without_lines(lines).run_once(board).result
        except ValueError:
            return False
        return isinstance(result, int) and result == self._run(board, names).result

    def _run(self, board: str, names: Sequence[str]) -> _Outcome:
        program = replace(self._program, given=(*self._program.given, *names))
        return self._outcome(program.run_once(board))

    def _outcome(self, attempt: Attempt) -> _Outcome:
        if attempt.answer_in_file:
            return _Outcome(attempt.answer_in_file.answer)
        if attempt.fault is not Verdict.CRASH:
            return _Outcome(attempt.result)
        missing = missing_files(attempt.stderr, self._source)
        return _Outcome(Verdict.CRASH, frozenset(file.name for file in missing))
