"""`replay()` without a browser: where it stops, what it refuses, and how it is kept."""

import copy
import errno
import os
import pickle
import stat
from pathlib import Path

import pytest

import gridgames as gg

CASES = Path(__file__).parents[2] / "cases"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links, modes and pipes")


def case(name):
    return gg.StackGame.parse((CASES / f"stack-{name}.in").read_bytes())


@pytest.fixture(scope="module")
def replay():
    return gg.SharkGame.random(2).replay()


@pytest.mark.parametrize("index", range(40))
def test_a_stack_replay_ends_where_solve_and_cycle_say(index):
    game = gg.StackGame.random(5, index, shape=(4, 5), pieces=5, blue=0.25)
    if cycle := game.cycle():
        start, period = cycle
        ending = f"the position after turn {start + period} repeats that after turn {start}"
    else:
        ending = f"finished on turn {game.solve(None).answer}"
    assert repr(game.replay(None)).endswith(f"{ending}>")


def test_turn_1000_counts_and_fits_in_a_megabyte(tmp_path):
    replay = case("finishes-on-turn-1000").replay()
    assert repr(replay).endswith("finished on turn 1000>")
    replay.save(tmp_path / "long.html")
    assert (tmp_path / "long.html").stat().st_size < 1_000_000


def test_turn_1001_does_not_count():
    replay = case("finishes-on-turn-1001").replay()
    assert repr(replay).endswith("10,000 moves, unfinished at the limit of turn 1000>")


@pytest.mark.parametrize(("max_turns", "moves"), [(0, 0), (1, 7), (2, 17)])
def test_a_replay_starts_within_a_turn(max_turns, moves):
    game = case("finishes-on-turn-1000")
    for _ in range(3):
        game.step_piece()
    assert f" {moves} moves, unfinished" in repr(game.replay(max_turns))


@pytest.mark.parametrize("game", [gg.StackGame.random(1), gg.SharkGame.random(2)], ids=repr)
def test_a_replay_leaves_its_game_alone_and_survives_copying(game):
    before = pickle.dumps(game)
    replay = game.replay()
    assert pickle.dumps(game) == before
    for twin in pickle.loads(pickle.dumps(replay)), copy.copy(replay), copy.deepcopy(replay):
        assert (type(twin), twin, hash(twin)) == (gg.Replay, replay, hash(replay))
        assert twin._repr_html_() == replay._repr_html_()


@pytest.mark.parametrize("kind", [gg.StackGame, gg.SharkGame])
def test_a_replay_does_not_follow_its_game(kind):
    game = kind.random(2, shape=(4, 4))
    replay = game.replay()
    game.step()
    assert replay == kind.random(2, shape=(4, 4)).replay()


@pytest.mark.parametrize(
    ("shape", "pieces"), [((25, 2), 1), ((24, 24), 101), ((1024, 1024), 65_535)]
)
def test_a_large_board_is_refused(shape, pieces):
    with pytest.raises(ValueError, match="at most 24x24 with 100 pieces"):
        gg.StackGame.random(1, shape=shape, pieces=pieces).replay()


def test_a_long_game_is_refused_with_a_limit_that_fits():
    game = gg.StackGame.random(1, shape=(24, 24), pieces=100, blue=0.1, goal=200)
    with pytest.raises(ValueError, match=r"50,000 moves.*set max_turns to 500 or less"):
        game.replay(None)


def test_bad_limits_are_refused():
    with pytest.raises(ValueError, match="max_turns is -1"):
        gg.StackGame.random(1).replay(-1)
    with pytest.raises(TypeError, match="max_nodes is 'many'"):
        gg.SharkGame.random(1).replay("many")
    with pytest.raises(gg.SearchLimitError):
        gg.SharkGame.random(1, shape=(8, 8), start=(3, 3)).replay(max_nodes=10)


def test_save_replaces_a_file_and_leaves_nothing_else(replay, tmp_path):
    path = tmp_path / "상어 [1] & 2.html"
    path.write_text("old")
    replay.save(str(path))
    assert path.read_bytes().startswith(b"<!doctype html>")
    assert list(tmp_path.iterdir()) == [path]


def test_a_full_disk_leaves_the_old_file(replay, tmp_path, monkeypatch):
    def fill_the_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "replay.html"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(OSError, match=r"No space left on device: .*replay\.html"):
        replay.save(path)
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_missing_folder_is_named(replay, tmp_path):
    with pytest.raises(FileNotFoundError) as raised:
        replay.save(tmp_path / "missing" / "replay.html")
    assert raised.value.filename == str(tmp_path / "missing" / "replay.html")


@posix_only
def test_save_keeps_a_link_and_a_mode(replay, tmp_path):
    path, link = tmp_path / "private.html", tmp_path / "link.html"
    path.touch(mode=0o600)
    link.symlink_to(path)
    replay.save(link)
    assert link.is_symlink()
    assert path.stat().st_size > 0
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@posix_only
def test_save_writes_into_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        gg.SharkGame([[1]], [[1]]).replay().save(tmp_path / "pipe")
        assert pipe.read().startswith(b"<!doctype html>")


def test_a_notebook_that_drops_the_player_says_why(replay):
    still = replay._repr_html_().partition('">')[2]
    assert (still.startswith("<img "), "not trusted" in still) == (True, True)
