"""What both games promise alike."""

import copy
import dataclasses
import subprocess
import sys

import numpy as np
import pytest

import gridgames as gg

KINDS = {
    "stack": (gg.StackGame, gg.StackBatch, {"shape": (5, 6), "pieces": 6, "blue": 0.1}),
    "shark": (gg.SharkGame, gg.SharkBatch, {"shape": (4, 4), "start": (1, 1)}),
}


@pytest.fixture(params=KINDS)
def kind(request):
    return KINDS[request.param]


@pytest.fixture
def game(kind):
    return kind[0].random(5, 1, **kind[2])


@pytest.fixture
def batch(kind):
    return kind[1].random(70, 5, **kind[2])


def test_solve_and_state_leave_the_game_alone(game):
    before, answer = game.state(), game.solve().answer
    assert game.state() == before
    game.step()
    assert game.state() != before
    assert game.solve().answer == answer
    game.undo()
    assert (game.state(), hash(game.state())) == (before, hash(before))
    with pytest.raises(gg.MoveError, match="no step to undo"):
        game.undo()


def test_a_state_is_frozen(game):
    with pytest.raises(dataclasses.FrozenInstanceError):
        game.state().done = True


@pytest.mark.parametrize("clone", [lambda game: game.copy(), copy.copy, copy.deepcopy])
def test_a_copy_goes_its_own_way(game, clone):
    start = game.state()
    game.step()
    twin, stepped = clone(game), game.state()
    twin.undo()
    assert (game.state(), twin.state()) == (stepped, start)


def test_reset_and_text_go_back_to_the_start(game):
    start, text = game.state(), game.to_text()
    while not game.done:
        game.step()
    with pytest.raises(gg.MoveError):
        game.step()
    with pytest.raises(gg.BoardError, match=r"has moved.*reset a copy"):
        game.to_text()
    game.reset()
    assert (game.state(), game.done, game.to_text()) == (start, False, text)


def test_a_seeded_board_depends_on_seed_and_index_alone(kind):
    one, many, options = kind
    whole = many.random(20_000, 9, **options)
    assert whole[12_345:].to_text() == many.random(7655, 9, 12_345, threads=1, **options).to_text()
    assert whole[19_999].state() == one.random(9, 19_999, **options).state()
    assert len({game.state() for game in whole[:500]}) == 500
    last = many.random(1, 2**64 - 1, 2**63 - 1, **options)[0]
    assert last.state() == one.random(2**64 - 1, 2**63 - 1, **options).state()


@pytest.mark.parametrize("count", [0, 1, 31, 32, 33, 500])
@pytest.mark.parametrize("threads", [None, 1, 7])
def test_a_batch_answers_as_its_games_do(kind, count, threads):
    batch = kind[1].random(count, 2, **kind[2])
    answers = batch.solve(threads=threads)
    assert answers.dtype == np.int64
    assert answers.tolist() == [game.solve().answer for game in batch]


@pytest.mark.parametrize(
    "index",
    [
        slice(3, 40, 4),
        slice(None, None, -3),
        slice(5, 5),
        slice(-(10**30), 10**30, 10**30),
        [],
        [5, -1, 5],
        np.array([2, 69], np.uint8),
        np.arange(70) % 3 == 0,
    ],
)
def test_indexing_follows_numpy(batch, index):
    batch.step()
    picked = np.arange(70)[index]
    assert [game.state() for game in batch[index]] == [batch[at].state() for at in picked]
    assert np.array_equal(batch[index].solve(), batch.solve()[index])


@pytest.mark.parametrize("index", [70, -71, 10**30, [0, 70], np.ones(69, bool)])
def test_an_index_out_of_range(batch, index):
    with pytest.raises(IndexError, match="70"):
        batch[index]


@pytest.mark.parametrize("index", [1.5, "a", (1, 2), [[1]], None])
def test_an_index_of_no_known_kind(batch, index):
    with pytest.raises(TypeError, match="slice"):
        batch[index]


def test_progress_goes_to_standard_error(batch, capsys):
    batch.solve(progress=True)
    shown = capsys.readouterr()
    assert (shown.out, "70/70" in shown.err) == ("", True)


def test_the_stubs_match_the_native_module(mypy_folder):
    command = [sys.executable, "-m", "mypy.stubtest", "gridgames._native", "--mypy-config=mypy.ini"]
    checked = subprocess.run(command, cwd=mypy_folder, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
