"""Where a replay or a trace of the stack game stops."""

from __future__ import annotations

from hashlib import blake2b
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..._stack.game import StackGame


class EndingWatch:
    """Follows a game that someone else steps, and must be asked after every turn.

    `cycle()` is not used, because on a large board it can run far past any turn limit.
    """

    def __init__(self, game: StackGame, max_turns: int | None) -> None:
        self._game, self._max_turns = game, max_turns
        self._turn_of: dict[bytes, int] = {}

    def ending(self) -> str | None:
        """Why the game stops here, if it does. These words are part of the trace format."""
        turn, state = self._game.turn, self._game.state()
        if state.done:
            return f"finished on turn {turn}"
        between_turns = state.next_piece == 1
        if between_turns:
            # A digest takes the same small room however many pieces there are.
            digest = blake2b(repr(state._places).encode(), digest_size=16).digest()
            earlier = self._turn_of.setdefault(digest, turn)
            if earlier != turn:
                return f"endless: the position after turn {turn} repeats that after turn {earlier}"
        next_turn = turn + between_turns
        if self._max_turns is not None and next_turn > self._max_turns:
            return f"unfinished at the limit of turn {self._max_turns}"
        return None
