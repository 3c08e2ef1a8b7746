"""What a game and a batch share: each wraps one object of the Rust core."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

from .._sealed import Sealed
from .spec import Spec

if TYPE_CHECKING:
    from typing_extensions import Self


class AnyCore(Protocol):
    def shape(self) -> tuple[int, int]: ...
    def to_bytes(self) -> bytes: ...
    def copy(self) -> Self: ...


Core = TypeVar("Core", bound=AnyCore)


class Wrapper(Sealed, Generic[Core]):
    _spec: ClassVar[Spec]
    _core_type: ClassVar[Any]
    _core: Core

    def _hold(self, core: Core) -> None:
        self._core = core

    @classmethod
    def _wrap(cls, core: Core) -> Self:
        wrapper = object.__new__(cls)
        wrapper._hold(core)
        return wrapper

    def copy(self) -> Self:
        """A copy that changes apart from this one."""
        return self._wrap(self._core.copy())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def _fields(self) -> bytes:
        return self._core.to_bytes()

    @classmethod
    def _from_fields(cls, fields: bytes) -> Self:
        return cls._wrap(cls._core_type.from_bytes(fields))
