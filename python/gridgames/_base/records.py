"""What tools such as pandas and `help` see of a class's fields."""

import inspect
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")


def name_fields(kind: type, **types: object) -> None:
    """Lets pandas and `dataclasses.asdict` see the fields of a class of the core.

    The class gains no method. A real dataclass for each move would make a step much slower.
    """
    kind.__annotations__ = types
    dataclass(init=False, repr=False, eq=False, match_args=False)(kind)
    # Python 3.13 adds this one, which needs a constructor.
    if "__replace__" in vars(kind):
        delattr(kind, "__replace__")


def hide_private_fields(kind: type[T]) -> type[T]:
    """For a dataclass that only the package makes: `help` shows those fields as `**internal`."""
    constructor: Any = kind.__init__
    parameters = inspect.signature(constructor).parameters.values()
    public = [it for it in parameters if not it.name.startswith("_")]
    rest = inspect.Parameter("internal", inspect.Parameter.VAR_KEYWORD)
    constructor.__signature__ = inspect.Signature([*public, rest])
    return kind
