"""Holds back Ctrl-C and the like, until `check` has ended its programs and removed its files.

A signal is only noted when it comes. Each wait then looks for it, so that none can cut short the
start of a program or the tidying up.
"""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from . import windows

_NAMES = "SIGINT", "SIGBREAK", "SIGHUP", "SIGQUIT", "SIGTERM"
_caught: list[int] = []


def stop_if_interrupted() -> None:
    if _caught and _is_main_thread():
        raise KeyboardInterrupt


@contextmanager
def signals_held_back() -> Iterator[None]:
    """The first signal gets its usual effect after the block."""
    if not _is_main_thread():
        yield
        return
    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    usual = {number: signal.getsignal(number) for number in numbers}
    usual = {number: it for number, it in usual.items() if it not in (signal.SIG_IGN, None)}
    _caught.clear()
    try:
        for number in usual:
            signal.signal(number, lambda number, frame: _caught.append(number))
        if sys.platform == "win32":
            closing = windows.console_kept_open(lambda: _caught.append(signal.SIGBREAK))
        else:
            closing = nullcontext()
        with closing:
            yield
    finally:
        # Ctrl-C is given back last, as another press would end this loop.
        for number in reversed(usual):
            signal.signal(number, usual[number])
        if _caught:
            first = _caught[0]
            _caught.clear()
            signal.raise_signal(first)


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
