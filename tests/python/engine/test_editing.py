"""`concat`, assignment and `reset`, against a list of single games."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from positions import shark_position, stack_position

import gridgames as gg


def stack_game(choose, fresh):
    if fresh:
        return gg.StackGame.random(choose.getrandbits(32), shape=(3, 4), pieces=5, blue=0.1)
    return gg.StackGame(*stack_position(choose, (3, 4), 5, 4))


def shark_game(choose, fresh):
    if fresh:
        return gg.SharkGame.random(choose.getrandbits(32), shape=(3, 4))
    return gg.SharkGame(*shark_position(choose, (3, 4)))


KINDS = {"stack": (gg.StackBatch, stack_game), "shark": (gg.SharkBatch, shark_game)}
each_kind = pytest.mark.parametrize(("kind", "make"), KINDS.values(), ids=KINDS)


def any_game(choose, make):
    game = make(choose, fresh=choose.random() < 0.7)
    for _ in range(choose.choice([0, 0, 1, 3])):
        if not game.done:
            getattr(game, "step_piece", game.step)()
    return game


def step_all(batch, games):
    """Each shark takes its nearest fish."""
    if isinstance(batch, gg.StackBatch):
        batch.step()
    else:
        batch.step((batch.state().prey > 0).argmax(axis=1) + 1)
    for game in games:
        if not game.done:
            game.step(*getattr(game, "legal_moves", list)()[:1])


def assert_same(batch, games):
    assert [game.state() for game in batch] == [game.state() for game in games]
    assert batch.solve().tolist() == [game.solve().answer for game in games]
    assert batch.state().done.tolist() == [game.done for game in games]
    for name in (
        ("colors", "pieces") if isinstance(batch, gg.StackBatch) else ("fish", "directions")
    ):
        assert np.array_equal(getattr(batch, name), [getattr(game, name) for game in games])


@each_kind
@given(seed=st.integers(0, 2**32))
def test_any_run_of_edits_leaves_what_a_list_of_games_would(kind, make, seed):
    choose = random.Random(seed)
    games = [make(choose, fresh=True) for _ in range(14)]
    batch, copies = kind.concat(games), []
    for _ in range(8):
        index = choose.choice(
            [
                choose.randrange(-14, 14),
                slice(choose.randrange(14), None, choose.choice([1, 3, -2])),
                np.array([choose.random() < 0.4 for _ in games]),
                choose.choices(range(-14, 14), k=4),
            ]
        )
        picked = np.atleast_1d(np.arange(14)[index]).tolist()
        match choose.choice(["game", "batch", "own", "reset", "reset all", "step", "copy", "cut"]):
            case "game":
                batch[index] = new = any_game(choose, make)
                for at in picked:
                    games[at] = new.copy()
            case "batch" if picked:
                new = [any_game(choose, make) for _ in picked]
                batch[index] = kind.concat(new)
                for at, game in zip(picked, new, strict=True):
                    games[at] = game
            case "own":
                batch[::-1] = batch
                games.reverse()
            case "reset":
                batch.reset(index)
                for at in picked:
                    games[at].reset()
            case "reset all":
                batch.reset()
                for game in games:
                    game.reset()
            case "step":
                step_all(batch, games)
            case "copy":
                copies.append((batch.copy(), [game.copy() for game in games]))
            case "cut":
                batch = kind.concat(
                    [batch[:5], batch[5], batch[6:6], pickle.loads(pickle.dumps(batch[6:]))]
                )
        assert_same(batch, games)
    for earlier in copies:
        assert_same(*earlier)


@each_kind
def test_arrays_and_states_read_earlier_do_not_change(kind, make):
    batch, other = kind.random(5, 1), kind.random(5, 2)
    name = "pieces" if kind is gg.StackBatch else "fish"
    array, state = getattr(batch, name), batch.state()
    batch[:] = other
    assert (state, batch.state()) == (kind.random(5, 1).state(), other.state())
    assert np.array_equal(array, getattr(kind.random(5, 1), name))
    assert np.array_equal(getattr(batch, name), getattr(other, name))


@pytest.mark.parametrize(
    ("kind", "index", "part", "error", "message"),
    [
        (gg.StackBatch, 0, gg.StackGame.random(1, pieces=9), gg.BoardError, "12x12 with 9 pieces"),
        (gg.StackBatch, 0, gg.StackGame.random(1, goal=5), gg.BoardError, "goal 5, but .* goal 4"),
        (gg.StackBatch, 0, gg.StackGame.random(1, bottom_only=True), gg.BoardError, "bottom_only"),
        (gg.SharkBatch, 0, gg.SharkGame.random(1, shape=(2, 8)), gg.BoardError, "2x8.*4x4"),
        (gg.SharkBatch, 0, gg.SharkGame.random(1, start=(1, 1)), gg.BoardError, r"start \(1, 1\)"),
        (gg.SharkBatch, 0, gg.StackGame.random(1), TypeError, "a SharkGame or a SharkBatch"),
        (gg.SharkBatch, [0, 1], gg.SharkBatch.random(1, 1), gg.BoardError, "picks 2 boards"),
        (gg.SharkBatch, [0, 5], gg.SharkGame.random(1), IndexError, "index 5 is out of range"),
    ],
)
def test_a_part_that_does_not_fit_changes_nothing(kind, index, part, error, message):
    batch = kind.random(5, 2)
    batch.step()
    before = pickle.dumps(batch)
    with pytest.raises(error, match=message):
        batch[index] = part
    assert pickle.dumps(batch) == before
    if index == 0:
        with pytest.raises(error, match=rf"^(part 1|parts\[1\]) is .*{message}"):
            kind.concat([batch, part])


@each_kind
def test_concat_needs_a_part(kind, make):
    with pytest.raises(gg.BoardError, match="no part"):
        kind.concat([])
    assert len(kind.concat(iter([kind.random(0, 1)]))) == 0


@each_kind
def test_threads_that_assign_lose_no_board(kind, make):
    batch, new = kind.random(2000, 1), kind.random(2000, 2)
    new.step()

    def assign(start):
        batch[start : start + 10] = new[start : start + 10]
        return batch.solve(threads=1)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(assign, range(0, 2000, 10)))
    assert batch.state() == new.state()


def test_a_batch_state_says_which_piece_moves_next():
    game = gg.StackGame([[0] * 5], [(0, col, 1) for col in range(5)])
    games = [game.copy(), game.copy(), game]
    games[1].step_piece()
    games[2].step()
    assert gg.StackBatch.concat(games).state().next_piece.tolist() == [1, 2, 0]
