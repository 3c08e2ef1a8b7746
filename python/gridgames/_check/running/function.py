"""Calls a Python function on one input.

The call has a thread of its own, so that the caller can give up on it. It is then stopped by an
exception, which reaches it as soon as it runs Python code again.
"""

import ctypes
import inspect
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..._base.words import spelled_out
from . import loops
from .attempt import MAX_KEPT, Attempt, Line, Verdict, ends_in_time
from .output import Printed
from .own_code import is_ours, is_users, line_of
from .sampling import sample
from .solution import WATCHED_SHARE, Solution, Watch
from .streams import Streams, Variable, find_variables, standing_in
from .tracebacks import to_blame
from .watching.watcher import Watcher

_SECONDS_TO_STOP = 0.1


@dataclass(frozen=True)
class Function(Solution):
    function: Callable[..., object]
    takes_text: bool = True
    """Whether it gets the text as its argument. It can always read it from standard input."""
    last_printed_line: bool = True
    """As `last_line`, for a call that prints its answer."""
    around_call: Callable[[], AbstractContextManager[object]] = nullcontext
    """Entered in the function's thread, just for the call."""

    def run(self, text: str, over: threading.Event) -> Attempt:
        return self._run(text, over, Streams(text))

    def printed(self, text: str, seconds: float) -> Printed:
        streams = Streams(text)
        attempt = replace(self, timeout=seconds)._run(text, threading.Event(), streams)
        return Printed.of(attempt, streams.output, streams.errors)

    def watched(self, text: str, seconds: float) -> Watch | None:
        watcher = Watcher(is_users, WATCHED_SHARE * seconds, stop=sys.exit)
        function = replace(self, timeout=seconds, around_call=watcher.in_this_thread)
        result = function.run_once(text).result
        return None if result is Verdict.TIMEOUT else Watch(watcher.result(), result, line_of)

    def find_loop(self, text: str, wait: float, seconds: float) -> list[Line]:
        if seconds < wait + loops.SECONDS_TO_SAMPLE + _SECONDS_TO_STOP:
            return []
        over = threading.Event()
        with self._started(text, over, Streams(text), []) as worker:
            if ends_in_time(over, wait):
                return []
            seen = sample(worker, lambda code: is_users(code.co_filename), loops.SECONDS_TO_SAMPLE)
        return [line_of(seen[0][0], line) for line in loops.loop_lines([[it] for _, it in seen])]

    @cached_property
    def _variables(self) -> list[Variable]:
        return find_variables(self.function)

    def _run(self, text: str, over: threading.Event, streams: Streams) -> Attempt:
        attempts: list[Attempt] = []
        with self._started(text, over, streams, attempts) as worker:
            if ends_in_time(over, self.timeout) and attempts:
                worker.join()
                return attempts[0]
        return Attempt.timed_out(self.timeout, streams.output.text(), streams.errors.text())

    @contextmanager
    def _started(
        self, text: str, over: threading.Event, streams: Streams, attempts: list[Attempt]
    ) -> Iterator[threading.Thread]:
        """At its end the call adds to `attempts` and sets `over`. Leaving the block stops it."""

        def call() -> None:
            attempts.append(self._attempt(text, streams))
            over.set()

        worker = threading.Thread(target=call, daemon=True)
        with standing_in(self._variables, worker):
            worker.start()
            try:
                yield worker
            finally:
                _stop(worker)

    def _attempt(self, text: str, streams: Streams) -> Attempt:
        returned = None
        try:
            with streams.in_this_thread():
                returned = _as_output(self._call(text))
        except BaseException as error:
            if not (isinstance(error, SystemExit) and error.code in (None, 0)):
                return _crashed(error, streams)
        output, errors = streams.output.text(), streams.errors.text()
        if returned is None:
            return Attempt.ended(output, errors, self.last_printed_line, streams.output.overflowed)
        prints, is_cut = (output + errors)[-MAX_KEPT:], len(returned) > MAX_KEPT
        attempt = Attempt.ended(returned[-MAX_KEPT:], prints, self.last_line, is_cut)
        return replace(attempt, is_returned=True)

    def _call(self, text: str) -> object:
        with self.around_call():
            return self.function(text) if self.takes_text else self.function()


def takes_text(function: Callable[..., object]) -> bool:
    """Whether it is called with one argument, or with none. `TypeError` if neither will do."""
    # A decorator may change the parameters, or pass on whatever it gets.
    outer, inner = _signature(function, False), _signature(function, True)
    signature = outer or inner
    if signature is None:
        return True
    if _takes(signature, 1):
        return not (inner and _takes(signature, 0) and _takes(inner, 0) and not _takes(inner, 1))
    if _takes(signature, 0):
        return False
    name = getattr(function, "__name__", "solver")
    raise TypeError(
        spelled_out(f"{name}({', '.join(signature.parameters)}) cannot be called with a board. ")
        + "Give it one parameter, for the board's text, or none, and read the board with input()"
    )


def _signature(function: Callable[..., object], follow_wrapped: bool) -> inspect.Signature | None:
    try:
        return inspect.signature(function, follow_wrapped=follow_wrapped)
    except (TypeError, ValueError):
        return None


def _takes(signature: inspect.Signature, count: int) -> bool:
    try:
        signature.bind(*range(count))
    except TypeError:
        return False
    return True


def _as_output(value: object) -> str | None:
    """What a program would print in place of returning `value`."""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    return None if value is None else str(value)


def _crashed(error: BaseException, streams: Streams) -> Attempt:
    told = traceback.TracebackException.from_exception(error)
    _drop_our_frames(told)
    errors = streams.errors.text() + "".join(told.format())
    # A `SyntaxError` starts with indented lines, which show its text.
    words = next(line for line in told.format_exception_only() if not line.startswith(" "))
    calls = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [(code, line) for code, line in reversed(calls) if line and is_users(code.co_filename)]
    line = line_of(*to_blame(own, words), words) if own else None
    cause = f"raised {type(error).__name__}"
    return Attempt(streams.output.text(), errors[-MAX_KEPT:], Verdict.CRASH, cause, line=line)


def _drop_our_frames(told: traceback.TracebackException) -> None:
    chain: list[Any] = [told]
    for error in chain:
        error.stack[:] = [frame for frame in error.stack if not is_ours(frame.filename)]
        chain += filter(None, (error.__cause__, error.__context__))


def _stop(worker: threading.Thread) -> None:
    """`SystemExit` passes through `except Exception`, and ends a thread without a message."""
    if worker.is_alive():
        thread = ctypes.c_ulong(worker.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(SystemExit))
        worker.join(_SECONDS_TO_STOP)
