"""The enumerations. Pickles name them as `gridgames.X`, which outlasts any move of this file."""

from enum import Enum, IntEnum

from .._base.types import Direction


class Color(IntEnum):
    """A cell of the stack game, with the judge's codes."""

    __module__ = "gridgames"

    WHITE = 0
    RED = 1
    BLUE = 2


class StackDirection(Direction):
    """Where a piece of the stack game faces, with the judge's codes."""

    __module__ = "gridgames"

    RIGHT = 1
    LEFT = 2
    UP = 3
    DOWN = 4


class Outcome(Enum):
    """How a stack game ends: it finishes, has not by `max_turns`, or is proved endless."""

    __module__ = "gridgames"

    FINISHED = "finished"
    UNFINISHED = "unfinished"
    NEVER = "never"
