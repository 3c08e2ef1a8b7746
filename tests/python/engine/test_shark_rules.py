"""The shark game against the naive reference, and its named corner cases."""

import pytest
from boards import SHARK_TEXT, shark_boards
from hypothesis import given
from hypothesis import strategies as st
from reference import SHARK_MISTAKES, Shark

import gridgames as gg


def position(game):
    state = game.state()
    return state.fish, state.directions, state.shark, state.shark_direction, state.score


def reference(game, **options):
    return Shark(game.state().fish, game.state().directions, game.start, **options)


@given(shark_boards(), st.data())
def test_every_move_matches_the_reference(board, data):
    start = tuple(data.draw(st.integers(0, len(side) - 1)) for side in (board[0], board[0][0]))
    game, naive = gg.SharkGame(*board, start=start), Shark(*board, start)
    while True:
        result = game.solve()
        assert (result.answer, result.path) == naive.best()
        assert (position(game), game.legal_moves()) == (naive.position(), naive.legal_moves())
        assert game.done == game.state().done == (not naive.legal_moves())
        if game.done:
            break
        cell = data.draw(st.sampled_from(game.legal_moves()))
        sea = {at: fish for at, (fish, _) in naive.sea.items()}
        move = game.step(cell)
        naive.step(cell)

        assert (move.cell, move.fish) == (cell, sea.pop(cell))
        assert [swim.fish for swim in move.swims] == sorted(sea.values())
        for swim in move.swims:
            assert (sea.pop(swim.source), sea.get(swim.target)) == (swim.fish, swim.swapped)
            sea |= {swim.source: swim.swapped} if swim.swapped else {}
            sea[swim.target] = swim.fish
        assert sea == {at: fish for at, (fish, _) in naive.sea.items()}


@pytest.mark.parametrize("mistake", [None, *SHARK_MISTAKES])
def test_the_comparison_notices_each_known_mistake_and_nothing_else(mistake):
    games = gg.SharkBatch.random(100, 1)
    differs = (reference(game, mistake=mistake).answer() != game.solve().answer for game in games)
    assert any(differs) == bool(mistake)


def test_one_by_one():
    game = gg.SharkGame([[1]], [[5]])
    assert game.solve() == gg.SharkResult(1, ((0, 0),), (1,))
    assert game.step().swims == ()
    assert game.done


def test_one_by_two_has_a_fish_with_nowhere_to_go():
    game = gg.SharkGame([[1, 2]], [[7, 4]])
    (swim,) = game.step().swims
    assert str(swim) == "fish 2 has nowhere to go: stays"
    assert game.state().directions == ((0, gg.SharkDirection.DOWN_LEFT),)
    assert game.solve().answer == 3


@pytest.mark.parametrize("shape", [(7, 1), (1, 7), (5, 5)], ids=["n-by-1", "1-by-n", "5-by-5"])
def test_other_shapes(shape):
    batch = gg.SharkBatch.random(40, 2, shape=shape)
    expected = [reference(game).answer() for game in batch]
    assert batch.solve().tolist() == [game.solve().answer for game in batch] == expected


def test_steps_without_a_cell_follow_the_best_path():
    game = gg.SharkGame.parse(SHARK_TEXT)
    best = game.solve()
    moves = [game.step() for _ in best.path]
    assert [(move.cell, move.fish) for move in moves] == [*zip(best.path, best.eaten, strict=True)]
    assert (game.state().score, game.solve()) == (96, gg.SharkResult(96, (), ()))
    with pytest.raises(gg.MoveError, match="over"):
        game.step()


@pytest.mark.parametrize("cell", [(0, 1), (-1, 0), (9, 9), (2**70, 0), (1,), "a1", 3, (0.5, 0)])
def test_an_illegal_move_names_the_legal_ones_and_changes_nothing(cell):
    game = gg.SharkGame.parse(SHARK_TEXT)
    game.step([0, 0])
    before = game.state()
    with pytest.raises(gg.MoveError, match=r"can move to \(1, 0\), \(2, 0\), \(3, 0\)"):
        game.step(cell)
    assert game.state() == before


def test_max_nodes_gives_the_best_found_so_far():
    game = gg.SharkGame.random(1, shape=(8, 8), start=(3, 3))
    with pytest.raises(gg.SearchLimitError, match="max_nodes=500") as caught:
        game.solve(max_nodes=500)
    best = caught.value.best
    assert [game.step(cell).fish for cell in best.path] == list(best.eaten)
    assert game.state().score == best.answer > 0


def test_max_nodes_that_just_suffice():
    game = gg.SharkGame([[1, 2]], [[7, 4]])
    assert game.solve(max_nodes=2).answer == 3
    with pytest.raises(gg.SearchLimitError):
        game.solve(max_nodes=1)


def test_a_game_prints_as_a_board():
    game = gg.SharkGame([[1, 2], [3, 4]], [[7, 1], [1, 1]])
    assert str(game).splitlines()[:4] == [
        "2x2, score 0, no bite yet",
        "     0     1",
        "0   *1>    2^",
        "1    3^    4^",
    ]
