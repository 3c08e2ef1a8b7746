"""What the games' enumerations share."""

from enum import IntEnum


class Direction(IntEnum):
    """The base of each game's directions. One code means a different way in each game."""
