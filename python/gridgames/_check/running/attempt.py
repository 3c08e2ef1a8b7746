"""What a solution did with one input, and the verdict on that."""

import re
import string
import threading
import time
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from ..._base.words import spelled_out
from .signals import stop_if_interrupted

# Bytes or characters of each stream that are kept.
MAX_KEPT = 1 << 16
SECONDS_PER_WAIT = 0.05
_SHOWN_CHARACTERS = 200


class Verdict(Enum):
    """What `check` found."""

    __module__ = "gridgames"

    PASSED = "passed"
    WRONG_ANSWER = "wrong answer"
    CRASH = "crash"
    TIMEOUT = "timeout"
    NO_OUTPUT = "no output"
    EXTRA_OUTPUT = "extra output"
    READS_FILE = "reads a file"


class AnswerFile(NamedTuple):
    name: str
    answer: int


class Line(NamedTuple):
    """A line of the user's source."""

    number: int
    place: str
    """Such as "line 12 of Main.java"."""
    text: str
    cause: str = ""
    """What went wrong there."""

    def shown(self, words: str) -> str:
        """For a report. The words lead up to its place."""
        text, cause = (
            spelled_out(it.strip().expandtabs(1)[:_SHOWN_CHARACTERS])
            for it in (self.text, self.cause)
        )
        head = f"{words} {spelled_out(self.place)}"
        return "\n".join(filter(None, [f"{head}:\n    {text}" if text else f"{head}.", cause]))


@dataclass(frozen=True)
class Attempt:
    output: str = ""
    stderr: str = ""
    fault: Verdict | None = None
    """The verdict whatever the output is, if the solution did not end well."""
    cause: str = ""
    last_line: bool = False
    """Whether only the last line of the output is judged."""
    answer_in_file: AnswerFile | None = None
    """A file that it wrote a number to, if it printed nothing."""
    line: Line | None = None
    """Where the error came from, if a traceback shows it."""
    is_returned: bool = False
    """Whether `output` is what a function returned. All its prints are then in `stderr`."""

    @classmethod
    def timed_out(cls, timeout: float, output: str = "", stderr: str = "") -> "Attempt":
        return cls(output, stderr, Verdict.TIMEOUT, f"still running after {timeout:g} s")

    @classmethod
    def ended(cls, output: str, stderr: str, last_line: bool, cut: bool) -> "Attempt":
        if cut and not (last_line and "\n" in output.rstrip()):
            return cls(output, stderr, Verdict.EXTRA_OUTPUT, f"more than {MAX_KEPT // 1024} KiB")
        return cls(output, stderr, last_line=last_line)

    @property
    def judged(self) -> str:
        if self.last_line:
            return self.output.rstrip(string.whitespace).rpartition("\n")[2]
        return self.output

    @property
    def has_more_lines(self) -> bool:
        return "\n" in self.output.strip()

    @property
    def lacks_answer(self) -> bool:
        """Whether it ended well and printed several words, but no line with only a number."""
        if self.fault or self.is_returned or len(self.output.split()) < 2:
            return False
        return not any(re.fullmatch(r"[-+]?[\d.]+", it.strip()) for it in self.output.split("\n"))

    @property
    def answer(self) -> int | None:
        """The output, if it is one number. The judge compares text, so `+7` and `07` are not 7."""
        number = re.fullmatch(r"\s*(0|-?[1-9]\d{0,30})\s*", self.judged, re.ASCII)
        return int(number[1]) if number else None

    @property
    def result(self) -> int | Verdict:
        """What it did, whatever the right answer is: its number, or else its verdict."""
        if self.fault is None and self.answer is not None:
            return self.answer
        return self.verdict(0)

    def verdict(self, expected: int) -> Verdict:
        if self.fault:
            return self.fault
        match self.judged.split():
            case []:
                return Verdict.NO_OUTPUT
            case [_]:
                return Verdict.PASSED if self.answer == expected else Verdict.WRONG_ANSWER
            case _:
                return Verdict.EXTRA_OUTPUT


def ends_in_time(over: threading.Event, timeout: float) -> bool:
    """Time in which this process was stopped, by Ctrl-Z or a closed laptop, does not count."""
    while timeout > 0:
        stop_if_interrupted()
        before = time.monotonic()
        if over.wait(min(timeout, SECONDS_PER_WAIT)):
            return True
        timeout -= min(time.monotonic() - before, 10 * SECONDS_PER_WAIT)
    return False
