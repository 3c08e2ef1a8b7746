"""The types that the games share."""

from enum import IntEnum
from typing import SupportsIndex

Cell = tuple[int, int]
Whole = SupportsIndex | float
"""A whole number of any type, such as `1e6` or one of numpy's."""


class Direction(IntEnum):
    """The base of each game's directions. One code means a different way in each game."""
