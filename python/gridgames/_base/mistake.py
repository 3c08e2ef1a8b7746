"""An entry of the catalogue of mistakes."""

from dataclasses import dataclass, field

from .._sealed import Sealed


@dataclass(frozen=True, repr=False)
class Mistake(Sealed):
    """A way to get a game's rules wrong. Two are equal if their names are."""

    name: str
    """Such as "exactly-four". It stays the same between releases."""
    description: str = field(compare=False)
    """What a solution with this mistake does, in one sentence."""
    rule: str = field(default="", compare=False)
    """The rule that it breaks."""

    def __repr__(self) -> str:
        return f"<Mistake {self.name}>"

    def __str__(self) -> str:
        return f"{self.name}: {self.description}"
