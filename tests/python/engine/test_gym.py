"""The Gymnasium environments."""

import copy
import hashlib
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from positions import naive_shark

import gridgames as gg
import gridgames.gym

NAME = "gridgames/Shark-v0"
MODES = gymnasium.vector.AutoresetMode


def naive(observation, at=...):
    fish, directions, shark, facing = (
        observation[name][at].tolist()
        for name in ("fish", "directions", "shark", "shark_direction")
    )
    return naive_shark(fish, directions, tuple(shark), facing, 0)


def expected_step(before, action):
    """The reference after an action, and the reward. `None` if the action is illegal."""
    for row, col in before.legal_moves():
        if max(abs(row - before.shark[0]), abs(col - before.shark[1])) == action + 1:
            after = copy.deepcopy(before)
            after.step((row, col))
            return after
    return None


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [{}, {"optimal": True}, {"shape": (1, 2)}, {"shape": (5, 3), "start": (2, 1)}],
    ids=str,
)
def test_gymnasiums_own_check(options):
    check_env(gymnasium.make(NAME, **options).unwrapped)


def test_an_episode_follows_the_rules_and_the_values_are_exact():
    env = gymnasium.make(NAME, optimal=True)
    for seed in range(40):
        observation, info = env.reset(seed=seed)
        assert (observation["shark"].tolist(), (observation["fish"] > 0).sum()) == ([0, 0], 15)
        promised, ended = info["values"].max(), False
        while not ended:
            branches = [expected_step(naive(observation), action) for action in range(3)]
            assert info["action_mask"].tolist() == [branch is not None for branch in branches]
            assert np.array_equal(env.get_wrapper_attr("action_masks")(), info["action_mask"])
            assert info["values"].tolist() == [
                branch.answer() if branch else 0 for branch in branches
            ]
            action = info["values"].argmax()
            observation, reward, ended, truncated, info = env.step(action)
            assert (reward, truncated, info["illegal"]) == (branches[action].score, False, False)
            assert naive(observation).sea == branches[action].sea
            assert ended == (not branches[action].legal_moves())
            promised -= reward
        assert promised == 0


@pytest.mark.parametrize("action", [-1, 3, 10**6])
def test_an_illegal_action_ends_the_episode_where_it_stands(action):
    env = gymnasium.make(NAME).unwrapped
    before, info = env.reset(seed=1)
    legal = info["action_mask"].argmax()
    for attempt in (action, legal):
        after, *result, info = env.step(attempt)
        assert (result, info["illegal"], info["action_mask"].any()) == (
            [0, True, False],
            True,
            False,
        )
        assert data_equivalence(before, after, exact=True)
    assert "values" not in info


def test_the_vector_form_is_native_and_resets_on_the_next_step():
    envs = gymnasium.make_vec(NAME, num_envs=40, optimal=True)
    assert type(envs) is gridgames.gym.SharkVectorEnv
    assert envs.metadata["autoreset_mode"] is gymnasium.vector.AutoresetMode.NEXT_STEP
    envs.action_space.seed(1)
    before, info = envs.reset(seed=1)
    ended, seen = np.zeros(40, bool), set()
    for _ in range(12):
        actions = envs.action_space.sample()
        after, rewards, terminated, truncated, info = envs.step(actions)
        assert after in envs.observation_space
        assert not truncated.any()
        for at in range(40):
            got, now = (rewards[at], terminated[at], info["illegal"][at]), naive(after, at)
            if ended[at]:
                seen.add("new")
                assert (got, len(now.sea), bool(now.legal_moves())) == ((0, False, False), 15, True)
            elif branch := expected_step(naive(before, at), actions[at]):
                seen.add("legal")
                assert (got, now.sea) == (
                    (branch.score, not branch.legal_moves(), False),
                    branch.sea,
                )
            else:
                seen.add("illegal")
                assert (got, now.sea) == ((0, True, True), naive(before, at).sea)
            assert info["values"][at].max() == (0 if terminated[at] else now.answer())
        before, ended = after, terminated
    assert seen == {"new", "legal", "illegal"}


def test_both_vector_forms_give_the_same_types_and_suit_the_wrappers():
    def types(mode):
        envs = gymnasium.make_vec(NAME, 3, vectorization_mode=mode, optimal=True)
        envs.reset(seed=1)
        observation, *arrays, info = envs.step(np.zeros(3, int))
        named = {**observation, **info, **dict(enumerate(arrays))}
        return envs.observation_space, {k: (it.dtype, it.shape) for k, it in named.items()}

    assert types("vector_entry_point") == types("sync")
    wrappers = gymnasium.wrappers.vector
    envs = wrappers.RecordEpisodeStatistics(
        wrappers.FlattenObservation(gymnasium.make_vec(NAME, 3))
    )
    envs.reset(seed=1)
    assert envs.step(np.full(3, 5))[4]["episode"]["l"].tolist() == [1, 1, 1]


def test_a_seed_fixes_every_later_episode_and_a_copy_goes_on_alike():
    def play(envs):
        return [envs.step(np.arange(20) % 2) for _ in range(10)]

    one, other = (gymnasium.make_vec(NAME, 20) for _ in range(2))
    assert not data_equivalence(one.reset(seed=1), other.reset(seed=2))
    other.reset(seed=1)
    twins = pickle.loads(pickle.dumps(one)), copy.deepcopy(one)
    expected = play(one)
    assert all(data_equivalence(play(envs), expected, exact=True) for envs in (other, *twins))


def test_seeds_give_the_episodes_they_always_did():
    envs, digest = gymnasium.make_vec(NAME, 20), hashlib.sha256()
    envs.reset(seed=1)
    for step in range(30):
        observation, *arrays, _ = envs.step((np.arange(20) + step) % 3)
        for array in *(observation[name] for name in sorted(observation)), *arrays:
            digest.update(array.astype("<i8").tobytes())
    assert digest.hexdigest()[:16] == "196dba9e2776fd69"


def test_every_discrete_space_starts_at_0():
    env = gymnasium.make(NAME)
    for space in *env.observation_space.values(), env.action_space:
        assert not np.any(getattr(space, "start", 0))


def live_boards(count):
    """Some are before their first bite. Their `start` is not the environment's."""
    batch = gg.SharkBatch.random(3 * count, 1, start=(1, 1))
    batch.step()
    batch = batch[~batch.state().done][:count]
    bitten = batch.state()
    batch.reset(np.arange(count) % 2 == 0)
    return batch, bitten


def test_an_episode_starts_from_a_given_position_and_leaves_it_alone():
    (batch, bitten), env = live_boards(6), gymnasium.make(NAME, optimal=True)
    before, envs = batch.state(), gymnasium.make_vec(NAME, 6)
    observations, _ = envs.reset(seed=1, options={"batch": batch})
    assert all(np.array_equal(all_, getattr(bitten, name)) for name, all_ in observations.items())
    for _ in range(9):
        envs.step(envs.action_masks().argmax(axis=1))
    for index, game in enumerate(batch):
        observation, info = env.reset(options={"game": game})
        assert np.array_equal(observation["fish"], bitten.fish[index])
        assert info["values"].max() == game.solve().answer - bitten.score[index]
        assert (envs.reset(options={"game": game})[0]["fish"] == observation["fish"]).all()
        env.step(info["values"].argmax())
        assert game.state() == batch[index].state()
    assert batch.state() == before


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"board": 1}, ValueError, "'board' is not an option of reset"),
        ({"reset_mask": np.ones(2, bool)}, ValueError, "'reset_mask' is not an option"),
        ({"game": gg.StackGame.random(1)}, TypeError, "game is StackGame; it must be a SharkGame"),
        ({"game": gg.SharkGame.random(1, shape=(3, 3))}, gg.BoardError, r"shape is \(4, 4\)"),
        ({"game": gg.SharkGame.random(1)}, gg.BoardError, "no fish to choose"),
        ({"batch": gg.SharkBatch.random(3, 1)}, ValueError, "num_envs is 2|it takes 'game'$"),
        ({"batch": None, "game": None}, ValueError, "not both|it takes 'game'$"),
    ],
)
def test_a_reset_that_is_refused_changes_nothing(options, error, message):
    for env in gridgames.gym.SharkEnv(), gridgames.gym.SharkVectorEnv(2):
        env.reset(seed=1)
        twin = copy.deepcopy(env)
        with pytest.raises(error, match=message):
            env.reset(seed=2, options=options)
        assert data_equivalence(env.step(0), twin.step(0), exact=True)
        assert data_equivalence(env.reset(), twin.reset(), exact=True)


class Following(gymnasium.Wrapper):
    """Starts each episode on the board that one place of a native vector has just started."""

    def __init__(self, leader, index, **options):
        super().__init__(gymnasium.make(NAME, **options))
        self.board = lambda: leader._episodes.batch[index]

    def reset(self, *, seed=None, options=None):
        return self.env.reset(options={"game": self.board()})


@pytest.mark.parametrize("mode", [MODES.NEXT_STEP, "SameStep"])
@pytest.mark.parametrize("steps", [None, 1, 3])
def test_limits_and_resets_are_those_of_gymnasiums_own_vector(mode, steps):
    options = {"optimal": True, "max_episode_steps": steps}
    ours = gymnasium.make_vec(NAME, 6, autoreset_mode=mode, **options)
    makers = [lambda index=index: Following(ours, index, **options) for index in range(6)]
    theirs = gymnasium.vector.SyncVectorEnv(makers, autoreset_mode=mode)
    assert ours.metadata["autoreset_mode"] is MODES(mode)
    assert data_equivalence(ours.reset(seed=1), theirs.reset(), exact=True)
    truncated = False
    for step in range(20):
        actions = ours.action_masks().argmax(axis=1) + (np.arange(6) == step % 6)
        result = ours.step(actions)
        assert data_equivalence(result, theirs.step(actions), exact=True)
        truncated |= (result[3] & ~result[2]).any()
    assert truncated == bool(steps)
    assert gymnasium.make_vec(NAME).metadata["autoreset_mode"] is MODES.NEXT_STEP


def test_it_renders_as_pixels_and_needs_the_extra_only_then(monkeypatch):
    env, envs = (
        make(NAME, render_mode="rgb_array") for make in (gymnasium.make, gymnasium.make_vec)
    )
    env.reset(seed=1)
    envs.reset(seed=1)
    before = env.render()
    env.step(env.unwrapped.action_masks().argmax())
    after = env.render()
    assert (before.dtype, before.shape[2], before.shape) == (np.uint8, 3, after.shape)
    assert np.array_equal(envs.render(), [before])
    assert (before != after).any()
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    env = gridgames.gym.SharkEnv(render_mode="rgb_array")
    env.reset()
    with pytest.raises(ModuleNotFoundError, match=r"gridgames\[gif\]"):
        env.render()


def test_it_renders_as_text():
    env = gymnasium.make(NAME, render_mode="ansi")
    env.reset(seed=1)
    assert "shark at (0, 0)" in env.render()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: gymnasium.make(NAME, shape=(1, 1)), gg.BoardError, "at least 2 cells"),
        (lambda: gymnasium.make(NAME, start=(4, 0)), gg.BoardError, "start is"),
        (lambda: gymnasium.make_vec(NAME, 0), ValueError, "num_envs is 0"),
        (lambda: gymnasium.make_vec(NAME, 2).step([0, 0]), gg.MoveError, "call reset first"),
        (lambda: gymnasium.make_vec(NAME, render_mode="human"), ValueError, "render_mode"),
        (lambda: gymnasium.make_vec(NAME, max_episode_steps=0), ValueError, "steps is 0"),
        (lambda: gymnasium.make_vec(NAME, autoreset_mode="Disabled"), ValueError, "SAME_STEP"),
    ],
)
def test_bad_use_is_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_gymnasium_is_loaded_only_when_asked_for_and_is_named_if_missing():
    script = """
import sys, gridgames
assert "gymnasium" not in sys.modules
sys.modules["gymnasium"] = None
import gridgames.gym
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stderr.endswith("from the extra gridgames[gym]: pip install gymnasium\n")
