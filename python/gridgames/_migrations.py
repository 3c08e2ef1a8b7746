"""Brings the fields in an older pickle to the present version. `name` is their class's."""

import math
from typing import Any

_CHANCES = 65_536


def _from_version_1(name: str, fields: Any) -> Any:
    """Version 1 named a game by a word, where version 2 names a class, and kept no boards."""
    prefix = {"stack": "Stack", "stack-bottom-only": "Stack", "shark": "Shark"}
    if name == "Summary":
        (game, *plan), *tally = fields
        return (f"{prefix[game]}Batch", *plan, None), *tally, b""
    if name == "Report":
        *head, problem, board = fields
        return *head, (f"{prefix[problem]}Game", problem) if problem else None, board
    return fields


def _from_version_2(name: str, fields: Any) -> Any:
    """A report had no findings about its mistakes, its set-up or its output."""
    return (*fields, None, "", ()) if name == "Report" else fields


def _from_version_3(name: str, fields: Any) -> Any:
    """A state had no rules, arrays of bytes had no sign, and a colour's share could be tiny."""
    if name == "StackState":
        return *fields, 4, False
    if name == "SharkState":
        _, _, shark, _, _, targets = fields
        return *fields, (0, 0) if shark else targets[0]
    if name == "Report":
        return *fields, False
    if name in ("SharkBatchState", "SharkBatchResult"):
        return [(dtype.replace("u1", "i1"), shape, data) for dtype, shape, data in fields]
    if name == "Summary":
        (*head, options, keep), *tally = fields
        return (*head, with_played_shares(options), keep), *tally
    return fields


def with_played_shares(options: dict[str, Any]) -> dict[str, Any]:
    """A share that rounds to 0 is now refused. These options give the boards that it gave."""

    def draws(share: float) -> int:
        return min(math.floor(share * _CHANCES + 0.5), _CHANCES)

    red, blue = options.get("red", 0), options.get("blue", 0)
    both = draws(red + blue)
    if blue and not draws(blue):
        blue = 0.0
    if red and not (draws(red) and both > draws(blue) and draws(red + blue) == both):
        red = (both - draws(blue)) / _CHANCES
    return options | {"red": red, "blue": blue} if "red" in options else options


MIGRATIONS = [_from_version_1, _from_version_2, _from_version_3]
"""Each leads to the next version, starting from version 1."""
