"""Finds the line of a crash or of an endless loop. Nothing here changes a verdict."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace

from .running import loops, sanitizers
from .running.attempt import Line, Verdict, ends_in_time
from .running.program import Program
from .runs import Runs, Trial

# The most that all of this adds to a check.
_SECONDS = 3.0
_LEAST_WAIT = 0.7
_SHOWN_LINES = 3


class LineFinder:
    def __init__(self, runs: Runs, sanitized: Future[list[str] | None] | None) -> None:
        self._runs, self._solution, self._sanitized = runs, runs.solution, sanitized

    @property
    def _wait(self) -> float:
        """The seconds after which a run is past the parts that end."""
        return max(_LEAST_WAIT, 1.5 * (self._runs.slowest or 0))

    def describe(self, failure: Trial, has_named_mistake: bool, deadline: float) -> str:
        """Paragraphs for the report, or nothing if no line is found in time."""
        if failure.attempt.line:
            return failure.attempt.line.shown("The error comes from")
        if has_named_mistake and not failure.attempt.fault:
            return ""
        seconds = min(_SECONDS, deadline - time.monotonic())
        # The tools for this are not those that the verdict needed, so they may be broken.
        with suppress(OSError, ValueError):
            if self._sanitized:
                return self._under_sanitizers(failure, self._sanitized, seconds)
            if failure.verdict is Verdict.TIMEOUT:
                return self._on_loop(self._solution.find_loop(failure.board, self._wait, seconds))
        return ""

    def _under_sanitizers(
        self, failure: Trial, sanitized: Future[list[str] | None], seconds: float
    ) -> str:
        end, is_built = time.monotonic() + seconds, threading.Event()
        sanitized.add_done_callback(lambda _: is_built.set())
        if not (ends_in_time(is_built, seconds) and (command := sanitized.result())):
            return ""
        assert isinstance(self._solution, Program)
        source = self._solution.source
        assert source
        variables = sanitizers.variables(self._wait if failure.verdict is Verdict.TIMEOUT else None)
        program = replace(self._solution, command=command, variables=variables)
        errors = program.errors(failure.board, end - time.monotonic())
        findings = list(sanitizers.read_findings(errors, source))
        if not failure.attempt.fault:
            # The sanitizers themselves use more of the stack.
            findings = [it for it in findings if it.cause != sanitizers.TOO_DEEP]
        loop = source.lines(loops.loop_lines(sanitizers.read_samples(errors, source)))
        paragraphs = _on_findings(findings, failure.verdict), self._on_loop(loop)
        return "\n\n".join(filter(None, paragraphs))

    def _on_loop(self, lines: list[Line]) -> str:
        if not lines:
            return ""
        first, *callers = lines[:_SHOWN_LINES]
        return "\n".join(
            [
                first.shown(f"After {self._wait:.1f} s of a second run, it was still at"),
                *(line.shown("It came there from") for line in callers),
                "Look there for a loop that never ends, or that is very slow.",
            ]
        )


@contextmanager
def line_finder(runs: Runs) -> Iterator[LineFinder]:
    """Building C++ again would take most of the time, so it goes on while the block runs."""
    solution = runs.solution
    if not (isinstance(solution, Program) and solution.source and solution.source.compiled_with):
        yield LineFinder(runs, None)
        return
    over = threading.Event()
    with ThreadPoolExecutor(1) as thread:
        try:
            yield LineFinder(runs, thread.submit(sanitizers.build, solution.source, over))
        finally:
            over.set()


def _on_findings(findings: list[Line], verdict: Verdict) -> str:
    if not findings:
        return ""
    by_place: dict[str, Line] = {}
    for finding in findings:
        by_place.setdefault(finding.place, finding)
    first, *others = by_place.values()
    lines = [first.shown("A second run, with the compiler's checks on, found a fault at")]
    # If one ended the run, it is the last.
    lines += (line.shown("It found another at") for line in others[1 - _SHOWN_LINES :])
    if verdict is not Verdict.CRASH:
        lines.append(f"This may or may not be the reason for the verdict, {verdict.value}.")
    return "\n".join(lines)
