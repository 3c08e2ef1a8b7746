"""A saved batch: a `.npz` file that plain `numpy.load` reads without pickles.

It holds `format` and `version`, each rule, the arrays of the present positions under the
constructor's names, and those of the starts after `initial_`.

Users keep these files. A change of layout takes a new version, and every older one must still open.
"""

import io
import os
import re
import zipfile
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from .._native import BoardError, show
from . import outputs
from .archive import Archive
from .arrays import Array
from .saving import FilePath
from .words import spelled_out

VERSION = 1
_INITIAL = "initial_"
_FORMAT = "gridgames {} batch"
# Room for the format's name, or for any rule.
_MAX_SMALL_BYTES = 256


def save(batch: Any, path: FilePath, extra: Mapping[str, Any]) -> None:
    # Another thread may move the batch itself meanwhile.
    present = batch.copy()
    start = present.copy()
    start.reset()
    arrays = {"format": _FORMAT.format(batch._spec.name), "version": VERSION}
    arrays |= present._rules() | present._positions() | present._history()
    arrays |= {_INITIAL + name: array for name, array in start._positions().items()}
    for name, value in extra.items():
        if name in arrays:
            raise ValueError(f"the file has its own array {name}; give yours another name")
        arrays[name] = _users_array(name, value)
    outputs.save(path, outputs.ARRAYS, _zipped(arrays))


def _users_array(name: str, value: Any) -> Array:
    if not re.fullmatch(r"[\w -]{1,200}", name):
        raise ValueError(f"an array is named {show(name)}; use letters, digits, spaces, _ and -")
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must be an array, but its rows differ in length") from None
    if array.dtype.hasobject or np.ma.is_masked(value):
        raise ValueError(f"{name} holds objects or masked values; it must be a plain array")
    return array


class _Parts(io.RawIOBase):
    """A stream that keeps what is written to it in a list."""

    def __init__(self) -> None:
        self.written: list[bytes] = []

    def write(self, data: Any) -> int:
        self.written.append(bytes(data))
        return len(self.written[-1])


def _zipped(arrays: Mapping[str, Any]) -> Iterator[bytes]:
    """An array at a time. `numpy.savez` would need all of the file in memory here."""
    parts = _Parts()
    with zipfile.ZipFile(parts, "w") as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
            yield from parts.written
            parts.written.clear()
    yield from parts.written


def load(kind: Any, path: FilePath) -> Any:
    """The core of a batch of this `kind`."""
    with open(os.fspath(path), "rb") as file:
        try:
            return _read(kind, Archive(file))
        except BoardError as error:
            name = spelled_out(os.fspath(path))
            raise BoardError(f"{name} cannot be loaded as a {kind.__name__}: {error}") from None


def _read(kind: Any, archive: Archive) -> Any:
    found = _small(archive, "format")
    if found != _FORMAT.format(kind._spec.name):
        raise BoardError(f"its format is {show(found)}")
    if (version := _small(archive, "version")) != VERSION:
        raise BoardError(
            f"it has format version {show(version)}, but this gridgames reads up to {VERSION}, "
            "so it is damaged, or from a later release"
        )
    rules = {rule.name: _small(archive, rule.name) for rule in kind._spec.rules}
    _check_sizes(kind, archive, rules)
    present = kind(**{name: archive.read(name) for name in kind._AXES}, **rules)
    starts = {name: archive.read(_INITIAL + name) for name in kind._AXES}
    try:
        start = kind(**starts, **rules)
    except BoardError as error:
        raise BoardError(f"among its starts, {error}") from None
    return start._moved_to(present, **{name: archive.read(name) for name in kind._HISTORY_AXES})


def _small(archive: Archive, name: str) -> Any:
    """A word, a number or a pair, as plain Python."""
    header = archive.header(name)
    is_plain = header.shape in ((), (2,)) and header.dtype.kind in "biufU"
    if not is_plain or header.size > _MAX_SMALL_BYTES:
        raise BoardError(f"{name} must be one short word, one number or a pair")
    return archive.read(name).tolist()


def _check_sizes(kind: Any, archive: Archive, rules: dict[str, Any]) -> None:
    """Fails unless all the arrays fit one legal batch. It reads only their headers."""
    initial = {_INITIAL + name: axes for name, axes in kind._AXES.items()}
    sizes = {"2": 2, "3": 3}
    for name, each in (kind._AXES | initial | kind._HISTORY_AXES).items():
        header, axes = archive.header(name), ("boards", *each)
        if header.dtype.kind not in "biuf":
            raise BoardError(f"{name} holds values of type {header.dtype}; they must be numbers")
        sizes = dict(zip(axes, header.shape, strict=False)) | sizes
        if "cols" in sizes:
            sizes["cells"] = sizes["rows"] * sizes["cols"]
        if header.shape != tuple(map(sizes.get, axes)):
            wanted = ", ".join(str(sizes.get(axis, axis)) for axis in axes)
            raise BoardError(f"{name} has shape {show(header.shape)}; it must be ({wanted})")
    try:
        shapes = {name: (0, *map(sizes.__getitem__, each)) for name, each in kind._AXES.items()}
        kind(**{name: np.zeros(shape, np.int8) for name, shape in shapes.items()}, **rules)
    except (TypeError, ValueError) as error:
        raise BoardError(str(error)) from None
