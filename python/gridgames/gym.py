"""The shark game for Gymnasium. Importing this module registers `gridgames/Shark-v0`.

An episode starts after the forced first bite, on a board where the shark can move. The action is
the distance minus 1, and the reward is the fish eaten. An illegal action ends the episode with no
reward. An observation is a dict of `fish`, `directions`, `shark`, `shark_direction` and `prey`, as
in `SharkBatchState`.
"""

from typing import TYPE_CHECKING, Any

import numpy as np

from ._base.extras import require
from ._native import BoardError, counted, show
from ._shark.batch import SharkBatch
from ._shark.boards import SHAPE, START
from ._shark.episodes import Episodes, Mask
from ._shark.game import SharkGame
from ._view import gif

if TYPE_CHECKING:
    import gymnasium
else:
    gymnasium = require("gymnasium", "gym")

__all__ = ["SharkEnv", "SharkVectorEnv"]

_MAX_ENVS = 10**9
_MAX_STEPS = 2**63 - 1
_RENDER_MODES = ["ansi", "rgb_array"]
_NEXT_STEP = gymnasium.vector.AutoresetMode.NEXT_STEP
_SAME_STEP = gymnasium.vector.AutoresetMode.SAME_STEP
Fields = dict[str, Any]


class SharkEnv(gymnasium.Env[Fields, Any]):
    """One episode at a time.

    Args:
        shape, start: As for `SharkGame.random`.
        optimal: Add `info["values"]`: the exact return of each action, with best play after it.
        render_mode: "ansi" for text, or "rgb_array" for a picture, with the extra `gif`.
    """

    metadata = {"render_modes": _RENDER_MODES, "render_fps": 1}  # noqa: RUF012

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
        self, *, seed: int | None = None, options: Fields | None = None
    ) -> tuple[Fields, Fields]:
        """Start on a new board, or from the position of `options["game"]`.

        Returns the observation and the info.

        >>> from gridgames.gym import SharkEnv
        >>> game = gg.SharkGame([[0, 2, 3]], [[0, 7, 7]], shark=(0, 0), shark_direction=7)
        >>> observation, info = SharkEnv(shape=(1, 3)).reset(options={"game": game})
        >>> observation["prey"].tolist()
        [2, 3]
        """
        given = _given_boards(self._episodes, options, 1, game=SharkGame)
        super().reset(seed=seed)
        self._episodes.reset(given or self._episodes.new_boards(1, self.np_random))
        return self._observed()

    def step(self, action: Any) -> tuple[Fields, float, bool, bool, Fields]:
        """Bite the fish `action + 1` cells ahead. An episode is never truncated.

        >>> from gridgames.gym import SharkEnv
        >>> env = SharkEnv()
        >>> observation, info = env.reset(seed=1)
        >>> observation, reward, ended, _, info = env.step(0)
        >>> reward
        6.0
        """
        (reward,) = self._episodes.step(action)
        observation, info = self._observed()
        return observation, float(reward), bool(self._episodes.terminated()[0]), False, info

    def action_masks(self) -> Mask:
        """Whether each action is legal, as sb3-contrib's MaskablePPO asks.

        >>> from gridgames.gym import SharkEnv
        >>> env = SharkEnv()
        >>> observation, info = env.reset(seed=1)
        >>> env.action_masks().tolist()
        [True, True, True]
        """
        mask: Mask = self._episodes.legal()[0]
        return mask

    def render(self) -> Any:
        """The board as text or as pixels, by `render_mode`.

        >>> from gridgames.gym import SharkEnv
        >>> env = SharkEnv(shape=(2, 2), render_mode="ansi")
        >>> observation, info = env.reset(seed=1)
        >>> print(env.render())
        2x2, score 2, shark at (0, 0)
             0     1
        0    Sv>   3<
        1    4v<  *1v<
        S shark, * what it can bite
        """
        return _frames(self._episodes, self.render_mode)[0] if self.render_mode else None

    def _observed(self) -> tuple[Fields, Fields]:
        observation = {name: all_[0] for name, all_ in self._episodes.observations().items()}
        info = {name: all_[0] for name, all_ in self._episodes.infos().items()}
        return observation, info | {"illegal": bool(info["illegal"])}


class SharkVectorEnv(gymnasium.vector.VectorEnv[Fields, Any, Any]):
    """`num_envs` episodes on one batch, with the options of `SharkEnv`.

    Args:
        max_episode_steps: An episode is truncated after this many steps.
        autoreset_mode: With `NEXT_STEP`, the step after an episode has ended ignores its action and
            starts a new one, with no reward. With `SAME_STEP`, the step that ends it does so, and
            puts its end in `info["final_obs"]` and `info["final_info"]`.
    """

    metadata = SharkEnv.metadata | {"autoreset_mode": _NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        shape: tuple[int, int] = SHAPE,
        start: tuple[int, int] = START,
        optimal: bool = False,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: gymnasium.vector.AutoresetMode | str = _NEXT_STEP,
    ) -> None:
        self.num_envs = counted("num_envs", num_envs, _MAX_ENVS)
        if max_episode_steps is not None:
            max_episode_steps = counted("max_episode_steps", max_episode_steps, _MAX_STEPS)
        self._episodes = Episodes(shape, start, optimal, max_episode_steps)
        self.render_mode = _checked(render_mode)
        self.metadata = self.metadata | {"autoreset_mode": _checked_autoreset(autoreset_mode)}
        self.single_observation_space, self.single_action_space = spaces = _spaces(self._episodes)
        self.observation_space, self.action_space = (
            gymnasium.vector.utils.batch_space(space, self.num_envs) for space in spaces
        )

    def reset(
        self, *, seed: int | None = None, options: Fields | None = None
    ) -> tuple[Fields, Fields]:
        """Start every episode on a new board. One seed is used for them all.

        `options["batch"]` gives a position for each episode instead, or `options["game"]` one for
        all. The episodes after those have new boards.

        >>> from gridgames.gym import SharkVectorEnv
        >>> observations, infos = SharkVectorEnv(5).reset(seed=1)
        >>> observations["fish"].shape
        (5, 4, 4)
        """
        episodes, count = self._episodes, self.num_envs
        given = _given_boards(episodes, options, count, batch=SharkBatch, game=SharkGame)
        super().reset(seed=seed)
        episodes.reset(given or episodes.new_boards(count, self.np_random))
        return episodes.observations(), self._infos()

    def step(self, actions: Any) -> tuple[Fields, Any, Any, Any, Fields]:
        """Take one action in each episode.

        >>> from gridgames.gym import SharkVectorEnv
        >>> envs = SharkVectorEnv(3)
        >>> observations, infos = envs.reset(seed=1)
        >>> actions = observations["prey"].argmax(axis=1)
        >>> observations, rewards, ended, _, infos = envs.step(actions)
        >>> rewards.tolist()
        [11.0, 14.0, 7.0]
        """
        episodes, resets_now = self._episodes, self.metadata["autoreset_mode"] is _SAME_STEP
        rewards = episodes.step(actions, restart_with=None if resets_now else self.np_random)
        terminated, truncated, endings = episodes.terminated(), episodes.truncated(), {}
        if resets_now and (ended := episodes.ended()).any():
            endings = self._endings(ended)
            episodes.restart(ended, self.np_random)
        return episodes.observations(), rewards, terminated, truncated, self._infos() | endings

    def action_masks(self) -> Mask:
        """Whether each action is legal, with a row for each episode.

        >>> from gridgames.gym import SharkVectorEnv
        >>> envs = SharkVectorEnv(5)
        >>> observations, infos = envs.reset(seed=1)
        >>> envs.action_masks().shape
        (5, 3)
        """
        return self._episodes.legal()

    def render(self) -> Any:
        """Each board as text or as pixels, by `render_mode`.

        >>> from gridgames.gym import SharkVectorEnv
        >>> envs = SharkVectorEnv(3, render_mode="ansi")
        >>> observations, infos = envs.reset(seed=1)
        >>> len(envs.render())
        3
        """
        return _frames(self._episodes, self.render_mode) if self.render_mode else None

    def _infos(self) -> Fields:
        return _with_masks(self._episodes.infos(), np.ones(self.num_envs, bool))

    def _endings(self, ended: Mask) -> Fields:
        """The last observation and info of these episodes, as Gymnasium's own vectors give them."""
        observations, infos = self._episodes.observations(), self._episodes.infos()
        last = np.full(self.num_envs, None)
        for index in np.flatnonzero(ended):
            last[index] = {name: all_[index] for name, all_ in observations.items()}
        for info in infos.values():
            info[~ended] = 0
        return _with_masks({"final_obs": last, "final_info": _with_masks(infos, ended)}, ended)


def _with_masks(infos: Fields, where: Mask) -> Fields:
    """Under `_name`, Gymnasium expects a mask of the episodes that have the info `name`."""
    return infos | {f"_{name}": where.copy() for name in infos}


def _given_boards(
    episodes: Episodes, options: Fields | None, count: int, **kinds: type
) -> SharkBatch | None:
    """The boards in the `options` of a reset, if any. `kinds` are the options that it takes."""
    if not options:
        return None
    known = " or ".join(map(repr, kinds))
    for name in options:
        if name not in kinds:
            raise ValueError(f"{show(name)} is not an option of reset; it takes {known}")
    if len(options) > 1:
        raise ValueError(f"reset takes {known}, but not both")
    ((name, given),) = options.items()
    if not isinstance(given, kinds[name]):
        raise TypeError(f"{name} is {show(type(given))}; it must be a {kinds[name].__name__}")
    boards = SharkBatch.concat([options[name]])
    if name == "game":
        boards = boards[np.zeros(count, int)]
    if len(boards) != count:
        raise BoardError(f"batch has {len(boards)} boards, but num_envs is {count}")
    return episodes.boards_from(boards)


def _frames(episodes: Episodes, render_mode: str) -> tuple[Any, ...]:
    if render_mode == "ansi":
        return tuple(map(str, episodes.batch))
    return tuple(gif.as_arrays(game.to_svg() for game in episodes.batch))


def _spaces(episodes: Episodes) -> tuple[gymnasium.Space[Any], gymnasium.Space[Any]]:
    spaces, shape = gymnasium.spaces, episodes.batch.shape
    fish, reach = shape[0] * shape[1], episodes.state.prey.shape[1]
    observed: dict[str, gymnasium.Space[Any]] = {
        "fish": spaces.Box(0, fish, shape, np.int8),
        "directions": spaces.Box(0, 8, shape, np.int8),
        "shark": spaces.MultiDiscrete(list(shape)),
        # The codes start at 1, but Stable-Baselines3 needs a space that starts at 0.
        "shark_direction": spaces.Discrete(9),
        "prey": spaces.Box(0, fish, (reach,), np.int8),
    }
    return spaces.Dict(observed), spaces.Discrete(reach)


def _checked(render_mode: str | None) -> str | None:
    """The extra `gif` is not asked for yet: Stable-Baselines3 sets "rgb_array" unasked."""
    if render_mode not in (None, *_RENDER_MODES):
        allowed = "None, 'ansi' or 'rgb_array'"
        raise ValueError(f"render_mode is {show(render_mode)}; it must be {allowed}")
    return render_mode


def _checked_autoreset(given: object) -> gymnasium.vector.AutoresetMode:
    for mode in _NEXT_STEP, _SAME_STEP:
        if given in (mode, mode.value):
            return mode
    allowed = "AutoresetMode.NEXT_STEP or AutoresetMode.SAME_STEP"
    raise ValueError(f"autoreset_mode is {show(given)}; it must be {allowed}")


gymnasium.register(
    "gridgames/Shark-v0",
    entry_point=f"{__name__}:SharkEnv",
    vector_entry_point=f"{__name__}:SharkVectorEnv",
)
