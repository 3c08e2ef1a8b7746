"""The result of a check, as data, as text and as HTML."""

from __future__ import annotations

import dataclasses
import html
from functools import cached_property
from typing import Any

from .. import _native
from .._base.mistake import Mistake
from .._sealed import Sealed, class_named, name_of
from .attempt import Verdict, printable
from .problem import Problem
from .runs import Trial

_SHOWN_OUTPUT = 80
_SHOWN_STDERR = 2000
_SHOWN_STDERR_LINES = 20
# Nobody reads a trace as far as this move.
_LONGEST_TRACE = 1000


@dataclasses.dataclass(frozen=True, repr=False)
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
    _mistakes: tuple[Mistake, ...] | None = None
    """`None` if none were sought."""
    _trouble: str = ""
    """Why no board is shown."""
    _notes: tuple[str, ...] = ()
    _has_right_answers: bool = False
    """Whether a judge would fail it only for how it reads or prints."""

    @classmethod
    def _of_failure(
        cls,
        problem: Problem,
        cases: int,
        trial: Trial,
        mistakes: tuple[Mistake, ...] | None,
        trouble: str,
        notes: tuple[str, ...],
    ) -> Report:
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
            _mistakes=mistakes,
            _trouble=trouble,
            _notes=notes,
        )

    @property
    def passed(self) -> bool:
        """Whether no fault was found, which is no proof that there is none."""
        return self.verdict is Verdict.PASSED

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """The fewest mistakes, at most two, that give every answer seen; `()` if none do."""
        return self._mistakes or ()

    @cached_property
    def game(self) -> Any:
        """The simplest game found on which the solution fails, or `None` if it passed."""
        return self._problem.parse(self._input) if self._problem else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        answers = {"expected": self.expected, "got": self.got}
        known = [f"{name} {answer}" for name, answer in answers.items() if answer is not None]
        names = [mistake.name for mistake in self.mistakes]
        return f"<Report: {', '.join([self._headline(), *known, *names])}>"

    def __str__(self) -> str:
        return "\n\n".join(self._finding() + self._advice())

    def _repr_html_(self) -> str:
        paragraphs = self._finding() + self._advice(program=None)
        text = "<pre>{}</pre>".format(html.escape("\n\n".join(paragraphs)))
        if not self._problem or self._trouble:
            return text
        parting = self._parting
        opens = ", and opens at the first difference" * bool(parting)
        replay = self._problem.replay(self._input, parting[3:] if parting else ((), 0))
        return (
            f"<div>{text}<p>This replay follows the rules{opens}.</p>{replay._repr_html_()}</div>"
        )

    @cached_property
    def _parting(self) -> _native._Parting | None:
        names = [mistake.name for mistake in self.mistakes]
        return self._problem.core.parting(self._input, names) if self._problem and names else None

    def _fields(self) -> Any:
        fields = list(super()._fields())
        fields[_PROBLEM_AT] = self._problem and (
            name_of(self._problem.game_type),
            self._problem.name,
        )
        return tuple(fields)

    @classmethod
    def _from_fields(cls, fields: Any) -> Report:
        fields = list(fields)
        if problem := fields[_PROBLEM_AT]:
            fields[_PROBLEM_AT] = Problem(class_named(problem[0]), problem[1])
        return cls(*fields)

    def _headline(self) -> str:
        boards = f"{self.cases:,} board{'s' * (self.cases != 1)}"
        if self.passed:
            return f"no fault found in {boards}"
        if self._has_right_answers:
            right = f"the answers are right on {boards}"
            return f"{self.verdict.value}: {right}, but a judge would fail this program"
        cause = f" ({self._cause})" if self._cause else ""
        return f"{self.verdict.value} on board {self.cases:,}{cause}"

    def _finding(self) -> list[str]:
        """Paragraphs: the verdict, and the evidence for it."""
        if self.passed:
            return [self._headline()]
        if self._has_right_answers:
            return [f"{self._headline()}\n{self._trouble}"]
        if self._trouble:
            output = [f"Its output: {self._shown_output()}"] * (
                self.got is None and bool(self.output.strip())
            )
            return ["\n".join([self._headline(), self._trouble, *output])]
        return [
            "\n".join([self._headline(), *self._named_mistakes()]),
            f"The simplest failing input found:\n{self._input.rstrip()}",
            f"expected: {self.expected}\ngot:      {self._shown_output()}",
        ]

    def _named_mistakes(self) -> list[str]:
        if not self._mistakes:
            return [] if self._mistakes is None else ["No known mistake fits all its answers."]
        count = "this mistake" if len(self._mistakes) == 1 else "these two mistakes"
        return [
            f"Your program seems to make {count}:",
            *(f"  {mistake}\n  The rule: {mistake.rule}" for mistake in self._mistakes),
        ]

    def _advice(self, replay: bool = True, program: str | None = "gridgames") -> list[str]:
        """Paragraphs that help to find the fault. `program` starts gridgames in a shell."""
        paragraphs = list(self._notes)
        if lines := self.stderr.rstrip()[-_SHOWN_STDERR:].splitlines()[-_SHOWN_STDERR_LINES:]:
            paragraphs.append("\n".join(["Its standard error ended:", *map(printable, lines)]))
        if not self._problem or self._trouble:
            return paragraphs
        if parting := self._parting:
            when, right, wrong, _, moves = parting
            paragraphs.append(
                f"The first difference on this board comes {when}.\n"
                f"  By the rules: {'; '.join(right)}.\n  Your program: {'; '.join(wrong)}."
            )
            is_limit = all(mistake.name.startswith("turn-limit") for mistake in self.mistakes)
            if moves > _LONGEST_TRACE or is_limit:
                return paragraphs
        # In cmd the quotes reach the reader, which skips them. PowerShell and sh drop them.
        board = " ".join(self._input.split())
        command = f'echo "{board}" | {program} {self._problem.trace_arguments}'
        ways = ["report.game.replay()"] * replay + [command] * bool(program)
        return [
            *paragraphs,
            "Rows and columns count from 1 in the input, but from 0 in moves and pictures.\n"
            + "\n".join(["To see the right moves:", *ways]),
        ]

    def _shown_output(self) -> str:
        if self.got is not None:
            return str(self.got)
        if not self.output.strip():
            return "nothing"
        return "..." * (len(self.output) > _SHOWN_OUTPUT) + repr(self.output[-_SHOWN_OUTPUT:])


_PROBLEM_AT = [field.name for field in dataclasses.fields(Report)].index("_problem")
