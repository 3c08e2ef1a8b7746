"""Reads a `.npz` file that may be damaged. `numpy.load` would take any memory that it claims."""

import math
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.lib import format as npy

from .._native import BoardError, show
from .arrays import Array

# The most that a member can grow when it is unpacked, for the two methods that numpy writes.
_MOST_GROWTH = {zipfile.ZIP_STORED: 1, zipfile.ZIP_DEFLATED: 1032}


class Header(NamedTuple):
    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    @property
    def size(self) -> int:
        """The bytes of its array."""
        return math.prod(self.shape) * self.dtype.itemsize


class Archive:
    """Any damage is a `BoardError`."""

    def __init__(self, file: BinaryIO) -> None:
        self._file_size = os.fstat(file.fileno()).st_size
        with _damage_in("the file"):
            self._zip = zipfile.ZipFile(file)

    def header(self, name: str) -> Header:
        """Fails unless the file has room for such an array."""
        try:
            entry = self._zip.getinfo(f"{name}.npy")
        except KeyError:
            raise BoardError(f"it has no array {name}") from None
        if entry.compress_type not in _MOST_GROWTH:
            raise BoardError(f"{name} is packed in a way that numpy does not write")
        with _damage_in(name), self._zip.open(entry) as member:
            # Later versions are for arrays with named fields, and their header has no bound.
            if npy.read_magic(member) != (1, 0):
                raise ValueError("its header is not that of a plain array")
            shape, _, dtype = npy.read_array_header_1_0(member)
            held = entry.file_size - member.tell()
        header = Header(shape, dtype)
        room = min(entry.compress_size, self._file_size) * _MOST_GROWTH[entry.compress_type]
        if header.size != held or held > room:
            raise BoardError(f"{name} is damaged: it does not hold its shape of {show(shape)}")
        return header

    def read(self, name: str) -> Array:
        """Call `header` first. This reads the member to its end, which tests its checksum."""
        with _damage_in(name), self._zip.open(f"{name}.npy") as member:
            return npy.read_array(member, allow_pickle=False)


@contextmanager
def _damage_in(part: str) -> Iterator[None]:
    """zipfile, zlib and numpy's parser raise a dozen kinds of error between them."""
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:
        raise BoardError(f"{part} is damaged, or of another kind: {show(error)}") from None
