"""Episodes of the shark game on one batch, for the Gymnasium environments."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._base.arrays import one_each
from .._base.types import Cell
from .._native import BoardError, MoveError, flag
from .batch import SharkBatch

Arrays = dict[str, NDArray[Any]]
Mask = NDArray[np.bool_]

_OBSERVED = "fish", "directions", "shark", "shark_direction", "prey"


class Episodes:
    """One episode on each board. An episode that has ended stays as it is until it is replaced."""

    def __init__(
        self, shape: tuple[int, int], start: Cell, optimal: bool, max_steps: int | None = None
    ) -> None:
        self._optimal, self._max_steps = flag("optimal", optimal), max_steps
        self.reset(SharkBatch.random(0, 0, shape=shape, start=start))
        if self.batch.shape == (1, 1):
            raise BoardError("shape is (1, 1); the shark needs at least 2 cells to move")

    def new_boards(self, count: int, random: np.random.Generator) -> SharkBatch:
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

    def boards_from(self, given: SharkBatch) -> SharkBatch:
        """A copy of a user's positions. One that is before its first bite takes that bite."""
        if given.shape != self.batch.shape:
            raise BoardError(f"the boards are {given.shape}, but shape is {self.batch.shape}")
        boards = given.copy()
        is_new = boards.state().shark_direction == 0
        bitten = boards[is_new]
        bitten.step()
        boards[is_new] = bitten
        if (done := boards.state().done).any():
            raise BoardError(
                f"board {done.argmax()}: the shark has no fish to choose, so no episode can start"
            )
        # After the first bite, `start` changes nothing. But all boards of a batch must share it.
        return boards.replace(start=self.batch.start)

    def reset(self, boards: SharkBatch) -> None:
        self.batch, self.state = boards, boards.state()
        self._illegal = np.zeros(len(boards), bool)
        self._steps = np.zeros(len(boards), np.int64)

    def step(
        self, actions: ArrayLike, restart_with: np.random.Generator | None = None
    ) -> NDArray[np.float64]:
        """Returns the rewards. With a generator, episodes that had ended start again instead."""
        if not len(self.batch):
            raise MoveError("there is no episode yet: call reset first")
        prey, boards, had_ended = self.state.prey, np.arange(len(self.batch)), self.ended()
        action = one_each("action", actions, len(boards))
        has_fish = (action >= 0) & (action < prey.shape[1]) & ~had_ended
        eaten = np.where(has_fish, prey[boards, np.where(has_fish, action, 0)], 0)

        # Every shark with a fish ahead must move, so those that should not are put back.
        held = (eaten == 0) & ~self.state.done
        unmoved = self.batch[held]
        self.batch.step(np.where(eaten, action, prey.argmax(axis=1)) + 1)
        self.batch[held] = unmoved

        self._illegal = eaten == 0
        self._steps += 1
        if restart_with and had_ended.any():
            self.restart(had_ended, restart_with)
        else:
            self.state = self.batch.state()
        return np.array(eaten, np.float64)

    def restart(self, where: Mask, random: np.random.Generator) -> None:
        """Starts some episodes, at least one, on new boards."""
        self.batch[where] = self.new_boards(int(where.sum()), random)
        self._illegal[where], self._steps[where] = False, 0
        self.state = self.batch.state()

    def terminated(self) -> Mask:
        return self.state.done | self._illegal

    def truncated(self) -> Mask:
        if self._max_steps is None:
            return np.zeros(len(self.batch), bool)
        return self._steps >= self._max_steps

    def ended(self) -> Mask:
        return self.terminated() | self.truncated()

    def legal(self) -> Mask:
        """For each episode and action."""
        legal: Mask = (self.state.prey != 0) & ~self._illegal[:, None]
        return legal

    def observations(self) -> Arrays:
        arrays = {name: getattr(self.state, name).copy() for name in _OBSERVED}
        return arrays | {"shark_direction": arrays["shark_direction"].astype(np.int64)}

    def infos(self) -> Arrays:
        legal = self.legal()
        # Gymnasium's spaces take masks of int8.
        infos: Arrays = {"action_mask": legal.astype(np.int8), "illegal": self._illegal.copy()}
        if self._optimal:
            infos["values"] = np.where(legal, self.batch.values() - self.state.score[:, None], 0)
        return infos
