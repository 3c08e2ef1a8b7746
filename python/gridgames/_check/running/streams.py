"""Gives the thread that calls a function its own standard streams, `input` and `exit`.

Python has one `sys.stdout` for all threads. While a call runs, it is a stand-in that leads the
calling thread to the call's own stream, and every other thread to the usual one.
"""

import builtins
import inspect
import io
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from operator import attrgetter
from types import BuiltinMethodType, MethodType, ModuleType
from typing import Any, NamedTuple

from .output import Kept
from .own_code import is_users

_NAMES = "stdin", "stdout", "stderr"


class Variable(NamedTuple):
    """A global variable that leads to a stream."""

    namespace: dict[str, Any]
    name: str
    own: str
    """What it is for a call, as an attribute of `Streams`, such as `stdin.buffer.readline`."""


class _Sink(io.RawIOBase):
    def __init__(self, kept: Kept, descriptor: int) -> None:
        self._kept, self._descriptor = kept, descriptor

    def writable(self) -> bool:
        return True

    def write(self, block: Any) -> int:
        self._kept.add(data := bytes(block))
        return len(data)

    def fileno(self) -> int:
        """A function may hand its stream to a program that it starts."""
        return self._descriptor


class Streams:
    """Those of one call."""

    exit = staticmethod(sys.exit)

    def __init__(self, text: str) -> None:
        self.output, self.errors = Kept(), Kept()
        self.stdin = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")
        self.stdout, self.stderr = _writer(self.output, 1), _writer(self.errors, 2)

    @staticmethod
    def input(prompt: object = "") -> str:
        """IPython's own `input` asks the user, whatever `sys.stdin` is."""
        print(prompt, end="")
        if not (line := sys.stdin.readline()):
            raise EOFError("EOF when reading a line")
        return line.removesuffix("\n")

    @contextmanager
    def in_this_thread(self) -> Iterator[None]:
        _of_thread.streams = self
        try:
            yield
        finally:
            # The function may have put a buffer of its own in front of ours.
            with suppress(Exception):
                sys.stdout.flush()


def _writer(kept: Kept, descriptor: int) -> io.TextIOWrapper:
    sink: Any = _Sink(kept, descriptor)
    return io.TextIOWrapper(sink, "utf-8", "backslashreplace", newline="\n", write_through=True)


class _StandIn:
    def __init__(self, usual: object, own: str) -> None:
        vars(self).update(_usual=usual, _own=own, _get_own=attrgetter(own))

    def _target(self) -> Any:
        streams = getattr(_of_thread, "streams", None)
        return self._get_own(streams) if streams else self._usual

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target(), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._target(), name, value)

    def __call__(self, *arguments: object, **options: object) -> Any:
        return self._target()(*arguments, **options)

    def __iter__(self) -> Any:
        return iter(self._target())

    def __next__(self) -> Any:
        return next(self._target())

    def __enter__(self) -> Any:
        return self._target().__enter__()

    def __exit__(self, *error: object) -> Any:
        return self._target().__exit__(*error)


_of_thread = threading.local()
_changing = threading.Lock()
_callers: set[threading.Thread] = set()
# Before Python 3.13, `print` in another thread crashes if `sys.stdout` is freed meanwhile.
_stand_ins: deque[_StandIn] = deque(maxlen=64)


@contextmanager
def standing_in(variables: list[Variable], caller: threading.Thread) -> Iterator[None]:
    """The stand-ins stay while a caller that could not be stopped may still print."""
    with _changing:
        _callers.add(caller)
        placed = [(it, _stand_in(it)) for it in variables if it.name in it.namespace]
        for variable, stand_in in placed:
            variable.namespace[variable.name] = stand_in
    try:
        yield
    finally:
        with _changing:
            if not caller.is_alive():
                _callers.discard(caller)
            _callers.difference_update([it for it in _callers if it.ident and not it.is_alive()])
            for variable, stand_in in placed:
                variable.namespace[variable.name] = stand_in if _callers else stand_in._usual


def _stand_in(variable: Variable) -> _StandIn:
    usual = _usual(variable.namespace[variable.name])
    for stand_in in _stand_ins:
        if stand_in._usual is usual and stand_in._own == variable.own:
            return stand_in
    _stand_ins.append(_StandIn(usual, variable.own))
    return _stand_ins[-1]


def _usual(value: object) -> object:
    return value._usual if type(value) is _StandIn else value


def find_variables(function: Callable[..., object]) -> list[Variable]:
    """Python's own, and the user's other names for them, as in `input = sys.stdin.readline`."""
    found = [Variable(vars(sys), name, name) for name in _NAMES]
    found.append(Variable(vars(builtins), "input", "input"))
    streams = {}
    for name in _NAMES:
        for stream in getattr(sys, f"__{name}__"), _usual(getattr(sys, name)):
            with suppress(ValueError):
                streams[id(getattr(stream, "buffer", None))] = f"{name}.buffer"
            streams[id(stream)] = name
    streams.pop(id(None), None)
    for namespace in _users_namespaces(function):
        for name, value in list(namespace.items()):
            if own := _own_name(name, value, streams):
                found.append(Variable(namespace, name, own))
    return found


def _own_name(name: str, value: object, streams: dict[int, str]) -> str | None:
    if type(value) is _StandIn:
        return str(value._own)
    # IPython's `exit` ends the notebook's kernel.
    if name in ("exit", "quit") and type(value).__module__.startswith("IPython."):
        return "exit"
    if type(value) is not BuiltinMethodType and type(value) is not MethodType:
        return streams.get(id(value))
    if value == _usual(builtins.input):
        return "input"
    stream = streams.get(id(value.__self__))
    return stream and f"{stream}.{value.__name__}"


def _users_namespaces(function: Callable[..., object]) -> list[dict[str, Any]]:
    # Asking a lazy module for anything would load it.
    modules = [vars(it) for it in list(sys.modules.values()) if type(it) is ModuleType]
    found = [it for it in modules if it.get("__file__") and is_users(str(it["__file__"]))]
    while isinstance(function, partial):
        function = function.func
    found += [vars(sys.modules["__main__"]), getattr(inspect.unwrap(function), "__globals__", {})]
    return list({id(namespace): namespace for namespace in found}.values())
