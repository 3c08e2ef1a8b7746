"""The enumeration. Pickles name it as `gridgames.X`, which outlasts any move of this file."""

from .._base.types import Direction


class SharkDirection(Direction):
    """Where a fish or the shark faces, with the judge's codes, which run anticlockwise."""

    __module__ = "gridgames"

    UP = 1
    UP_LEFT = 2
    LEFT = 3
    DOWN_LEFT = 4
    DOWN = 5
    DOWN_RIGHT = 6
    RIGHT = 7
    UP_RIGHT = 8
