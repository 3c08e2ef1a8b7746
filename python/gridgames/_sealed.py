"""Pickles with a version and a checksum.

A public object pickles as a call of `unseal` on one string of bytes: a version byte, a CRC-32, and
a pickle of its public class name and its fields. Stored pickles name this module and that function,
so neither may be renamed. A change to any class's fields takes a new version and a migration here.
"""

import copyreg
import dataclasses
import importlib
import pickle
import zlib
from collections.abc import Callable
from typing import Any, TypeVar

from ._native import BoardError, SharkMove, StackMove, StackMoves, Swim

VERSION = 1

T = TypeVar("T")
Reduced = tuple[Callable[[bytes], Any], tuple[bytes]]


def seal(value: Any) -> Reduced:
    kind = type(value)
    ours = kind.__module__.partition(".")[0] == "gridgames"
    body = pickle.dumps((kind.__name__ if ours else kind, value._fields()), protocol=4)
    return unseal, (bytes([VERSION]) + _checksum(body) + body,)


def unseal(sealed: bytes) -> Any:
    body = memoryview(sealed)[5:]
    if sealed[1:5] != _checksum(body) or not body:
        raise BoardError("the pickle is damaged: its checksum does not match")
    if sealed[0] != VERSION:
        raise BoardError(
            f"the pickle has format version {sealed[0]}, but this gridgames reads {VERSION}: "
            "it is damaged, or from a later release"
        )
    kind, fields = pickle.loads(body)
    if isinstance(kind, str):
        kind = getattr(importlib.import_module("gridgames"), kind)
    return kind._from_fields(fields)


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body).to_bytes(4, "little")


class Sealed:
    """A public class that pickles through `seal`. A dataclass needs to add nothing."""

    __slots__ = ()

    def __reduce__(self) -> Reduced:
        return seal(self)

    def _fields(self: Any) -> Any:
        return tuple(getattr(self, field.name) for field in dataclasses.fields(self))

    @classmethod
    def _from_fields(cls: type[T], fields: Any) -> T:
        return cls(*fields)


for _kind in (StackMove, StackMoves, SharkMove, Swim):
    copyreg.pickle(_kind, seal)
