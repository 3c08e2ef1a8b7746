"""Tallies, tree sizes and varied batches, against single games."""

import copy
import dataclasses
import functools
import json
import pickle
import random

import numpy as np
import pandas as pd
import pytest
from positions import naive_shark, naive_stack, shark_position, stack_position

import gridgames as gg

pytestmark = pytest.mark.xdist_group("experiments")


def counted(game, last_turn):
    """A tally's fields, from the moves of a copy of the game."""
    game, moves = game.copy(), []
    tallest = max(game.state().heights) + 1
    while not game.done and game.turn + (game.state().next_piece == 1) <= last_turn:
        moves.append(game.step_piece())
        tallest = max(tallest, max(game.state().heights) + 1)
    return (
        game.solve(last_turn).answer,
        sum(move.source != move.target for move in moves),
        sum(move.bounced for move in moves),
        sum(move.flipped for move in moves),
        sum(len(move.carried) for move in moves),
        tallest,
    )


def at_any_time(shape, count, **rules):
    """Boards that are between turns, within one, or finished, on different turns."""
    choose = random.Random(1)
    positions = [stack_position(choose, shape, count, rules["goal"]) for _ in range(90)]
    *arrays, next_piece = zip(*positions, strict=True)
    turns = [choose.randrange(6) for _ in positions]
    batch = gg.StackBatch(*arrays, next_piece=next_piece, turn=turns, **rules)
    ahead = batch[:30]
    ahead.step(turns=3)
    batch[:30] = ahead
    return batch


@functools.cache
def stack_sample(shape, count, goal, bottom_only):
    batch = at_any_time(shape, count, goal=goal, bottom_only=bottom_only)
    return batch, {last: [counted(game, last) for game in batch] for last in (0, 3, 24)}


STACK_KINDS = pytest.mark.parametrize(
    "kind",
    [((4, 4), 6, 4, False), ((5, 3), 7, 5, True), ((2, 2), 9, 8, False), ((3, 20), 12, 4, False)],
    ids=str,
)


@STACK_KINDS
def test_a_tally_counts_the_moves_of_single_games(kind, simd_level):
    batch, expected = stack_sample(*kind)
    before = batch.state()
    assert 0 < before.done.sum() < len(batch)
    for last, rows in expected.items():
        tally = batch.tally(max_turns=last)
        assert list(zip(*vars(tally).values(), strict=True)) == rows
        assert np.array_equal(tally.answer, batch.solve(max_turns=last))
    assert {array.dtype for array in vars(tally).values()} == {np.dtype(np.int64)}
    assert batch.state() == before


@STACK_KINDS
def test_many_turns_are_as_many_steps(kind, simd_level):
    start, _ = stack_sample(*kind)
    slow = start.copy()
    for turns in range(20):
        fast = start.copy()
        fast.step(turns=turns)
        assert fast.state() == slow.state()
        slow.step()


@STACK_KINDS
def test_every_field_of_a_state_goes_back_in(kind, simd_level):
    batch = stack_sample(*kind)[0].copy()
    rules = {"goal": batch.goal, "bottom_only": batch.bottom_only}
    again = pickle.loads(pickle.dumps(gg.StackBatch(batch.colors, **vars(batch.state()), **rules)))
    for _ in range(3):
        assert again.state() == batch.state()
        for copies in np.arange(90), np.arange(1080) % 90:
            assert np.array_equal(
                again[copies].solve(max_turns=30), batch.solve(max_turns=30)[copies]
            )
        again.step()
        batch.step()


def test_a_game_that_starts_late_counts_its_turns_from_there():
    early = gg.StackBatch.random(1000, 1, shape=(4, 4), pieces=5)
    late = early.replace(turn=10**9)

    def later(turns):
        return np.where(turns < 0, -1, turns + 10**9).tolist()

    assert late.solve(max_turns=None).tolist() == later(early.solve(max_turns=None))
    assert late.cycle()[0].tolist() == later(early.cycle()[0])
    assert (late.solve() == -1).all()
    late.step()
    game = late[0]
    game.undo()
    assert (game.turn, game.state()) == (10**9, early[0].state())
    with pytest.raises(gg.BoardError, match="starts after turn 1000000000"):
        game.to_text()
    with pytest.raises(gg.BoardError, match="starts on turn 1000000000"):
        game.answer_with()


def test_a_game_that_starts_finished_has_no_move_to_make_or_undo():
    game = pair(heights=[0, 1], done=True, turn=7)[0]
    assert (game.solve().answer, game.cycle(), pickle.loads(pickle.dumps(game)).done) == (
        7,
        None,
        1,
    )
    assert repr(game.replay()) == "<Replay: stack game, 0 moves, finished on turn 7>"
    for call in game.step, game.undo:
        with pytest.raises(gg.MoveError):
            call()


def test_pieces_with_heights_may_outnumber_the_cells():
    position = stack_position(random.Random(1), (1, 3), 40, 36, blue=0)
    game = pickle.loads(pickle.dumps(gg.StackGame(*position, goal=36)))
    naive = naive_stack(*position, goal=36)
    answer = game.solve().answer
    while not naive.done:
        assert game.state().stacks == naive.position()[1]
        game.step_piece()
        naive.step_piece()
    assert (game.done, answer) == (True, naive.turn)
    with pytest.raises(gg.BoardError, match="give heights"):
        gg.StackGame(*position[:2])


def pair(**fields):
    return gg.StackBatch([[[0, 0]]], [(0, 0, 1), (0, 0, 1)], **{"goal": 2} | fields)


def apart(**fields):
    return gg.StackBatch([[[0, 0]]], [(0, 0, 1), (0, 1, 1)], **fields)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: pair(heights=[0, 1]), gg.BoardError, "already finished"),
        (lambda: pair(heights=[0, 1], done=True), gg.BoardError, "turn is 0; .* where done is"),
        (lambda: apart(done=True, turn=1), gg.BoardError, "no stack has the goal of 4"),
        (lambda: apart(done=2), gg.BoardError, "done is 2"),
        (lambda: apart(next_piece=0), gg.BoardError, "next_piece is 0"),
        (lambda: apart(turn=[0, -1]), gg.BoardError, "^board 1: turn is -1"),
        (lambda: apart(turn=None), gg.BoardError, r"turn\[0\] is None"),
        (lambda: apart(turn=10**12 + 1), gg.BoardError, "from 0 to 1000000000000"),
        (lambda: apart(turn=10**12).step(), gg.MoveError, "a batch ends at turn"),
        (lambda: apart(turn=[[1]]), gg.BoardError, r"turn has shape \(1, 1\)"),
        (lambda: apart(turn=[1, 2], done=[0] * 3), gg.BoardError, "turn has 2 boards, but done"),
        (lambda: gg.StackBatch([[0]], [(0, 0, 1)]), gg.BoardError, r"give \[colors\]"),
        (lambda: apart().tally(max_turns=None), TypeError, "max_turns is None"),
        (lambda: apart().step(turns=-1), ValueError, "turns is -1"),
        (lambda: apart().step(2), TypeError, "positional"),
        (lambda: apart().replace(start=(0, 0)), TypeError, "start"),
        (lambda: apart().replace(colors=[[3, 0]]), gg.BoardError, "colour 3"),
        (lambda: gg.SharkBatch.random(1, 1).tree_size(max_tree_size=-1), ValueError, "size is -1"),
    ],
)
def test_bad_use_is_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()


def naive_tree_size(naive):
    size = 0
    for cell in naive.legal_moves():
        branch = copy.deepcopy(naive)
        branch.step(cell)
        size += 1 + naive_tree_size(branch)
    return size


@pytest.mark.parametrize("shape", [(4, 4), (1, 7), (8, 8)], ids=str)
def test_tree_sizes_from_any_position(shape):
    choose, start = random.Random(1), (0, 1)
    positions = [shark_position(choose, shape, 16) for _ in range(60)]
    sizes = np.array([naive_tree_size(naive_shark(*it, start=start)) for it in positions])
    batch = gg.SharkBatch(*zip(*positions, strict=True), start=start)
    assert np.array_equal(batch.tree_size(), sizes)
    assert len(set(sizes)) > 4
    for limit in set(sizes):
        for call, whole in (batch.tree_size, sizes), (batch.solve, batch.solve()):
            assert np.array_equal(call(max_tree_size=limit), np.where(sizes > limit, -1, whole))


def test_a_limit_on_the_tree_gives_one_sweep_of_hard_boards_everywhere(simd_level):
    options = {"shape": (8, 8), "max_tree_size": 300}
    summary = gg.sweep(gg.SharkBatch, 200, 1, threads=3, keep=-1, **options)
    sizes = gg.SharkBatch.random(200, 1, shape=(8, 8)).tree_size(max_tree_size=300, threads=1)
    assert summary.indices.tolist() == np.flatnonzero(sizes == -1).tolist()
    assert f"too large (-1)  {summary.matches:6}" in str(summary)
    assert 0 < summary.matches < 200


def test_the_commands_take_a_limit_on_the_tree(cli):
    batch = gg.SharkBatch.random(20, 1, shape=(8, 8))
    answers = batch.solve(max_tree_size=99).tolist()
    solved = cli("solve", "shark", "--max-tree-size=99", stdin=batch.to_text())
    assert list(map(int, solved.stdout.split())) == answers
    flags = "--count=20", "--seed=1", "--shape=8x8", "--max-tree-size=99", "--json"
    swept = cli("sweep", "shark", *flags)
    assert json.loads(swept.stdout)["histogram"]["-1"] == answers.count(-1)


def test_replace_keeps_the_positions_and_rules_that_it_is_not_given():
    stacks = at_any_time((4, 4), 6, goal=5, bottom_only=True)
    sharks = gg.SharkBatch.random(50, 1, start=(1, 2))
    sharks.step()
    sharks.reset(np.arange(50) % 2 == 0)
    for batch in stacks, sharks:
        twin = batch.replace()
        twin.reset()
        assert (twin.state(), repr(twin)) == (batch.state(), repr(batch))
        assert np.array_equal(twin.solve(), batch.solve())
    changed = stacks.replace(bottom_only=False, colors=np.zeros((4, 4)))
    assert (changed.state(), changed.goal, changed.bottom_only) == (stacks.state(), 5, False)
    assert (changed.colors.shape, changed.colors.any(), stacks.colors.any()) == ((90, 4, 4), 0, 1)
    assert gg.StackBatch.random(3, 1).replace(pieces=[(0, 0, 1)]).pieces.shape == (3, 1, 3)


@pytest.mark.parametrize("one", [np.s_[0], np.s_[:1]], ids=["bare", "with its axis"])
def test_one_boards_array_serves_them_all(one):
    stacks, sharks = gg.StackBatch.random(9, 1), gg.SharkBatch.random(9, 1)
    for batch, names in (stacks, ("colors", "pieces")), (sharks, ("fish", "directions")):
        for shared, own in names, names[::-1]:
            first, each = getattr(batch, shared), {own: getattr(batch, own)}
            expected = type(batch)(**{shared: first[[0] * 9]}, **each).to_text()
            assert type(batch)(**{shared: first[one]}, **each).to_text() == expected
            assert batch[:1].replace(**each).to_text() == expected
            assert batch.replace(**{shared: first[one]}).to_text() == expected
            assert len(batch[:0].replace(**{shared: first[one]})) == 0


def test_moves_and_swims_make_a_table_with_a_column_for_each_field():
    bite = gg.SharkGame.random(1).step()
    for records in gg.StackGame.random(1).step(), bite.swims:
        table, kind = pd.DataFrame(records), type(records[0])
        assert set(table) == {name for name in vars(kind) if name[0] != "_"}
        for name in set(table) - {"swapped"}:
            assert table[name].tolist() == [getattr(record, name) for record in records]
    assert dataclasses.asdict(bite)["swims"][0]["swapped"] == bite.swims[0].swapped
