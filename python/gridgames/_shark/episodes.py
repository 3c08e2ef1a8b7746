"""Episodes of the shark game on one batch, for the Gymnasium environments."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._base.arrays import integers, spread
from .._base.types import Cell
from .._native import BoardError, MoveError, flag
from .batch import SharkBatch

Arrays = dict[str, NDArray[Any]]

_OBSERVED = "fish", "directions", "shark", "shark_direction", "prey"


class Episodes:
    """One episode on each board. An episode that has ended stays as it is until it is replaced."""

    def __init__(self, shape: tuple[int, int], start: Cell, optimal: bool) -> None:
        self.batch = SharkBatch.random(0, 0, shape=shape, start=start)
        if self.batch.shape == (1, 1):
            raise BoardError("shape is (1, 1); the shark needs at least 2 cells to move")
        self.ended = np.zeros(0, bool)
        self._optimal = flag("optimal", optimal)
        self.state = self.batch.state()

    def reset(self, count: int, random: np.random.Generator) -> None:
        self.batch = self._new_boards(count, random)
        self.state = self.batch.state()
        self.ended, self._illegal = np.zeros((2, count), bool)

    def step(
        self, actions: ArrayLike, restart_with: np.random.Generator | None = None
    ) -> NDArray[np.float64]:
        """Returns the rewards. With a generator, episodes that had ended start again instead."""
        if not len(self.batch):
            raise MoveError("there is no episode yet: call reset first")
        prey, boards = self.state.prey, np.arange(len(self.batch))
        given = spread("action", actions, (len(boards),), error=MoveError)
        action = integers("action", given, error=MoveError)
        has_fish = (action >= 0) & (action < prey.shape[1]) & ~self.ended
        eaten = np.where(has_fish, prey[boards, np.where(has_fish, action, 0)], 0)

        # Every shark with a fish ahead must move, so those that should not are put back.
        held = (eaten == 0) & ~self.state.done
        unmoved = self.batch[held]
        self.batch.step(np.where(eaten, action, prey.argmax(axis=1)) + 1)
        self.batch[held] = unmoved

        self._illegal = eaten == 0
        if restart_with and self.ended.any():
            self.batch[self.ended] = self._new_boards(int(self.ended.sum()), restart_with)
            self._illegal[self.ended] = False
        self.state = self.batch.state()
        self.ended = self.state.done | self._illegal
        return np.array(eaten, np.float64)

    def observations(self) -> Arrays:
        arrays = {name: getattr(self.state, name).copy() for name in _OBSERVED}
        return arrays | {"shark_direction": arrays["shark_direction"].astype(np.int64)}

    def infos(self) -> Arrays:
        legal = (self.state.prey != 0) & ~self.ended[:, None]
        # Gymnasium's spaces take masks of int8.
        infos: Arrays = {"action_mask": legal.astype(np.int8), "illegal": self._illegal.copy()}
        if self._optimal:
            infos["values"] = np.where(legal, self.batch.values() - self.state.score[:, None], 0)
        return infos

    def _new_boards(self, count: int, random: np.random.Generator) -> SharkBatch:
        """Boards after their first bite, on which the shark can move. From a corner, 3 in 8 are."""
        found: list[SharkBatch] = []
        while (missing := count - sum(map(len, found))) > 0:
            seed = int(random.integers(2**63))
            boards = SharkBatch.random(
                3 * missing + 8, seed, 0, self.batch.shape, start=self.batch.start
            )
            boards.step()
            found.append(boards[np.flatnonzero(~boards.state().done)[:missing]])
        return SharkBatch.concat(found)
