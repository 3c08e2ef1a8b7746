"""What a program prints."""

import threading
from collections.abc import Callable
from io import RawIOBase

from ..._native import decoded
from .attempt import MAX_KEPT

# A process that has left its group outlives the run, and may hold the pipes open for ever.
_SECONDS_TO_DRAIN = 0.2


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
        return decoded(bytes(self._kept))
