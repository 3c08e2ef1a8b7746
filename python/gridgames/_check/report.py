"""The result of a check, as data, as text and as HTML."""

from __future__ import annotations

import html
import shlex
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .._sealed import Sealed, class_named, name_of
from .attempt import Verdict
from .problem import Problem
from .shrink import Trial

_SHOWN_OUTPUT = 80
_SHOWN_STDERR = 2000
_SHOWN_STDERR_LINES = 20


@dataclass(frozen=True, repr=False)
class Report(Sealed):
    """What `check` found. It is true if the solution passed; print it to read the rest."""

    verdict: Verdict
    """`Verdict.PASSED`, or how the solution failed."""
    cases: int
    """The boards tried, up to the first that failed. Runs made to shrink it do not count."""
    expected: int | None = None
    """The answer of `game`."""
    got: int | None = None
    """The solution's answer for `game`, or `None` if its output was not one whole number."""
    output: str = ""
    """What it printed or returned for `game`: at most the last 64 KiB."""
    stderr: str = ""
    """As much of the end of its standard error, or of a function's traceback."""
    _cause: str = ""
    _problem: Problem | None = None
    _input: str = ""

    @classmethod
    def _of_failure(cls, problem: Problem, cases: int, trial: Trial) -> Report:
        attempt = trial.attempt
        return cls(
            trial.verdict,
            cases,
            expected=trial.expected,
            got=attempt.answer,
            output=attempt.output,
            stderr=attempt.stderr,
            _cause=attempt.cause,
            _problem=problem,
            _input=trial.board,
        )

    @property
    def passed(self) -> bool:
        """Whether no fault was found, which is no proof that there is none."""
        return self.verdict is Verdict.PASSED

    @cached_property
    def game(self) -> Any:
        """The simplest game found on which the solution fails, or `None` if it passed."""
        return self._problem.parse(self._input) if self._problem else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        answers = {"expected": self.expected, "got": self.got}
        known = [f"{name} {answer}" for name, answer in answers.items() if answer is not None]
        return f"<Report: {', '.join([self._headline(), *known])}>"

    def __str__(self) -> str:
        return "\n\n".join(self._finding() + self._advice())

    def _repr_html_(self) -> str:
        text = f"<pre>{html.escape(str(self))}</pre>"
        if not self._problem:
            return text
        # `game` may have been stepped since.
        board: str = self._problem.parse(self._input)._repr_html_()
        return f"<div>{text}{board}</div>"

    def _fields(self) -> Any:
        *head, problem, board = super()._fields()
        return *head, problem and (name_of(problem.game_type), problem.name), board

    @classmethod
    def _from_fields(cls, fields: Any) -> Report:
        *head, problem, board = fields
        stored: Any = *head, problem and Problem(class_named(problem[0]), problem[1]), board
        return cls(*stored)

    def _headline(self) -> str:
        if self.passed:
            return f"no fault found in {self.cases:,} board{'s' * (self.cases != 1)}"
        cause = f" ({self._cause})" if self._cause else ""
        return f"{self.verdict.value} on board {self.cases:,}{cause}"

    def _finding(self) -> list[str]:
        """Paragraphs: the verdict, and the evidence for it."""
        if self.passed:
            return [self._headline()]
        return [
            self._headline(),
            f"The simplest failing input found:\n{self._input.rstrip()}",
            f"expected: {self.expected}\ngot:      {self._shown_output()}",
        ]

    def _advice(self) -> list[str]:
        """Paragraphs that help to find the fault."""
        if not self._problem:
            return []
        board, trace = " ".join(self._input.split()), self._problem.trace_command
        paragraphs = [f"To see the right moves:\necho {shlex.quote(board)} | {trace}"]
        if lines := self.stderr.rstrip()[-_SHOWN_STDERR:].splitlines()[-_SHOWN_STDERR_LINES:]:
            paragraphs.insert(0, "\n".join(["Its standard error ended:", *map(_printable, lines)]))
        return paragraphs

    def _shown_output(self) -> str:
        if self.got is not None:
            return str(self.got)
        if not self.output.strip():
            return "nothing"
        return "..." * (len(self.output) > _SHOWN_OUTPUT) + repr(self.output[-_SHOWN_OUTPUT:])


def _printable(line: str) -> str:
    """Spells out control characters, which a terminal would obey."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in line.expandtabs())
