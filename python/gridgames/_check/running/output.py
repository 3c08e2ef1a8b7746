"""What a program prints."""

import re
import threading
from collections.abc import Callable
from io import RawIOBase

from ..._native import decoded
from .attempt import MAX_KEPT

# A child that could not be found outlives the run, and may hold the pipes open for ever.
_SECONDS_TO_DRAIN = 1
# A cut may split a character. The next one starts at an ASCII byte, or in UTF-8 after these.
_AFTER_CUT = re.compile(rb"[\x80-\xff]{0,200}(?=[\x00-\x7f])|[\x80-\xbf]*")


def as_text(printed: bytes) -> str:
    """The space keeps bytes such as FF FE from being taken for the mark of an encoding."""
    return decoded(b" " + printed)[1:]


class Tail:
    """The last bytes from a pipe, which a thread keeps empty so that the program never waits."""

    def __init__(self, pipe: object, on_overflow: Callable[[], object] | None = None) -> None:
        self.overflowed = False
        self._kept = bytearray()
        self._on_overflow = on_overflow
        self._reader = threading.Thread(target=self._read, args=(pipe,), daemon=True)
        self._reader.start()

    def _read(self, pipe: RawIOBase) -> None:
        with pipe:
            while block := pipe.read(MAX_KEPT):
                self._kept += block
                if len(self._kept) > MAX_KEPT:
                    del self._kept[:-MAX_KEPT]
                    self.overflowed = True
                    if self._on_overflow:
                        self._on_overflow()

    def text(self) -> str:
        self._reader.join(_SECONDS_TO_DRAIN)
        kept = bytes(self._kept)
        return as_text(_AFTER_CUT.sub(b"", kept, count=1) if self.overflowed else kept)
