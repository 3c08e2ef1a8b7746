"""An entry of the catalogue of mistakes."""

from dataclasses import dataclass, field

from .._sealed import Sealed


@dataclass(frozen=True, repr=False)
class Mistake(Sealed):
    """A way to get a game's rules wrong. Two are equal if their names are.

    Attributes:
        name: Such as "exactly-four". It stays the same between releases.
        description: What a solution with this mistake does, in one sentence.
        rule: The rule that it breaks.
    """

    name: str
    description: str = field(compare=False)
    rule: str = field(default="", compare=False)

    def _with_its_rule(self) -> str:
        """Two lines of a report."""
        return f"  {self}\n  The rule: {self.rule}"

    def __repr__(self) -> str:
        return f"<Mistake {self.name}>"

    def __str__(self) -> str:
        return f"{self.name}: {self.description}"
