"""The shark game for Gymnasium. Importing this module registers `gridgames/Shark-v0`.

An episode starts after the forced first bite, on a board where the shark can move. The action is
the distance less one, and the reward is the fish eaten. An illegal action ends the episode with no
reward. An observation is a dict of `fish`, `directions`, `shark`, `shark_direction` and `prey`, as
in `SharkBatchState`.
"""

from typing import TYPE_CHECKING, Any

import numpy as np

from ._base.extras import require
from ._native import counted, show
from ._shark.boards import SHAPE, START
from ._shark.episodes import Episodes

if TYPE_CHECKING:
    import gymnasium
else:
    gymnasium = require("gymnasium", "gym")

__all__ = ["SharkEnv", "SharkVectorEnv"]

_MAX_ENVS = 10**9
_Fields = dict[str, Any]


class SharkEnv(gymnasium.Env[_Fields, Any]):
    """One episode at a time.

    Args:
        shape, start: As for `SharkGame.random`.
        optimal: Add `info["values"]`: the exact return of each action, with best play after it.
        render_mode: With "ansi", `render` returns the board as text.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        *,
        shape: tuple[int, int] = SHAPE,
        start: tuple[int, int] = START,
        optimal: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._episodes, self.render_mode = Episodes(shape, start, optimal), _checked(render_mode)
        self.observation_space, self.action_space = _spaces(self._episodes)

    def reset(
        self, *, seed: int | None = None, options: _Fields | None = None
    ) -> tuple[_Fields, _Fields]:
        """Start on a new board. Returns the observation and the info."""
        super().reset(seed=seed)
        self._episodes.reset(1, self.np_random)
        return self._observed()

    def step(self, action: Any) -> tuple[_Fields, float, bool, bool, _Fields]:
        """Bite the fish `action + 1` cells ahead. An episode is never truncated."""
        (reward,) = self._episodes.step(action)
        observation, info = self._observed()
        return observation, float(reward), bool(self._episodes.ended[0]), False, info

    def render(self) -> Any:
        """The board as text, if `render_mode` is "ansi"."""
        return str(self._episodes.batch[0]) if self.render_mode else None

    def _observed(self) -> tuple[_Fields, _Fields]:
        observation = {name: all_[0] for name, all_ in self._episodes.observations().items()}
        info = {name: all_[0] for name, all_ in self._episodes.infos().items()}
        return observation, info | {"illegal": bool(info["illegal"])}


class SharkVectorEnv(gymnasium.vector.VectorEnv[_Fields, Any, Any]):
    """`num_envs` episodes on one batch, with the options of `SharkEnv`.

    The step after an episode has ended ignores its action and starts a new one, with no reward.
    """

    metadata = SharkEnv.metadata | {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        shape: tuple[int, int] = SHAPE,
        start: tuple[int, int] = START,
        optimal: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs = counted("num_envs", num_envs, _MAX_ENVS)
        self._episodes, self.render_mode = Episodes(shape, start, optimal), _checked(render_mode)
        self.single_observation_space, self.single_action_space = spaces = _spaces(self._episodes)
        self.observation_space, self.action_space = (
            gymnasium.vector.utils.batch_space(space, self.num_envs) for space in spaces
        )

    def reset(
        self, *, seed: int | None = None, options: _Fields | None = None
    ) -> tuple[_Fields, _Fields]:
        """Start every episode on a new board. One seed serves them all."""
        if options and "reset_mask" in options:
            raise ValueError("reset_mask is not taken: an episode that ends starts again by itself")
        super().reset(seed=seed)
        self._episodes.reset(self.num_envs, self.np_random)
        return self._episodes.observations(), self._infos()

    def step(self, actions: Any) -> tuple[_Fields, Any, Any, Any, _Fields]:
        """Take one action in each episode."""
        rewards = self._episodes.step(actions, restart_with=self.np_random)
        ended, truncated = self._episodes.ended.copy(), np.zeros(self.num_envs, bool)
        return self._episodes.observations(), rewards, ended, truncated, self._infos()

    def render(self) -> Any:
        """Each board as text, if `render_mode` is "ansi"."""
        return tuple(map(str, self._episodes.batch)) if self.render_mode else None

    def _infos(self) -> _Fields:
        """Under `_name`, Gymnasium expects a mask of the episodes that have the info `name`."""
        infos = self._episodes.infos()
        return infos | {f"_{name}": np.ones(self.num_envs, bool) for name in infos}


def _spaces(episodes: Episodes) -> tuple[gymnasium.Space[Any], gymnasium.Space[Any]]:
    spaces, shape = gymnasium.spaces, episodes.batch.shape
    fish, reach = shape[0] * shape[1], episodes.state.prey.shape[1]
    observed: dict[str, gymnasium.Space[Any]] = {
        "fish": spaces.Box(0, fish, shape, np.int8),
        "directions": spaces.Box(0, 8, shape, np.int8),
        "shark": spaces.MultiDiscrete(list(shape)),
        "shark_direction": spaces.Discrete(8, start=1),
        "prey": spaces.Box(0, fish, (reach,), np.int8),
    }
    return spaces.Dict(observed), spaces.Discrete(reach)


def _checked(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi"):
        raise ValueError(f"render_mode is {show(render_mode)}; it must be None or 'ansi'")
    return render_mode


gymnasium.register(
    "gridgames/Shark-v0",
    entry_point=f"{__name__}:SharkEnv",
    vector_entry_point=f"{__name__}:SharkVectorEnv",
)
