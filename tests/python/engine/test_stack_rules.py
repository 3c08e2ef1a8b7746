"""The stack game against the naive reference, and its named corner cases."""

import pickle
import random

import pytest
from boards import CASES, stack_boards
from hypothesis import given
from hypothesis import strategies as st
from reference import STACK_MISTAKES, Stack

import gridgames as gg


def position(game):
    state = game.state()
    return state.pieces, state.stacks, state.next_piece


def case(name, **rules):
    return gg.StackGame.parse((CASES / f"stack-{name}.in").read_bytes(), **rules)


@given(stack_boards(), st.integers(2, 6), st.booleans())
def test_every_move_matches_the_reference(board, goal, bottom_only):
    game = gg.StackGame(*board, goal=goal, bottom_only=bottom_only)
    naive = Stack(*board, goal, bottom_only)
    result = game.solve(max_turns=25)
    while not naive.done and (naive.turn < 25 or naive.next_piece != 1):
        before = game.state()
        move = game.step_piece()
        naive.step_piece()
        assert (position(game), game.turn, game.done) == (naive.position(), naive.turn, naive.done)

        (*source, facing), (*target, now) = (
            state.pieces[move.piece - 1] for state in (before, game.state())
        )
        stack, moved = before.stacks[move.source], source != target
        assert move.piece == before.next_piece
        assert (move.source, move.target, move.direction) == (tuple(source), tuple(target), now)
        assert move.carried == (stack[stack.index(move.piece) + 1 :] if moved else ())
        assert (move.bounced, move.finished) == (facing != now, naive.done)
        assert move.flipped == (moved and naive.colors[move.target] == 1)
    assert result.answer == (naive.turn if naive.done else -1)
    assert result.state == (game.state() if naive.done else None)


@pytest.mark.parametrize("mistake", [None, *STACK_MISTAKES])
def test_the_comparison_notices_each_known_mistake_and_nothing_else(mistake):
    def differs(game):
        naive = Stack.parse(game.to_text(), mistake=mistake)
        try:
            if Stack.parse(game.to_text(), mistake=mistake).answer() != game.solve().answer:
                return True
        except TimeoutError:
            return True
        while not game.done and game.turn < 20:
            game.step_piece()
            naive.step_piece()
            if position(game) != naive.position():
                return True
        return False

    named = [case(name) for name in ("finishes-on-turn-1000", "finishes-on-turn-1001")]
    seeded = gg.StackBatch.random(200, 1, shape=(4, 4), pieces=8, blue=0.2)
    assert any(map(differs, [*named, case("nothing-can-move"), *seeded])) == bool(mistake)


def test_a_finish_in_mid_turn_stops_the_later_pieces():
    game = gg.StackGame([[0] * 5], [(0, col, 1) for col in range(5)])
    moves = game.step()
    assert [move.piece for move in moves] == [1, 2, 3]
    assert game.state().stacks == {(0, 3): (4, 3, 2, 1), (0, 4): (5,)}
    assert (game.done, game.turn, game.state().next_piece) == (True, 1, None)
    for step in (game.step, game.step_piece):
        with pytest.raises(gg.MoveError, match="finished on turn 1"):
            step()


def test_turn_1000_counts():
    game = case("finishes-on-turn-1000")
    assert (game.solve().answer, game.solve().outcome) == (1000, gg.Outcome.FINISHED)
    assert game.solve(max_turns=999).answer == -1


def test_turn_1001_does_not_count():
    game = case("finishes-on-turn-1001")
    assert game.solve() == gg.StackResult(-1, gg.Outcome.UNFINISHED, None)
    assert game.solve(max_turns=1001).answer == game.solve(max_turns=None).answer == 1001
    assert game.cycle() is None


def test_eleven_pieces():
    batch = gg.StackBatch.random(100, 3, shape=(6, 6), pieces=11, blue=0.15)
    expected = [Stack.parse(game.to_text()).answer(100) for game in batch]
    assert batch.solve(max_turns=100).tolist() == expected
    assert len(set(expected)) > 10


def test_an_endless_game_is_proved_so():
    game = gg.StackGame([[0, 0, 0, 0]] * 4, [(row, 0, 1) for row in range(4)])
    assert game.solve(max_turns=None) == gg.StackResult(-1, gg.Outcome.NEVER, None)
    assert game.solve(max_turns=10**18).outcome is gg.Outcome.UNFINISHED
    assert game.cycle() == (1, 6)


def test_a_period_can_outgrow_any_machine_word():
    primes = [n for n in range(2, 200) if all(n % d for d in range(2, n))]
    colors = [[0] * (p + 1) + [2] * (200 - p) for p in primes]
    game = gg.StackGame(colors, [(row, 1, 1) for row in range(len(primes))])
    product = 2
    for prime in primes:
        product *= prime
    assert game.cycle() == (0, product)


def test_undo_takes_back_steps_of_both_kinds():
    game, choose = gg.StackGame.random(1, pieces=7, goal=8, blue=0.1), random.Random(1)
    trail = []
    for _ in range(3000):
        if trail and choose.random() < 0.35:
            game.undo()
            assert (game.state(), game.turn) == trail.pop()
        else:
            trail.append((game.state(), game.turn))
            choose.choice([game.step, game.step_piece])()
    while trail:
        game.undo()
        assert (game.state(), game.turn) == trail.pop()


def test_undo_takes_back_one_step_however_many_came_before():
    game, states = gg.StackGame.random(1, pieces=3), []
    for step in [game.step_piece, game.step] * 1500:
        states.append(game.state())
        step()
    for twin in game.copy(), pickle.loads(pickle.dumps(game)), game:
        for state in reversed(states):
            twin.undo()
            assert twin.state() == state
        assert twin.turn == 0


def test_equal_positions_are_equal_whatever_led_there():
    game = gg.StackGame([[0, 0, 0]], [(0, 1, 1)])
    first = game.state()
    for _ in range(4):
        game.step()
    assert {first} == {game.state()}
    assert first != gg.StackGame([[0, 0, 1]], [(0, 1, 1)]).state()


def test_moves_are_a_sequence_of_sentences():
    moves = gg.StackGame([[0, 0, 1], [2, 0, 2]], [(0, 0, 2), (0, 1, 1), (1, 1, 1)]).step()
    assert str(moves).splitlines() == [
        "piece 1 bounces and moves right onto white (0, 1)",
        "piece 2 carries 1 right onto red (0, 2): turned over",
        "piece 3 is blocked both ways: stays, now facing left",
    ]
    assert moves == list(moves) == [*moves[:2], moves[-1]] == list(reversed(moves))[::-1]
    assert (moves.index(moves[1]), moves.count(moves[1]), moves[2] in moves) == (1, 1, True)
    with pytest.raises(IndexError):
        moves[3]


def test_a_game_prints_as_a_board():
    game = gg.StackGame([[0, 0, 1], [2, 0, 2]], [(0, 0, 1), (0, 1, 3)])
    game.step_piece()
    assert str(game).splitlines()[:4] == [
        "turn 1: 2x3, 2 pieces, piece 2 to move",
        "    0   1     2",
        "0   .   .2^1> R",
        "1   B   .     B",
    ]
    assert len(str(gg.StackGame.random(1, shape=(1024, 1024), pieces=5000))) < 3000
