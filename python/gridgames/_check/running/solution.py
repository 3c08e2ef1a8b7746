"""What every kind of solution can do."""

import threading
from abc import ABC, abstractmethod
from dataclasses import dataclass

from .attempt import Attempt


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

    def run_once(self, text: str) -> Attempt:
        return self.run(text, threading.Event())
