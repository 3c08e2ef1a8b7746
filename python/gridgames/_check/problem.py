"""What the checker needs to know about one of the judge's problems."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from .._shark.game import SharkGame
from .._stack.game import StackGame

GameType = TypeVar("GameType", StackGame, SharkGame)

Recipe = dict[str, Any]
"""The keywords of `random` that give one board."""

Event = NamedTuple
"""Something that matters in a game. The first field is its kind, and the others are its traits."""


class Problem(ABC, Generic[GameType]):
    """A game under the judge's rules and limits."""

    name: ClassVar[str]
    game_type: type[GameType]
    rules: ClassVar[dict[str, Any]] = {}
    trace_command: ClassVar[str]

    def deal(self, recipe: Recipe) -> GameType:
        return self.game_type.random(**recipe, **self.rules)

    def parse(self, text: str) -> GameType:
        return self.game_type.parse(text, **self.rules)

    @abstractmethod
    def pool(self, seed: int, number: int) -> Iterator[Recipe]:
        """Some hundreds of boards with all sorts of answers. Each `number` gives other boards."""

    def long_shots(self, seed: int) -> Iterator[Recipe]:
        """Boards that even many pools would not hold."""
        return iter(())

    @abstractmethod
    def events(self, game: GameType) -> Iterator[Event]:
        """What a solution must get right to find this game's answer."""

    @abstractmethod
    def size(self, game: GameType) -> tuple[int, ...]:
        """Less for a game that is easier to follow."""

    @abstractmethod
    def edits(self, game: GameType) -> list[GameType]:
        """Games much like this one, within the limits. The likeliest to keep a fault come first."""
