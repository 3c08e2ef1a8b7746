"""The Gymnasium environments."""

import copy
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
