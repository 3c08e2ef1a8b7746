"""Two grid puzzles of the Baekjoon judge, played exactly and fast.

`StackGame` (problem 17837) and `SharkGame` (19236) are one game each, with `step`, `state` and
`solve`. `StackBatch` and `SharkBatch` hold many boards, `sweep` summarises any number of seeded
ones, and `check` tests your own solution.

A cell is `(row, col)`, counted from 0. Pieces and fish count from 1.

All examples begin with `import gridgames as gg`.
"""

import sys as _sys

# `python -m gridgames` looks in the current folder first, where a student may have a queue.py.
# Only here is it early enough to change that: `__main__` runs after the imports below.
if (
    _sys.argv[:1] == ["-m"]
    and _sys.orig_argv[-len(_sys.argv)] in ("gridgames", "-mgridgames")
    and not getattr(_sys.flags, "safe_path", _sys.flags.isolated)
):
    _sys.path.append(_sys.path.pop(0))

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from ._base.mistake import Mistake
from ._base.spec import mistakes
from ._native import (
    BoardError,
    MoveError,
    ParseError,
    SearchLimitError,
    SharkMove,
    StackMove,
    StackMoves,
    Swim,
    __version__,
)
from ._shark import spec as _shark_spec  # noqa: F401
from ._shark.batch import SharkBatch, SharkBatchResult, SharkBatchState
from ._shark.codes import SharkDirection
from ._shark.game import SharkGame
from ._shark.state import SharkResult, SharkState
from ._stack import spec as _stack_spec  # noqa: F401
from ._stack.batch import StackBatch, StackBatchState, StackTally
from ._stack.codes import Color, Outcome, StackDirection
from ._stack.game import StackGame
from ._stack.state import StackResult, StackState

# These load on first use, which keeps the start of a command quick.
_LAZY = {
    "Difference": "._check",
    "Replay": "._view.replay",
    "Report": "._check",
    "Summary": "._sweep",
    "Verdict": "._check",
    "check": "._check",
    "sweep": "._sweep",
}

if _TYPE_CHECKING:
    from ._check import Difference, Report, Verdict, check
    from ._sweep import Summary, sweep
    from ._view.replay import Replay
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import_module(_LAZY[name], __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})


__all__ = [
    "BoardError",
    "Color",
    "Difference",
    "Mistake",
    "MoveError",
    "Outcome",
    "ParseError",
    "Replay",
    "Report",
    "SearchLimitError",
    "SharkBatch",
    "SharkBatchResult",
    "SharkBatchState",
    "SharkDirection",
    "SharkGame",
    "SharkMove",
    "SharkResult",
    "SharkState",
    "StackBatch",
    "StackBatchState",
    "StackDirection",
    "StackGame",
    "StackMove",
    "StackMoves",
    "StackResult",
    "StackState",
    "StackTally",
    "Summary",
    "Swim",
    "Verdict",
    "__version__",
    "check",
    "mistakes",
    "sweep",
]
