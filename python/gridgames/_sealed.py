"""Pickles with a version and a checksum.

A public object pickles as a call of `unseal` on one string of bytes: a version byte, a CRC-32, and
a pickle of its public class name and its fields. A user's subclass and attributes go beside it.

Stored pickles name this module and that function, so neither may be renamed. A change to any
class's fields takes a new version: add a migration in `_migrations.py`.
"""

import copyreg
import dataclasses
import pickle
import sys
import zlib
from functools import cached_property
from types import MemberDescriptorType
from typing import Any, ClassVar, TypeVar

from ._native import BoardError, SharkMove, StackMove, StackMoves, Swim

T = TypeVar("T")
VERSION = 4


def seal(value: Any) -> tuple[Any, ...]:
    kind = type(value)
    ours = next(name for name in map(name_of, kind.__mro__) if isinstance(name, str))
    body = pickle.dumps((ours, value._to_fields()), protocol=4)
    sealed = bytes([VERSION]) + _checksum(body, VERSION) + body
    # The caller's pickler may know how to store a class that ours does not.
    return unseal, (sealed,) if name_of(kind) == ours else (sealed, kind)


def unseal(sealed: bytes, subclass: Any = None) -> Any:
    version, body = int.from_bytes(sealed[:1], "little"), memoryview(sealed)[5:]
    if not 1 <= version <= VERSION:
        raise BoardError(
            f"the pickle has format version {version}, but this gridgames reads up to {VERSION}: "
            "it is damaged, or from a later release"
        )
    if sealed[1:5] != _checksum(body, version) or not body:
        raise BoardError("the pickle is damaged: its checksum does not match")
    name, fields = pickle.loads(body)
    if version < VERSION:
        from ._migrations import MIGRATIONS

        for migrate in MIGRATIONS[version - 1 :]:
            fields = migrate(class_named(name).__name__, fields)
    return (subclass or class_named(name))._from_fields(fields)


def name_of(kind: type) -> str | type:
    """One of our classes is stored by its public name, so that its file can move."""
    return kind.__name__ if kind.__module__.partition(".")[0] == "gridgames" else kind


def class_named(name: str | type) -> Any:
    return getattr(sys.modules["gridgames"], name) if isinstance(name, str) else name


def _checksum(body: bytes | memoryview, version: int) -> bytes:
    """It starts from the version, so that damage cannot turn one version into another."""
    return zlib.crc32(body, version - 1).to_bytes(4, "little")


class Sealed:
    """A public class that pickles through `seal`. A dataclass needs to add nothing."""

    __slots__ = ()
    _own: ClassVar[tuple[str, ...]] = ()
    """The attributes that `_from_fields` makes, besides a dataclass's fields."""

    def __reduce__(self) -> tuple[Any, ...]:
        added = self._added()
        return (*seal(self), added) if added else seal(self)

    def __setstate__(self, added: dict[str, Any]) -> None:
        for name, value in added.items():
            object.__setattr__(self, name, value)

    def _added(self) -> dict[str, Any]:
        """The attributes that a user or a subclass has given it."""
        kind = type(self)
        names = [it for it in getattr(self, "__dict__", ()) if it not in self._own]
        if not isinstance(name_of(kind), str):
            names += (it for it in dir(kind) if type(getattr(kind, it, 0)) is MemberDescriptorType)
        return {
            name: getattr(self, name)
            for name in names
            if name not in getattr(kind, "__dataclass_fields__", ())
            and not isinstance(getattr(kind, name, None), cached_property)
            and hasattr(self, name)
        }

    def _to_fields(self: Any) -> Any:
        """Not named `_fields`: `help` takes that for a named tuple, and shows all private names."""
        return tuple(getattr(self, field.name) for field in dataclasses.fields(self))

    @classmethod
    def _from_fields(cls: type[T], fields: Any) -> T:
        return cls(*fields)


for _kind in (StackMove, StackMoves, SharkMove, Swim):
    copyreg.pickle(_kind, seal)
