"""Lets pandas and `dataclasses.asdict` see the fields of a class of the core."""

from dataclasses import dataclass


def name_fields(kind: type, **types: object) -> None:
    """The class gains no method. A real dataclass for each move would make a step much slower."""
    kind.__annotations__ = types
    dataclass(init=False, repr=False, eq=False, match_args=False)(kind)
