"""Stepping whole batches, against stepping their games one by one."""

import numpy as np
import pytest

import gridgames as gg


@pytest.mark.parametrize("bottom_only", [False, True])
def test_stack_batches_step_as_their_games_do(bottom_only):
    batch = gg.StackBatch.random(60, 1, shape=(4, 5), pieces=7, blue=0.1, bottom_only=bottom_only)
    games, answers, start = list(batch), batch.solve(), batch.pieces.copy()
    for _ in range(15):
        state = batch.state()
        for index, game in enumerate(games):
            single = game.state()
            heights = [single.stacks[p[:2]].index(n) for n, p in enumerate(single.pieces, 1)]
            assert np.array_equal(state.pieces[index], single.pieces)
            assert state.heights[index].tolist() == heights
            assert (state.turn[index], state.done[index]) == (game.turn, game.done)
            assert batch[index].state() == single
            if not game.done:
                game.step()
        batch.step()
        assert state != batch.state()
        assert np.array_equal(batch.solve(), answers)
    assert 0 < state.done.sum() < len(batch)
    assert np.array_equal(batch[:].pieces, start)


@pytest.mark.parametrize("shape", [(4, 4), (3, 6), (1, 5), (1, 1)])
def test_shark_batches_step_as_their_games_do(shape):
    batch = gg.SharkBatch.random(80, 1, shape=shape)
    games = list(batch)
    assert (batch.state().shark == -1).all()
    batch.step()
    cells = [game.start for game in games]
    while any(cells):
        state = batch.state()
        for index, game in enumerate(games):
            if cells[index]:
                game.step(cells[index])
            single = game.state()
            for field in ("fish", "directions", "shark", "shark_direction", "score", "done"):
                assert np.array_equal(getattr(state, field)[index], getattr(single, field))
            ahead = {
                max(abs(row - single.shark[0]), abs(col - single.shark[1])): single.fish[row][col]
                for row, col in game.legal_moves()
            }
            assert {d: fish for d, fish in enumerate(state.prey[index], 1) if fish} == ahead
            assert batch[index].state() == single
            cells[index] = max(
                game.legal_moves(), key=lambda c: single.fish[c[0]][c[1]], default=None
            )
        assert batch.solve().tolist() == [game.solve().answer for game in games]
        batch.step(state.prey.argmax(axis=1) + 1)
    assert batch.state() == state


def test_one_illegal_move_names_its_board_and_moves_none():
    batch = gg.SharkBatch.random(30_000, 1)
    batch.step()
    before = batch.state()
    distance = before.prey.argmax(axis=1) + 1
    wrong = np.flatnonzero(~before.done)[[-2000, -1]]
    distance[wrong] = 257
    with pytest.raises(gg.MoveError, match=f"board {wrong[0]}: .* distance 257, only at 1"):
        batch.step(distance)
    assert batch.state() == before


def test_only_the_first_step_needs_no_distance():
    batch, other = gg.SharkBatch.random(5, 1), gg.SharkBatch.random(5, 1)
    batch.step()
    other.step([1, 0, -1, 99, 3])
    assert batch.state() == other.state()
    for distance, message in [(None, "needs a distance"), ([1, 1], "shape"), (0.5, "whole")]:
        with pytest.raises(gg.MoveError, match=message):
            batch.step(distance)


def test_a_game_taken_from_a_batch_can_undo_its_steps():
    for batch in gg.StackBatch.random(3, 1), gg.SharkBatch.random(3, 1):
        start = batch[2].state()
        batch.step()
        game = batch[2]
        game.undo()
        assert game.state() == start != batch[2].state()
