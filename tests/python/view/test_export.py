"""Figures, frames and GIFs, and what a replay's frames say."""

import hashlib
import pickle
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from boards import CASES, SHARK_TEXT, STACK_TEXT
from reference import SHARK_STEPS

import gridgames as gg
from gridgames._view import svg

GAMES = [gg.StackGame.parse(STACK_TEXT), gg.SharkGame.parse(SHARK_TEXT)]


def caption(frame):
    return " ".join(node.text for node in ElementTree.fromstring(frame) if node.text)


def crosses(frame):
    """Where the marks of what blocked the way are, in half cells from the mover's cell."""
    ways = ElementTree.fromstring(frame).find(".//*[@data-sprite='mark ways']")
    marked = (it for it in ([] if ways is None else ways) if it[0].get("fill") == svg.MAGENTA)
    places = (map(float, re.findall(r"-?[\d.]+", it.get("transform"))) for it in marked)
    return [(round(y / 40), round(x / 40)) for x, y in places]


@pytest.mark.parametrize("drawn", [*GAMES, *(game.state() for game in GAMES)], ids=repr)
def test_a_bare_figure_is_the_board_alone(drawn):
    whole, bare = (ElementTree.fromstring(drawn.to_svg(bare=it)) for it in (False, True))
    assert drawn.to_svg() == drawn._repr_svg_()
    assert set(bare.itertext()) == {words for words in whole.itertext() if words.isdigit()}
    assert svg.PAPER not in drawn.to_svg(bare=True)
    assert int(bare.get("height")) < int(whole.get("height")) - 80


def test_a_bare_figures_numbers_lie_on_a_light_strip():
    rulers = ElementTree.fromstring(GAMES[0].to_svg(bare=True)).findall(".//*[@data-axis]")
    assert len(rulers) == 2
    for strip, *numbers in rulers:
        x, y, width, height = (float(strip.get(it)) for it in ("x", "y", "width", "height"))
        assert min(bytes.fromhex(strip.get("fill")[1:])) > 200
        assert all(0 < float(it.get("x")) - x < width for it in numbers)
        assert all(10 < float(it.get("y")) - y < height for it in numbers)


@pytest.mark.parametrize("bottom_only", [False, True])
def test_a_frame_drawn_from_its_changes_equals_the_picture_of_its_position(bottom_only):
    def on_board(picture):
        names = "piece", "gap", "mark plate", "mark finish", "title", "status"
        groups = ElementTree.fromstring(picture).iterfind("*[@data-sprite]")
        return {
            ElementTree.tostring(it) for it in groups if it.get("data-sprite").startswith(names)
        }

    rules = {"goal": 9, "bottom_only": bottom_only}
    game = gg.StackGame.random(1, shape=(4, 4), pieces=14, blue=0.1, **rules)
    _, *frames = game.replay(4).frames()
    assert any("gap over" in frame for frame in frames)
    for frame in frames:
        game.step_piece()
        assert on_board(frame) == on_board(game.to_svg())


def test_a_long_sea_goes_on_below():
    root = ElementTree.fromstring(gg.SharkGame.random(1, shape=(1, 64)).to_svg())
    places = {it.get("transform") for it in root.iter() if "fish" in it.get("data-sprite", "")}
    assert (len(places), int(root.get("width")) < 1200) == (64, True)


def test_a_stack_game_has_a_frame_for_each_move():
    game = GAMES[0].copy()
    first, *frames = game.replay().frames()
    assert len({ElementTree.fromstring(it).get("viewBox") for it in [first, *frames]}) == 1
    for frame in frames:
        assert caption(frame).lower().startswith(str(game.step_piece()))
    assert game.done


@pytest.mark.parametrize(
    ("colors", "piece", "cause", "marked"),
    [
        ([0, 0], (0, 0, 1), "", []),
        ([0, 0], (0, 1, 1), "The edge blocks the way right", [(0, 1)]),
        ([2, 0, 0], (0, 1, 2), "A blue cell blocks the way left", [(0, -1)]),
        ([0, 0], (0, 0, 3), "The edge blocks the way up and down", [(-1, 0), (1, 0)]),
        ([0, 2], (0, 0, 1), "way right; the edge blocks the way left", [(0, 1), (0, -1)]),
    ],
)
def test_a_bounce_names_and_marks_its_cause(colors, piece, cause, marked):
    frame = list(gg.StackGame([colors], [piece]).replay(2).frames())[1]
    assert (cause in caption(frame), "blocks" in caption(frame)) == (True, bool(cause))
    assert crosses(frame) == marked


@pytest.mark.parametrize("shape", [(4, 4), (1, 3), (3, 2)])
@pytest.mark.parametrize("seed", range(4))
def test_a_turning_fish_names_and_marks_all_that_was_in_its_way(seed, shape):
    game = gg.SharkGame.random(seed, shape=shape)
    frames = game.replay().frames()
    while not game.done:
        move, _, _ = game.step(), next(frames), next(frames)
        for swim, frame in zip(move.swims, frames, strict=False):
            turns = 8 if swim.source == swim.target else swim.turns
            steps = [
                SHARK_STEPS[(swim.direction - 1 - back) % 8 + 1] for back in range(turns, 0, -1)
            ]
            cells = [(swim.source[0] + down, swim.source[1] + right) for down, right in steps]
            assert crosses(frame) == steps
            assert (f"which goes to {swim.source}" in caption(frame)) == bool(swim.swapped)
            assert ("he shark blocks" in caption(frame)) == (move.cell in cells)
            assert ("he edge blocks" in caption(frame)) == bool(set(cells) - {move.cell})
    assert len(list(frames)) == 1


def test_every_ending_states_the_answer():
    def ending(game):
        return caption(list(game.replay().frames())[-1])

    endless = gg.StackGame.parse((CASES / "stack-nothing-can-move.in").read_bytes())
    assert ending(GAMES[0]).endswith("the answer is 7")
    assert ending(endless).endswith("the answer is -1")
    assert ending(GAMES[1]).endswith("The answer is 96")
    worse = GAMES[1].copy()
    worse.step()
    cell, score = min(worse.values().items(), key=lambda entry: entry[1])
    worse.step(cell)
    assert ending(worse).endswith(f"The answer from where this replay starts is {score}")


def test_a_replay_that_is_cut_short_states_no_answer():
    ending = caption(list(GAMES[0].replay(2).frames())[-1])
    assert ending.endswith("the replay stops before the answer is known")


def test_a_stored_replay_keeps_its_frames_and_its_page(tmp_path):
    stored = (Path(__file__).parents[2] / "fixtures/version-3.replays.pickle").read_bytes()
    for replay, digest in pickle.loads(stored):
        assert hashlib.sha256("".join(replay.frames()).encode()).hexdigest() == digest
        assert "last move" in replay._page().partition('id="legend"')[2]


def test_a_replay_of_the_first_release_has_frames():
    stored = (Path(__file__).parents[2] / "fixtures/version-1.pickle").read_bytes()
    captions = list(map(caption, pickle.loads(stored)["Replay"].frames()))
    assert (len(captions), captions[1].startswith("The shark eats fish 1")) == (6, True)


@pytest.fixture
def image():
    pytest.importorskip("resvg_py")
    return pytest.importorskip("PIL.Image")


def test_a_gif_shows_the_frames(image, tmp_path, cli):
    from PIL import ImageChops, ImageSequence

    from gridgames._view import gif

    replay = GAMES[0].replay(2)
    replay.save(tmp_path / "game.GIF")
    with image.open(tmp_path / "game.GIF") as saved:
        shown = [frame.convert("RGB") for frame in ImageSequence.Iterator(saved)]
    assert (tmp_path / "game.GIF").read_bytes().endswith(b";")
    assert len({frame.tobytes() for frame in shown}) == 9
    for frame, drawn in zip(shown, gif._rendered(replay.frames()), strict=True):
        assert ImageChops.difference(frame, drawn).convert("L").getextrema()[1] < 40
    # The title is there, though no font of the system is used.
    assert shown[0].crop((20, 20, 200, 50)).convert("L").getextrema()[0] < 80

    done = cli("trace", "stack", "--max-turns", 2, "--gif", tmp_path / "2.gif", stdin=STACK_TEXT)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert (tmp_path / "2.gif").read_bytes() == (tmp_path / "game.GIF").read_bytes()


def test_a_gif_gives_time_to_read_or_the_seconds_that_are_asked(image, tmp_path):
    from PIL import ImageSequence

    def times(**options):
        replay.save(tmp_path / "game.gif", **options)
        with image.open(tmp_path / "game.gif") as saved:
            return [frame.info["duration"] / 1000 for frame in ImageSequence.Iterator(saved)]

    replay = GAMES[0].replay(1)
    for seconds, frame in zip(times(), replay.frames(), strict=True):
        assert 0.5 < seconds - len(caption(frame).split()) / 4 < 4
    assert times(seconds=0.29) == [0.29] * 5


@pytest.mark.parametrize(
    ("name", "seconds"),
    [*(("a.gif", it) for it in (0, -1, 0.01, 656, float("nan"), "1")), ("a.html", 1)],
)
def test_seconds_that_cannot_be_used_are_refused(tmp_path, name, seconds):
    with pytest.raises((ValueError, TypeError), match=r"^seconds is"):
        GAMES[0].replay(1).save(tmp_path / name, seconds=seconds)
    assert not list(tmp_path.iterdir())


def test_a_long_gif_is_refused_before_any_drawing(tmp_path, cli, monkeypatch):
    monkeypatch.setattr("gridgames._view.replay.pack", lambda _: pytest.fail("it was drawn"))
    path = CASES / "stack-finishes-on-turn-1000.in"
    with pytest.raises(ValueError, match=r"1,001 frames, and a GIF may have 1,000.*max_turns"):
        gg.StackGame.parse(path.read_bytes()).replay(100).save(tmp_path / "long.gif")
    done = cli("trace", "stack", path, "--gif", tmp_path / "long.gif")
    assert (done.returncode, "a GIF may have 1,000" in done.stderr) == (2, True)
    assert "--first-turn and --max-turns" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("game", [*GAMES, gg.SharkGame([[1]], [[1]])], ids=repr)
def test_the_number_of_frames_is_known_beforehand(game):
    recording = game._record(**game._spec.filled({}, game._spec.replaying))
    assert recording.length == len(list(recording.frames()))


def test_a_gif_without_its_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ImportError, match=r"gridgames\[gif\]"):
        GAMES[0].replay().save(tmp_path / "game.gif")


def test_other_images_and_videos_are_refused_and_all_else_is_html(tmp_path):
    replay = GAMES[0].replay()
    for name in "a.png", "a.SVG", "a.mp4", "a.webp", "a.gif.txt", "Main.java":
        with pytest.raises(ValueError, match=r"use \.html or \.gif"):
            replay.save(tmp_path / name)
    for name in "gif", "a.htm", "a.gif.page":
        replay.save(tmp_path / name)
    assert [path.read_bytes()[:9] for path in tmp_path.iterdir()] == [b"<!doctype"] * 3
