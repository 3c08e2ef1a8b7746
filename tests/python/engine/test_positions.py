"""Games and batches that start from any position, against the naive reference."""

import copy
import functools
import pickle
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from positions import (
    naive_answer,
    naive_cycle,
    naive_shark,
    naive_stack,
    shark_position,
    stack_position,
)

import gridgames as gg

pytestmark = pytest.mark.xdist_group("positions")

SEEDED = st.integers(0, 2**32).map(random.Random)
SHAPES = st.tuples(st.integers(1, 4), st.integers(2, 4))


@functools.cache
def stack_sample(shape, count, goal, bottom_only):
    choose, rules = random.Random(1), {"goal": goal, "bottom_only": bottom_only}
    positions = [stack_position(choose, shape, count, goal, blue=0.25) for _ in range(150)]
    answers = {
        limit: [naive_answer(naive_stack(*it, **rules), limit) for it in positions]
        for limit in (0, 1, 2, 17, 120)
    }
    small = count <= 8
    cycles = [naive_cycle(naive_stack(*it, **rules)) for it in positions] if small else None
    return positions, rules, answers, cycles


@pytest.mark.parametrize(
    "kind",
    [
        ((4, 4), 6, 4, False),
        ((5, 3), 7, 5, True),
        ((1, 9), 4, 3, False),
        ((8, 8), 8, 4, False),
        ((16, 16), 32, 9, False),
        ((3, 20), 6, 4, False),
    ],
    ids=str,
)
def test_stack_positions_on_every_path(kind, simd_level):
    positions, rules, answers, cycles = stack_sample(*kind)
    *arrays, next_piece = zip(*positions, strict=True)
    batch = gg.StackBatch(*arrays, next_piece=next_piece, **rules)
    games = [gg.StackGame(*position, **rules) for position in positions]
    assert len(set(answers[120])) > 3
    for limit, expected in answers.items():
        assert batch.solve(max_turns=limit).tolist() == expected
        assert [game.solve(limit).answer for game in games] == expected
    if cycles:
        assert [game.cycle() for game in games] == cycles
        batch.step()
        assert list(zip(*batch.cycle(), strict=True)) == [it or (-1, -1) for it in cycles]
        assert (batch.solve(max_turns=None) == -1).tolist() == list(map(bool, cycles))


@functools.cache
def shark_sample(shape, most_fish):
    choose, start = random.Random(1), (shape[0] // 2, shape[1] // 2)
    positions = [shark_position(choose, shape, most_fish) for _ in range(250)]
    hunts, values = [], []
    for position in positions:
        naive = naive_shark(*position, start=start)
        hunts.append(naive.best())
        values.append({})
        for cell in naive.legal_moves():
            branch = copy.deepcopy(naive)
            branch.step(cell)
            values[-1][cell] = branch.best()[0]
    return positions, start, hunts, values


@pytest.mark.parametrize(
    "kind",
    [((4, 4), 16), ((2, 2), 4), ((1, 1), 1), ((1, 7), 7), ((3, 6), 16), ((8, 8), 14), ((2, 20), 9)],
    ids=str,
)
def test_shark_positions_on_every_path(kind, simd_level):
    positions, start, expected, values = shark_sample(*kind)
    batch = gg.SharkBatch(*zip(*positions, strict=True), start=start)
    hunts, table = batch.hunts(), batch.values()
    assert batch.solve().tolist() == hunts.answer.tolist() == [score for score, _ in expected]
    assert table.shape == batch.state().prey.shape
    for index, position in enumerate(positions):
        game, bites, shark = gg.SharkGame(*position, start=start), hunts.bites[index], position[2]
        result = game.solve()
        assert ((result.answer, result.path), game.values()) == (expected[index], values[index])
        padding = hunts.path.shape[1] - bites
        assert hunts.path[index].tolist() == [*map(list, result.path)] + [[-1, -1]] * padding
        assert hunts.eaten[index].tolist() == [*result.eaten] + [0] * padding
        by_distance = {
            max(abs(row - shark[0]), abs(col - shark[1])): value
            for (row, col), value in values[index].items()
            if position[3]
        }
        assert table[index].tolist() == [by_distance.get(d + 1, -1) for d in range(table.shape[1])]


def test_a_low_score_does_not_hide_a_perfect_hunt_or_a_better_one(simd_level):
    """A shark that eats every fish left has the best score, whatever it ate before."""
    stepped = gg.SharkBatch.random(60, 3, first=725, shape=(6, 6), start=(2, 2))
    stepped.step()
    state, best = stepped.state(), stepped.solve()
    assert (best == 666).any()
    poorer = gg.SharkBatch(state.fish, state.directions, state.shark, state.shark_direction)
    for threads in (1, 3):
        assert np.array_equal(poorer.solve(threads=threads), best - state.score)
        assert np.array_equal(poorer.values(threads=threads).max(axis=1), best - state.score)
    assert np.array_equal(poorer.hunts().path, stepped.hunts().path)


@given(SEEDED, SHAPES, st.integers(2, 5), st.booleans())
def test_a_stack_game_plays_undoes_and_resets_from_its_position(choose, shape, goal, bottom_only):
    position = stack_position(choose, shape, choose.randint(1, shape[0] * shape[1]), goal)
    rules = {"goal": goal, "bottom_only": bottom_only}
    game, naive = gg.StackGame(*position, **rules), naive_stack(*position, **rules)
    trail = []
    while not game.done and len(trail) < 12:
        state = game.state()
        assert ((state.pieces, state.stacks, state.next_piece), game.turn) == (
            naive.position(),
            naive.turn,
        )
        assert gg.StackGame.from_state(state, **rules).state() == state
        trail.append((state, game.turn))
        step = choose.choice(["step", "step_piece"])
        getattr(game, step)()
        getattr(naive, step)()
    twin, from_batch = pickle.loads(pickle.dumps(game)), gg.StackBatch.concat([game])[0]
    game.reset()
    for earlier in reversed(trail):
        twin.undo()
        assert (twin.state(), twin.turn) == earlier
    while (from_batch.state(), from_batch.turn) != trail[0]:
        from_batch.undo()
    for at_start in game, twin, from_batch:
        assert (at_start.state(), at_start.turn) == trail[0]
        assert (at_start.colors.tolist(), at_start.pieces.tolist()) == (
            position[0],
            [*map(list, position[1])],
        )
        with pytest.raises(gg.MoveError, match="no step to undo"):
            at_start.undo()


@given(SEEDED, SHAPES)
def test_a_shark_game_plays_undoes_and_resets_from_its_position(choose, shape):
    position, start = shark_position(choose, shape), (0, 1)
    game, naive = gg.SharkGame(*position, start=start), naive_shark(*position, start=start)
    trail = [game.state()]
    while True:
        state = game.state()
        assert (
            state.fish,
            state.directions,
            state.shark,
            state.shark_direction,
            state.score,
        ) == naive.position()
        assert gg.SharkGame.from_state(state).state() == state
        if game.done:
            break
        cell = choose.choice(game.legal_moves())
        game.step(cell)
        naive.step(cell)
        trail.append(game.state())
    twin = pickle.loads(pickle.dumps(game))
    game.reset()
    for earlier in reversed(trail[:-1]):
        twin.undo()
        assert twin.state() == earlier
    assert (game.state(), game.fish.tolist(), game.directions.tolist()) == (trail[0], *position[:2])
    with pytest.raises(gg.MoveError, match="no step to undo"):
        twin.undo()


def test_a_batchs_state_goes_straight_back_in():
    sharks = gg.SharkBatch.random(300, 1)
    sharks.step()
    sharks.reset(np.arange(300) % 7 == 0)
    it = sharks.state()
    again = gg.SharkBatch(it.fish, it.directions, it.shark, it.shark_direction, it.score)
    assert (again.state(), again.hunts()) == (it, sharks.hunts())

    stacks = gg.StackBatch.random(300, 1, shape=(5, 5), blue=0.2)
    stacks.step()
    stacks = stacks[~stacks.state().done]
    it, answers = stacks.state(), stacks.solve()
    again = gg.StackBatch(stacks.colors, it.pieces, it.heights)
    assert np.array_equal(again.state().heights, it.heights)
    assert np.array_equal(again.solve(max_turns=999), np.where(answers < 0, -1, answers - 1))


def stack(heights, next_piece=1, **rules):
    pieces = [(0, 0, 1), (0, 0, 1), (0, 0, 1), (0, 1, 1)]
    return gg.StackGame([[0, 0], [0, 0]], pieces, heights, next_piece, **rules)


def shark(*position, fish=((0, 2), (0, 4)), directions=((0, 1), (0, 1))):
    return gg.SharkGame(fish, directions, *position)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: stack(None), r"^pieces 1 and 2 start on one cell, \(0, 0\); give heights"),
        (lambda: stack([0, 1, 2, 1]), r"^piece 4 has height 1, but it floats.* \(0, 1\)"),
        (lambda: stack([0, 1, 3, 0]), r"^piece 3 has height 3, but there is a gap at height 2"),
        (lambda: stack([1, 0, 1, 0]), r"^pieces 1 and 3 both have height 1 on \(0, 0\)"),
        (lambda: stack([0, 1, -1, 0]), "^piece 3 has height -1"),
        (lambda: stack([0, 1, 2, 65_536]), "^piece 4 has height 65536"),
        (lambda: stack([0, 1, 2, 0.5]), r"heights\[3\] is 0.5"),
        (lambda: stack([0, 1, 2]), r"heights has shape \(3,\); it must have shape \(4,\)"),
        (lambda: stack([0, 1, 2, 0], goal=3), r"already finished: \(0, 0\) holds 3 pieces"),
        (lambda: stack([0, 1, 2, 0], None), "already finished"),
        (lambda: stack([0, 1, 2, 0], 5), "^next_piece is 5; it must be from 1 to 4"),
        (lambda: stack([0, 1, 2, 0], 0), "^next_piece is 0"),
        (lambda: stack([0, 1, 2, 0], 10**40), "^next_piece is a number of about"),
        (lambda: gg.StackBatch([[[0]]] * 2, [[(0, 0, 1)]] * 2, [[0], [1]]), "^board 1: .* floats"),
        (lambda: shark(), r"^cell \(0, 0\) has fish 0; .* unless shark is given"),
        (lambda: shark((0, 1), 1), r"^the shark is on fish 2, at \(0, 1\)"),
        (lambda: shark((2, 0), 1), r"^shark is \(2, 0\); cells run from \(0, 0\) to \(1, 1\)"),
        (lambda: shark((0, 0)), "^shark_direction is missing"),
        (lambda: shark((0, 0), 9), "^shark_direction is 9"),
        (lambda: shark((0, 0), gg.StackDirection.UP), "other game"),
        (lambda: shark((0, 0, 0), 1), r"^shark has shape \(3,\)"),
        (lambda: shark((0, 0), 1, 5), "^score is 5; it must be from 0 to 4"),
        (lambda: shark((0, 0), 1, -1), "^score is -1"),
        (lambda: shark((0, 0), 1, 65_536), "^score is 65536"),
        (lambda: shark((0, 0), 1, fish=[[0, 2], [0, 2]]), "each appears once"),
        (lambda: shark((0, 0), 1, directions=[[0, 1], [3, 1]]), "with no fish it must be 0"),
        (lambda: shark((0, 0), 1, directions=[[0, 0], [0, 1]]), r"\(0, 1\) has direction 0"),
        (lambda: gg.SharkGame([[1]], [[1]], score=1), "^score is 1, but there is no shark"),
        (lambda: gg.SharkGame([[1]], [[1]], None, 3), "^shark_direction is 3, but there is no"),
        (
            lambda: gg.SharkBatch([[[0]], [[1]]], [[[0]], [[1]]], (0, 0), 1),
            "^board 1: the shark is",
        ),
    ],
)
def test_an_illegal_position_is_named(make, message):
    with pytest.raises(gg.BoardError, match=message):
        make()


def test_from_state_takes_only_an_unfinished_state_of_its_own_game():
    with pytest.raises(gg.BoardError, match="already finished"):
        gg.StackGame.from_state(stack([0, 1, 2, 0]).solve().state)
    for kind, other in (gg.StackGame, shark((0, 0), 7)), (gg.SharkGame, stack([0, 1, 2, 0])):
        with pytest.raises(TypeError, match=f"state is {type(other.state()).__name__}"):
            kind.from_state(other.state())


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (stack([0, 1, 2, 0]), r"a stack on \(0, 0\)"),
        (gg.StackGame([[0, 0]], [(0, 0, 1), (0, 1, 1)], next_piece=2), "piece 2 to move"),
        (shark((0, 0), 7), "after the first bite"),
    ],
)
def test_text_refuses_what_it_cannot_hold(game, cause):
    with pytest.raises(ValueError, match=f"^the text format cannot hold it: .*{cause}"):
        game.to_text()
    with pytest.raises(ValueError, match=f"^board 0: .*{cause}"):
        game._spec.batch.concat([game]).to_text()


def test_text_holds_a_position_that_is_a_plain_start():
    for game in gg.StackGame.random(1), gg.SharkGame.random(1):
        assert type(game).from_state(game.state()).to_text() == game.to_text()


@given(SEEDED)
def test_a_stack_replay_from_a_position_ends_where_the_reference_does(choose):
    position = stack_position(choose, (3, 3), 4, 4, blue=0.3)
    game, naive = gg.StackGame(*position), naive_stack(*position)
    ending = f"finished on turn {game.solve().answer}"
    if cycle := naive_cycle(naive):
        ending = f"after turn {sum(cycle)} repeats that after turn {cycle[0]}"
    assert repr(game.replay()).endswith(f"{ending}>")


def test_pictures_show_the_position_and_its_score():
    assert ">Turn 1<" in stack([0, 1, 2, 0], 3)._repr_svg_()
    game = shark((0, 0), 7, 3)
    assert ">Score 3<" in game._repr_svg_()
    assert repr(game.replay()).endswith(f"score {game.solve().answer}>")
    assert repr(shark((0, 0), 1, 2).replay()) == "<Replay: shark game, 0 bites, score 2>"
