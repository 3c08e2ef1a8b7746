"""Calls a Python function on one board.

The call has a thread of its own, so that the caller can give up on it. It is then stopped by an
exception, which reaches it as soon as it runs Python code again.
"""

import ctypes
import threading
import traceback
from collections.abc import Callable

from .attempt import MAX_KEPT, Attempt, Verdict, ends_in_time

_SECONDS_TO_STOP = 0.1


def call_function(
    function: Callable[[str], object],
    timeout: float,
    text: str,
    over: threading.Event,
    last_line: bool = False,
) -> Attempt:
    attempts: list[Attempt] = []

    def call() -> None:
        attempts.append(_attempt(function, text, last_line))
        over.set()

    worker = threading.Thread(target=call, daemon=True)
    worker.start()
    if ends_in_time(over, timeout) and attempts:
        return attempts[0]
    _stop(worker)
    return Attempt.timed_out(timeout)


def _attempt(function: Callable[[str], object], text: str, last_line: bool) -> Attempt:
    try:
        output = _as_output(function(text))
        return Attempt.ended(output[-MAX_KEPT:], "", last_line, cut=len(output) > MAX_KEPT)
    except BaseException as error:
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        told = "".join(traceback.format_exception(type(error), error, own_frames))
        return Attempt("", told[-MAX_KEPT:], Verdict.CRASH, f"raised {type(error).__name__}")


def _as_output(value: object) -> str:
    """What a program would print in place of returning `value`."""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    return "" if value is None else str(value)


def _stop(worker: threading.Thread) -> None:
    """`SystemExit` passes through `except Exception`, and ends a thread without a message."""
    if worker.is_alive():
        thread = ctypes.c_ulong(worker.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(SystemExit))
        worker.join(_SECONDS_TO_STOP)
