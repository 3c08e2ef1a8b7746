"""What a solution did with one board, and the verdict on that."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

# Bytes or characters of each stream that are kept. Output beyond this ends the run.
MAX_KEPT = 1 << 16


class Verdict(Enum):
    """What `check` found."""

    __module__ = "gridgames"

    PASSED = "passed"
    WRONG_ANSWER = "wrong answer"
    CRASH = "crash"
    TIMEOUT = "timeout"
    NO_OUTPUT = "no output"
    EXTRA_OUTPUT = "extra output"


@dataclass(frozen=True)
class Attempt:
    output: str = ""
    stderr: str = ""
    fault: Verdict | None = None
    """The verdict whatever the output is, if the solution did not end well."""
    cause: str = ""

    @classmethod
    def timed_out(cls, timeout: float, output: str = "", stderr: str = "") -> "Attempt":
        return cls(output, stderr, Verdict.TIMEOUT, f"still running after {timeout:g} s")

    @property
    def answer(self) -> int | None:
        """The output, if it is one number. The judge compares text, so `+7` and `07` are not 7."""
        number = re.fullmatch(r"\s*(0|-?[1-9]\d{0,30})\s*", self.output, re.ASCII)
        return int(number[1]) if number else None

    def verdict(self, expected: int) -> Verdict:
        if self.fault:
            return self.fault
        match self.output.split():
            case []:
                return Verdict.NO_OUTPUT
            case [_]:
                return Verdict.PASSED if self.answer == expected else Verdict.WRONG_ANSWER
            case _:
                return Verdict.EXTRA_OUTPUT


Solver = Callable[[str], Attempt]
"""Runs a solution on the text of one board."""
