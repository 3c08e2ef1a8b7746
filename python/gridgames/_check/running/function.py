"""Calls a Python function on one input.

The call has a thread of its own, so that the caller can give up on it. It is then stopped by an
exception, which reaches it as soon as it runs Python code again.
"""

import ctypes
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass

from .attempt import MAX_KEPT, Attempt, Verdict, ends_in_time
from .solution import Solution

_SECONDS_TO_STOP = 0.1


@dataclass(frozen=True)
class Function(Solution):
    function: Callable[[str], object]

    def run(self, text: str, over: threading.Event) -> Attempt:
        attempts: list[Attempt] = []

        def call() -> None:
            attempts.append(self._attempt(text))
            over.set()

        worker = threading.Thread(target=call, daemon=True)
        worker.start()
        if ends_in_time(over, self.timeout) and attempts:
            return attempts[0]
        _stop(worker)
        return Attempt.timed_out(self.timeout)

    def _attempt(self, text: str) -> Attempt:
        try:
            output = _as_output(self.function(text))
            return Attempt.ended(output[-MAX_KEPT:], "", self.last_line, cut=len(output) > MAX_KEPT)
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
