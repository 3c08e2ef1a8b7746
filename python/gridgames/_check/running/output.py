"""What a solution prints."""

import re
import threading
from collections.abc import Callable
from io import RawIOBase
from typing import NamedTuple

from ..._native import decoded
from .attempt import MAX_KEPT, Attempt, Verdict

MAX_KEPT_START = 1 << 20
# A child that could not be found outlives the run, and may hold the pipes open for ever.
_SECONDS_TO_DRAIN = 1
# A cut may split a character. The next one starts at an ASCII byte, or in UTF-8 after these.
_AFTER_CUT = re.compile(rb"[\x80-\xff]{0,200}(?=[\x00-\x7f])|[\x80-\xbf]*")


def as_text(printed: bytes) -> str:
    """The space keeps bytes such as FF FE from being taken for the mark of an encoding."""
    return decoded(b" " + printed)[1:]


class Kept:
    """The first and the last bytes of a stream."""

    def __init__(self) -> None:
        self.size = 0
        self._start, self._end = bytearray(), bytearray()

    def add(self, block: bytes) -> None:
        self._start += block[: MAX_KEPT_START - len(self._start)]
        self._end += block
        del self._end[:-MAX_KEPT]
        self.size += len(block)

    @property
    def overflowed(self) -> bool:
        """Whether `text` lacks the start."""
        return self.size > MAX_KEPT

    def text(self) -> str:
        """The end."""
        end = bytes(self._end)
        return as_text(_AFTER_CUT.sub(b"", end, count=1) if self.overflowed else end)

    def start(self) -> str:
        """A line that was cut is left out: half of a number would read as another number."""
        start = bytes(self._start)
        return as_text(start[: start.rfind(b"\n") + 1] if self.size > MAX_KEPT_START else start)


class Drained(Kept):
    """What comes from a pipe, which a thread keeps empty so that the program never waits."""

    def __init__(self, pipe: object, on_overflow: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._on_overflow = on_overflow
        self._reader = threading.Thread(target=self._read, args=(pipe,), daemon=True)
        self._reader.start()

    def _read(self, pipe: RawIOBase) -> None:
        with pipe:
            while block := pipe.read(MAX_KEPT):
                self.add(block)
                if self.overflowed and self._on_overflow:
                    self._on_overflow()

    def text(self) -> str:
        self._reader.join(_SECONDS_TO_DRAIN)
        return super().text()


class Printed(NamedTuple):
    """The start of what one run printed."""

    stdout: str
    stderr: str
    result: int | Verdict
    """As `Attempt.result`, which is taken from the end of the output."""
    is_whole: bool
    """Whether the run ended in time, and neither stream was cut."""

    @classmethod
    def of(cls, attempt: Attempt, stdout: Kept, stderr: Kept) -> "Printed":
        is_cut = max(stdout.size, stderr.size) > MAX_KEPT_START
        is_whole = not is_cut and attempt.fault is not Verdict.TIMEOUT
        return cls(stdout.start(), stderr.start(), attempt.result, is_whole)
