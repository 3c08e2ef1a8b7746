"""What every kind of solution can do."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType
from typing import NamedTuple

from .attempt import Attempt, Line, Verdict
from .output import Printed
from .watching.watcher import Watched

# The share of its time after which a watched run is stopped. The rest is for starting and ending.
WATCHED_SHARE = 0.7


class Watch(NamedTuple):
    watched: Watched
    result: int | Verdict
    line_of: Callable[[CodeType, int], Line | None]

    def line(self, index: int | None) -> Line | None:
        """The line of a change."""
        return self.line_of(*self.watched.lines[index - 1]) if index else None


@dataclass(frozen=True, kw_only=True)
class Solution(ABC):
    timeout: float
    last_line: bool = False
    """Whether only the last line of its output is judged."""
    jobs: int = 1
    """How many runs may go on at once."""
    given: tuple[str, ...] = ()
    """The names of the files that also hold its input."""

    @abstractmethod
    def run(self, text: str, over: threading.Event) -> Attempt:
        """The event ends the run, and the run sets it at its end."""

    @abstractmethod
    def printed(self, text: str, seconds: float) -> Printed:
        """Runs it once more, for at most `seconds`, and keeps the first MiB of each stream."""

    @abstractmethod
    def watched(self, text: str, seconds: float) -> Watch | None:
        """Runs it once more, for at most `seconds`, and records its variables, if it is Python."""

    @abstractmethod
    def find_loop(self, text: str, wait: float, seconds: float) -> list[Line]:
        """Runs it once more, and gives a line that it keeps running after `wait`, then its callers.

        There are none if it ends, or if they cannot be found in `seconds`.
        """

    def run_once(self, text: str) -> Attempt:
        return self.run(text, threading.Event())
