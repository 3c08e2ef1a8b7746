"""The last phase: the result of a check, as data, as text and as HTML."""

import html
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .._base.mistake import Mistake
from .._base.records import hide_private_fields
from .._base.words import plural, printable, spelled_out
from .._sealed import Sealed
from . import next_step
from .difference import Difference
from .locate import Location, locate_mistakes
from .problem import Problem
from .running.attempt import Verdict

_SHOWN_OUTPUT = 80
_SHOWN_STDERR = 2000
_SHOWN_STDERR_LINES = 20


@hide_private_fields
@dataclass(frozen=True, repr=False)
class Report(Sealed):
    """What `check` found. It is true if the solution passed; print it to read the rest.

    Attributes:
        verdict: `Verdict.PASSED`, or how the solution failed.
        cases: The boards tried, up to the first that failed. Runs made to shrink it do not count.
        expected: The answer of `game`.
        got: The solution's answer for `game`, or `None` if its output was not one whole number.
        output: What it printed or returned for `game`: at most the last 64 KiB.
        stderr: As much of the end of its standard error, with a function's traceback. If a function
            returned its answer, all that it printed is here.
    """

    verdict: Verdict
    cases: int
    expected: int | None = None
    got: int | None = None
    output: str = ""
    stderr: str = ""
    _cause: str = ""
    _problem: str = ""
    _input: str = ""
    _mistakes: tuple[Mistake, ...] | None = None
    """`None` if none were sought."""
    _trouble: str = ""
    """Why no board is shown."""
    _notes: tuple[str, ...] = ()
    _has_right_answers: bool = False
    """Whether a judge would fail it only for how it reads or prints."""
    _near_mistake: str = ""
    """In words, a mistake that gives most of its wrong answers, if none gives all."""
    _seen_difference: Difference | None = None
    """One that was seen in the program itself."""
    _trail: str = ""
    """How far its own moves could be followed, if they show no difference."""
    _to_add_prints_to: tuple[str, str] | None = None
    """The solution, if the next step is to make it print its moves."""
    _is_simplest: bool = True
    """It is not if only another board shows the difference."""
    _fault_lines: str = ""
    """What is known of the line of a crash or of an endless loop."""
    _is_own_board: bool = False
    """Whether the user gave the board."""
    _is_returned: bool = False
    """Whether `output` is what a function returned, and `stderr` what it printed."""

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
        """The simplest game found on which the solution fails, or the one that was given as
        `board`. It is `None` if the solution passed."""
        return Problem(self._problem).parse(self._input) if self._problem else None

    @cached_property
    def difference(self) -> Difference | None:
        """Where on `game` the solution first leaves the rules, or `None` if that is not known."""
        if self._seen_difference or not self._mistakes:
            return self._seen_difference
        return locate_mistakes(Problem(self._problem), self._input, self._mistakes)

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
        words = html.escape("\n\n".join(paragraphs))
        # A notebook's own style breaks a line at any letter.
        text = f'<pre style="white-space:pre-wrap;word-break:break-word">{words}</pre>'
        return f"<div>{text}{self._location.to_html()}</div>" if self._location else text

    @cached_property
    def _location(self) -> Location | None:
        if self.passed or self._trouble:
            return None
        return Location(Problem(self._problem), self._input, self.difference)

    def _headline(self) -> str:
        boards = plural(self.cases, "board")
        if self.passed:
            return f"no fault found in {boards}"
        if self._has_right_answers:
            right = f"the answers are right on {boards}"
            return f"{self.verdict.value}: {right}, but a judge would fail this program"
        cause = f" ({spelled_out(self._cause)})" if self._cause else ""
        board = "your board" if self._is_own_board else f"board {self.cases:,}"
        return f"{self.verdict.value} on {board}{cause}"

    def _finding(self) -> list[str]:
        """Paragraphs: the verdict, and the evidence for it."""
        if self.passed:
            return [self._headline()]
        fault_lines = [self._fault_lines] if self._fault_lines else []
        if self._trouble:
            lines = [self._headline(), self._trouble]
            if self.got is None and self.output.strip():
                lines.append(f"Its output: {self._shown_output()}")
            return ["\n".join(lines), *fault_lines]
        title = "The simplest failing input found" if self._is_simplest else "A failing input"
        if self._is_own_board:
            title = "The input"
        return [
            "\n".join([self._headline(), *self._named_mistakes()]),
            *fault_lines,
            f"{title}:\n{self._input.rstrip()}",
            f"expected: {self.expected}\ngot:      {self._shown_output()}",
        ]

    def _named_mistakes(self) -> list[str]:
        if self._mistakes is None:
            return []
        if not self._mistakes:
            return ["No known mistake fits all its answers.", *self._near_mistake.splitlines()]
        count = "this mistake" if len(self._mistakes) == 1 else "these two mistakes"
        return [
            f"Your program seems to make {count}:",
            *(mistake._with_its_rule() for mistake in self._mistakes),
        ]

    def _advice(self, in_python: bool = True, program: str | None = "gridgames") -> list[str]:
        """Paragraphs that help to find the fault. `program` starts gridgames in a shell."""
        paragraphs = list(self._notes)
        lines = self.stderr.rstrip()[-_SHOWN_STDERR:].splitlines()[-_SHOWN_STDERR_LINES:]
        # The end of a long list of positions is of no use once the wrong one is known.
        if lines and not (self._seen_difference and self.got is not None):
            title = "What it printed ended:" if self._is_returned else "Its standard error ended:"
            paragraphs.append("\n".join([title, *map(printable, lines)]))
        if self._trail:
            paragraphs.append(self._trail)
        if solution := self._to_add_prints_to:
            paragraphs.append(
                next_step.advice(solution, Problem(self._problem), self._input, program)
            )
        if self._location:
            paragraphs += self._location.paragraphs(in_python, program)
        return paragraphs

    def _shown_output(self) -> str:
        if self.got is not None:
            return str(self.got)
        if not self.output.strip():
            return "nothing"
        end = repr(self.output[-_SHOWN_OUTPUT:])
        return f"...{end}" if len(self.output) > _SHOWN_OUTPUT else end
