"""Signals that would end `check` before it has ended its programs."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def tidy_on_signals() -> Iterator[None]:
    """A signal that would end this process at once now does so after the block has tidied up.

    Solutions have process groups of their own, so a closed terminal does not end them.
    """
    names = ("SIGHUP", "SIGQUIT", "SIGTERM")
    known = [getattr(signal, name) for name in names if hasattr(signal, name)]
    is_main = threading.current_thread() is threading.main_thread()
    deadly = [number for number in known if is_main and signal.getsignal(number) == signal.SIG_DFL]
    caught: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        caught.append(number)
        if len(caught) == 1:
            raise KeyboardInterrupt

    try:
        for number in deadly:
            signal.signal(number, interrupt)
        yield
    finally:
        for number in deadly:
            signal.signal(number, signal.SIG_DFL)
        if caught:
            signal.raise_signal(caught[0])
