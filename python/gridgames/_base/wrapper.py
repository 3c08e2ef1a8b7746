"""What a game and a batch share: each wraps one object of the Rust core."""

from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

from .._sealed import Sealed
from .spec import Spec

if TYPE_CHECKING:
    from typing_extensions import Self


class AnyCore(Protocol):
    def shape(self) -> tuple[int, int]: ...
    def rules(self) -> dict[str, Any]: ...
    def rules_line(self) -> str: ...
    def to_bytes(self) -> bytes: ...
    def copy(self) -> Self: ...


Core = TypeVar("Core", bound=AnyCore)


class Wrapper(Sealed, Generic[Core]):
    _spec: ClassVar[Spec]
    _core_type: ClassVar[Any]
    _core: Core
    _own = ("_core", "_starts")

    def _hold(self, core: Core) -> None:
        self._core = core

    @classmethod
    def _wrap(cls, core: Core) -> Self:
        wrapper = object.__new__(cls)
        wrapper._hold(core)
        return wrapper

    def copy(self) -> Self:
        """A copy that changes apart from this one."""
        twin = self._wrap(self._core.copy())
        if added := self._added():
            Sealed.__setstate__(twin, added)
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.copy()
        Sealed.__setstate__(twin, deepcopy(self._added(), memo))
        return twin

    def _unusual_rules(self) -> str:
        """For the end of a repr."""
        return "".join(f", {rule}" for rule in self._spec.unusual(self._core.rules()))

    def _fields(self) -> bytes:
        return self._core.to_bytes()

    @classmethod
    def _from_fields(cls, fields: bytes) -> Self:
        return cls._wrap(cls._core_type.from_bytes(fields))
