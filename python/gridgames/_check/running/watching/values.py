"""Plain copies of a program's values, and a quick test of whether one has changed since."""

import copy
import enum
from array import array
from collections import deque
from collections.abc import Iterator
from types import FunctionType, MethodType, ModuleType
from typing import Any

# A number or a text, a tuple for any sequence or object, and a list of pairs for a dict.
Plain = int | str | tuple["Plain", ...] | list[tuple["Plain", "Plain"]]

HOLD_NO_POSITION = frozenset({int, bool, float, type(None), FunctionType, MethodType, ModuleType})

_CHANGEABLE = list, dict, deque, set, bytearray, array
_SEQUENCES = list, tuple, deque, set, frozenset, bytes, bytearray, array
_UNKNOWN = -1
# The largest board of the judge, with an object in each cell, has fewer.
_MOST_PARTS = 2000
_MOST_LEVELS = 6
_LONGEST_TEXT = 200
# A position has at least 4 pieces or rows.
_FEWEST_ENTRIES = 4
_MOST_FIELDS = 30


class _TooLargeError(Exception):
    pass


class Snapshot:
    """What one value held at one moment."""

    def __init__(self, value: object) -> None:
        self.value = value
        self._containers: list[object] = []
        self._copies: list[object] = []
        self._has_hidden_parts = False
        self.parts: dict[str, Plain] = {}
        """By what follows the variable's name, such as `.grid`, or nothing."""
        for suffix, part in self._split("", value, 2):
            self._room, kept = _MOST_PARTS, len(self._containers)
            try:
                plain = self._plain(part, _MOST_LEVELS, ())
            except _TooLargeError:
                del self._containers[kept:], self._copies[kept:]
                continue
            # A dict of stacks may have one entry.
            if isinstance(plain, list) or (
                not isinstance(plain, int) and len(plain) >= _FEWEST_ENTRIES
            ):
                self.parts[suffix] = plain

    def is_current(self) -> bool:
        # The copies are shallow, so this compares little but addresses.
        return not self._has_hidden_parts and self._containers == self._copies

    def _split(self, suffix: str, value: Any, levels: int) -> Iterator[tuple[str, object]]:
        """An object, or a record such as `(grid, fish, score)`, holds several variables."""
        fields: dict[str, object] = {}
        if isinstance(value, dict) and len(value) <= _MOST_FIELDS:
            # Single letters are more likely the names of pieces.
            names = [key for key in value if isinstance(key, str) and key.isidentifier()]
            if len(names) == len(value) and any(len(name) > 1 for name in names):
                fields = {f"[{key!r}]": part for key, part in self._noted(value).items()}
        elif isinstance(value, (tuple, list)):
            if _is_record(value):
                fields = {f"[{at}]": part for at, part in enumerate(self._noted(value))}
        else:
            fields = {f".{name}": part for name, part in self._attributes(value).items()}
        if not (fields and levels):
            yield suffix, value
            return
        for name, part in fields.items():
            if type(part) not in HOLD_NO_POSITION:
                yield from self._split(suffix + name, part, levels - 1)

    def _plain(self, value: Any, levels: int, owners: tuple[type, ...]) -> Plain:
        self._room -= 1
        if self._room < 0:
            raise _TooLargeError
        if type(value) is int:
            return value
        if isinstance(value, enum.Enum):
            return self._plain(value.value, levels, owners)
        if isinstance(value, int):
            return int(value)
        if isinstance(value, str):
            return value[:_LONGEST_TEXT]
        # A link to another object of its kind, or back to its owner, would never end.
        if not levels or type(value) in HOLD_NO_POSITION or type(value) in owners:
            return _UNKNOWN
        if isinstance(value, _SEQUENCES):
            return tuple([self._plain(part, levels - 1, owners) for part in self._noted(value)])
        if isinstance(value, dict):
            return [
                (self._plain(key, levels - 1, owners), self._plain(part, levels - 1, owners))
                for key, part in self._noted(value).items()
            ]
        if isinstance(value, complex):
            return round(value.real), round(value.imag)
        if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
            self._has_hidden_parts = True
            return self._plain(value.tolist(), levels, owners)
        owners = *owners, type(value)
        fields = self._attributes(value).values()
        return tuple([self._plain(part, levels - 1, owners) for part in fields]) or _UNKNOWN

    def _attributes(self, value: object) -> dict[str, object]:
        if isinstance(value, (type, enum.Enum, *_SEQUENCES, dict)):
            return {}
        if slots := getattr(type(value), "__slots__", ()):
            self._has_hidden_parts = True
            return {name: getattr(value, name, None) for name in slots}
        fields: dict[str, object] = self._noted(getattr(value, "__dict__", {}))
        return fields

    def _noted(self, container: Any) -> Any:
        if isinstance(container, _CHANGEABLE):
            self._containers.append(container)
            self._copies.append(container[:] if type(container) is list else copy.copy(container))
        return container


def _is_record(parts: tuple[object, ...] | list[object]) -> bool:
    """Whether it holds a grid or a list, and is not itself one."""
    if len(parts) > _MOST_FIELDS:
        return False
    sizes = [len(part) if isinstance(part, (*_SEQUENCES, dict)) else 0 for part in parts]
    is_alike = len(parts) >= _FEWEST_ENTRIES and len({type(part) for part in parts[1:]}) == 1
    has_a_table = any(size >= _FEWEST_ENTRIES for size in sizes)
    return (
        has_a_table
        and not is_alike
        and (isinstance(parts, tuple) or len(parts) < _FEWEST_ENTRIES or max(sizes) > 8)
    )
