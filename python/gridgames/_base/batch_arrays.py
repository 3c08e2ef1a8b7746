"""The base of the results that hold a row for each board of a batch."""

import dataclasses
from typing import Any

from .._sealed import Sealed


class BatchArrays(Sealed):
    """A frozen dataclass of read-only arrays, one row for each board."""

    def __post_init__(self) -> None:
        for array in self._arrays():
            array.flags.writeable = False

    def __eq__(self, other: object) -> bool:
        from numpy import array_equal

        if not isinstance(other, type(self)):
            return NotImplemented
        return all(map(array_equal, self._arrays(), other._arrays()))

    def __repr__(self: Any) -> str:
        names = ", ".join(field.name for field in dataclasses.fields(self))
        done = f", {self.done.sum():,} done" if hasattr(self, "done") else ""
        return f"<{type(self).__name__} of {len(self._arrays()[0]):,} boards{done}: {names}>"

    def _arrays(self) -> Any:
        return super()._to_fields()

    def _to_fields(self) -> Any:
        """Plain bytes, since numpy's own pickles do not open in all of its releases."""
        return [(array.dtype.str, array.shape, array.tobytes()) for array in self._arrays()]

    @classmethod
    def _from_fields(cls, fields: Any) -> Any:
        from numpy import frombuffer

        return cls(*(frombuffer(data, dtype).reshape(shape) for dtype, shape, data in fields))
