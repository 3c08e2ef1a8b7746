"""`check` on one board that the user gives."""

import pickle

import pytest
from sources import LANGUAGES

import gridgames as gg
from gridgames import Verdict


def stack_game(shape=(6, 6), pieces=5, **rules):
    return gg.StackBatch.random(1, 1, shape=shape, pieces=pieces, **rules)[0]


def test_only_that_board_is_run_and_shown():
    game, asked = stack_game(), set()
    report = gg.check(gg.StackGame, lambda text: asked.add(text) or 0, board=game)
    assert asked == {game.to_text()} == {report.game.to_text()}
    assert (report.cases, report.expected, report.got) == (1, game.solve().answer, 0)
    assert report.mistakes == ()
    assert str(report).startswith(f"wrong answer on your board\n\nThe input:\n{game.to_text()}")
    assert str(pickle.loads(pickle.dumps(report))) == str(report)


def test_the_boards_own_rules_are_used():
    game = stack_game(bottom_only=True)
    assert gg.check(gg.StackGame, lambda text: 0, board=game).game.bottom_only
    report = gg.check(gg.StackGame, lambda text: game.solve().answer, board=game)
    assert str(report) == "no fault found in 1 board"


def test_a_file_that_it_reads_is_still_found(write):
    path = write(".py", LANGUAGES[".py"][2].replace("NAME", "input.txt"))
    report = gg.check(gg.SharkGame, path, timeout=60, board=gg.SharkBatch.random(1, 1)[0])
    assert report.verdict is Verdict.READS_FILE


def moved():
    game = stack_game()
    game.step()
    return game


@pytest.mark.parametrize(
    ("game", "board", "error", "message"),
    [
        (gg.StackGame, "4 4", TypeError, r"such as StackGame.parse\(text\)"),
        (gg.SharkGame, stack_game(), TypeError, "is a StackGame; it must be a SharkGame"),
        (gg.StackGame, moved(), ValueError, "board has moved"),
        (gg.StackGame, stack_game(shape=(13, 13)), ValueError, "from 4x4 to 12x12"),
        (gg.StackGame, stack_game(shape=(4, 5)), ValueError, "a square"),
        (gg.StackGame, stack_game(pieces=11), ValueError, "from 4 to 10 pieces"),
        (gg.StackGame, stack_game(goal=5), ValueError, "goal is 5"),
        (gg.SharkGame, gg.SharkBatch.random(1, 1, shape=(3, 3))[0], ValueError, "limits, 4x4"),
    ],
)
def test_a_board_that_the_judge_would_not_give_is_refused(game, board, error, message):
    with pytest.raises(error, match=message):
        gg.check(game, len, board=board)
