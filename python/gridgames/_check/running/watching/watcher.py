"""Follows a program line by line. Time is the number of lines and calls so far."""

import ast
import inspect
import linecache
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .values import HOLD_NO_POSITION, Plain, Snapshot

_MOST_TIME = 150_000
_MOST_CHANGES = 20_000

# A function's number, or 0 for the globals, and a name in it.
_Name = tuple[int, str]


class Watched(NamedTuple):
    variables: list[tuple[int, str, list[tuple[int, int, Plain | None]]]]
    """Each with its function's number, its name, and the time, line and value of each change."""
    sites: list[tuple[bool, list[list[int]]]]
    """For each loop or function: whether it is a loop, and for each run the times of its rounds."""
    end: int
    lines: list[tuple[CodeType, int]]
    """A change's line is a place in this list, from 1."""
    is_whole: bool
    """Whether the program ended before the watching did."""


class _Loop(NamedTuple):
    header: int
    body: int
    last: int


class _Call:
    def __init__(self, frame: FrameType, function: int) -> None:
        self.frame, self.function, self.line = frame, function, 0
        self.run: list[int] = []
        self.names: dict[str, Any] = {}
        self.loops: dict[_Loop, list[int]] = {}
        """The runs of the loops that it is in."""


class Watcher:
    def __init__(
        self, is_users: Callable[[str], bool], seconds: float, stop: Callable[[], object]
    ) -> None:
        """`stop` is called in the program's thread when it has run too long. It must end it."""
        self._is_users, self._stop, self._deadline = is_users, stop, time.monotonic() + seconds
        self._lock = threading.RLock()
        self._time = self._change_count = self._line = 0
        self._is_whole, self._is_raising = True, False
        self._calls: list[_Call] = []
        self._paused: dict[FrameType, _Call] = {}
        self._functions: dict[CodeType, int] = {}
        self._loops: dict[str, dict[int, _Loop]] = {}
        self._lines: dict[tuple[int, int], int] = {}
        self._runs: dict[tuple[int, _Loop | None], list[list[int]]] = {}
        self._globals: dict[str, dict[str, Any]] = {}
        self._snapshots: dict[_Name, Snapshot] = {}
        self._changes: dict[_Name, list[tuple[int, int, Plain | None]]] = {}

    @contextmanager
    def in_this_thread(self) -> Iterator[None]:
        earlier = sys.gettrace()
        sys.settrace(self.on_call)
        try:
            yield
        finally:
            sys.settrace(earlier)

    def result(self) -> Watched:
        with self._lock:
            for call in [*self._calls, *self._paused.values()]:
                self._leave(call)
            self._calls, self._paused = [], {}
            variables = [(*name, changes) for name, changes in self._changes.items()]
            sites = [(loop is not None, runs) for (_, loop), runs in self._runs.items()]
            codes = list(self._functions)
            lines = [(codes[function - 1], line) for function, line in self._lines]
            return Watched(variables, sites, self._time, lines, self._is_whole)

    def on_call(self, frame: FrameType, event: str, value: object) -> Any:
        code = frame.f_code
        # A comprehension or a lambda is a part of its line.
        is_named = code.co_name.isidentifier() or code.co_name == "<module>"
        if not (is_named and self._is_users(code.co_filename)):
            return None
        with self._lock:
            if code.co_filename not in self._loops:
                self._loops[code.co_filename] = _loops_in(code.co_filename)
            if code not in self._functions:
                self._functions[code] = len(self._functions) + 1
                self._globals.update(dict.fromkeys(code.co_names, frame.f_globals))
            call = self._paused.pop(frame, None) or _Call(frame, self._functions[code])
            self._calls.append(call)
            self._look(call)
            if not call.run:
                call.run.append(self._time)
                self._runs.setdefault((call.function, None), []).append(call.run)
        return lambda _frame, event, _value: self._on_event(call, event)

    def _on_event(self, call: _Call, event: str) -> None:
        with self._lock:
            # An error that ends the program passes through all its calls at one time.
            if event == "line" or not self._is_raising:
                self._look(call)
            if event == "line":
                self._is_raising = False
                self._pass(call, call.frame.f_lineno)
            elif event == "exception":
                self._is_raising = True
            else:
                self._calls.remove(call)
                if call.frame.f_code.co_flags & inspect.CO_GENERATOR:
                    self._paused[call.frame] = call
                else:
                    self._leave(call)
            if self._calls:
                place = self._calls[-1].function, self._calls[-1].line
                self._line = self._lines.setdefault(place, len(self._lines) + 1)
            is_long = self._time > _MOST_TIME or self._change_count > _MOST_CHANGES
            if is_long or time.monotonic() > self._deadline:
                self._give_up()

    def _give_up(self) -> None:
        self._is_whole = False
        self._stop()

    def _pass(self, call: _Call, line: int) -> None:
        """Notes the rounds that begin or end as the call goes on to this line."""
        for left in [it for it in call.loops if not it.header <= line <= it.last]:
            self._end_loop(call, left)
        loop = self._loops[call.frame.f_code.co_filename].get(line)
        # A header of several lines is passed more than once.
        if loop and not loop.header < call.line < loop.body:
            if loop not in call.loops:
                call.loops[loop] = []
                self._runs.setdefault((call.function, loop), []).append(call.loops[loop])
            call.loops[loop].append(self._time)
        call.line = line

    def _end_loop(self, call: _Call, loop: _Loop) -> None:
        run = call.loops.pop(loop)
        # A loop that ends at its header has the time of its end already.
        if call.line >= max(loop.body, loop.header + 1):
            run.append(self._time)

    def _leave(self, call: _Call) -> None:
        for loop in list(call.loops):
            self._end_loop(call, loop)
        call.run.append(self._time)

    def _look(self, call: _Call) -> None:
        self._time += 1
        try:
            self._note_changes(call)
        except Exception:
            # Comparing runs the program's own code. It must not catch the error and go on unseen.
            self._give_up()

    def _note_changes(self, call: _Call) -> None:
        if call.frame.f_code.co_flags & inspect.CO_OPTIMIZED:
            call.names = call.frame.f_locals
        known = {id(it.value): it for it in self._snapshots.values()}
        checked: dict[int, Snapshot] = {}
        now = {}
        for key, value in self._visible():
            if id(value) not in checked:
                snapshot = known.get(id(value))
                checked[id(value)] = (
                    snapshot if snapshot and snapshot.is_current() else Snapshot(value)
                )
            now[key] = checked[id(value)]
        if now != self._snapshots:
            for key in self._snapshots | now:
                self._note(key, self._snapshots.get(key), now.get(key))
            self._snapshots = now

    def _visible(self) -> Iterator[tuple[_Name, object]]:
        """The globals, and the variables of the latest call of each function."""
        for name, names in self._globals.items():
            if type(value := names.get(name)) not in HOLD_NO_POSITION:
                yield (0, name), value
        for function, names in {it.function: it.names for it in self._calls}.items():
            for name, value in names.items():
                if type(value) not in HOLD_NO_POSITION:
                    yield (function, name), value

    def _note(self, key: _Name, old: Snapshot | None, new: Snapshot | None) -> None:
        if old is new:
            return
        before, after = old.parts if old else {}, new.parts if new else {}
        for suffix in before | after:
            if before.get(suffix) != after.get(suffix):
                changes = self._changes.setdefault((key[0], key[1] + suffix), [])
                changes.append((self._time, self._line, after.get(suffix)))
                self._change_count += 1


def _loops_in(file: str) -> dict[int, _Loop]:
    """By the line of the header."""
    try:
        nodes = ast.walk(ast.parse("".join(linecache.getlines(file))))
    except (SyntaxError, ValueError):
        return {}
    return {
        it.lineno: _Loop(it.lineno, it.body[0].lineno, it.body[-1].end_lineno or it.lineno)
        for it in nodes
        if isinstance(it, (ast.For, ast.While))
    }
