"""What a notebook is given for a game, a state or a batch."""

import base64
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

import gridgames as gg
from gridgames._stack import art
from gridgames._view import svg


def played(game, steps):
    for _ in range(steps):
        if not game.done:
            game.step()
    return game


def words(drawn, sprite=None):
    root = ElementTree.fromstring(drawn._repr_svg_())
    return list((root.find(f".//*[@data-sprite='{sprite}']") if sprite else root).itertext())


def displayed(value):
    return DisplayFormatter().format(value)[0]


GAMES = [
    gg.StackGame.random(1),
    gg.StackGame.random(1, red=0, blue=1),
    played(gg.StackGame.random(1, shape=(4, 4), blue=0), 100),
    gg.StackGame.random(1, shape=(1, 1), pieces=1),
    gg.SharkGame.random(1),
    played(gg.SharkGame.random(2), 1),
    played(gg.SharkGame.random(1, shape=(1, 1)), 1),
]
BOARDS = GAMES + [game.state() for game in GAMES]
BATCHES = [kind.random(count, 1) for kind in (gg.StackBatch, gg.SharkBatch) for count in (0, 2, 50)]


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_a_board_shows_as_svg_html_and_readable_text(board):
    forms = displayed(board)
    assert forms.keys() == {"image/svg+xml", "text/html", "text/plain"}
    assert forms["text/plain"] == str(board)
    assert max(len(form.encode()) for form in forms.values()) < 30_000


@pytest.mark.parametrize("drawn", BOARDS + BATCHES, ids=repr)
def test_a_picture_shares_nothing_with_its_page(drawn):
    root = ElementTree.fromstring(drawn._repr_svg_())
    assert {node.tag.partition("}")[2] for node in root.iter()} <= {
        "svg",
        "g",
        "rect",
        "path",
        "text",
    }
    assert not any({"id", "class", "style"} & node.attrib.keys() for node in root.iter())
    background = root[0].attrib
    assert (background["width"], background["height"]) == (root.get("width"), root.get("height"))

    image = ElementTree.fromstring(drawn._repr_html_())
    assert image.tag == "img"
    assert base64.b64decode(image.get("src").partition(",")[2]).decode() == drawn._repr_svg_()


def test_games_in_a_list_stay_short():
    assert displayed(GAMES[:1]) == {"text/plain": repr(GAMES[:1])}


def test_cell_colours_differ_in_lightness_alone():
    def luminance(color):
        digits = color[1:] if len(color) == 7 else "".join(2 * digit for digit in color[1:])
        red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(digits))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    white, red, blue = (luminance(art.FILLS[color]) for color in gg.Color)
    assert white / red > 1.8
    assert red / blue > 1.8


def test_the_heading_follows_a_stack_game():
    game = gg.StackGame([[0, 0, 0, 0]], [(0, 0, 1), (0, 3, 2)], goal=2, bottom_only=True)
    headings = [words(game, "title") + words(game, "status")]
    while not game.done:
        game.step_piece()
        headings.append(words(game, "title") + words(game, "status"))
    assert headings == [
        ["Before turn 1", "Next to move", "1"],
        ["Turn 1", "Next to move", "2"],
        ["After turn 1", "Next to move", "1"],
        ["Finished on turn 2", "Bottom to top", "2", "1"],
    ]
    assert "A stack of 2 finishes. Only bottom pieces move." in words(game)


def test_a_stack_too_tall_to_draw_shows_its_ends_and_counts_the_rest():
    game = gg.StackGame([[0] * 30], [(0, col, 1) for col in range(30)], goal=30)
    game.step()
    (stack,) = game.state().stacks.values()
    _, *slabs = words(game, "status")
    (gap,) = (slab for slab in slabs if slab.startswith("+"))
    below, hidden = slabs.index(gap), int(gap)
    assert slabs == [*map(str, stack[:below]), gap, *map(str, stack[below + hidden :])]
    assert words(game, f"gap over {stack[0]}") == ["+25"]


def test_the_heading_names_what_the_shark_can_bite():
    game = gg.SharkGame([[1, 2, 3, 4]], [[7, 7, 7, 7]])
    assert words(game, "status") == ["The shark will start by biting 1"]
    game.step()
    ahead = game.state().fish[0][1:]
    assert words(game, "status") == ["The shark can bite {}, {} or {}".format(*ahead)]
    assert words(game, "title") == ["Score 1"]


def test_a_huge_board_shows_a_small_part():
    game = gg.StackGame.random(1, shape=(1024, 1024), pieces=65_535)
    assert max(map(len, displayed(game).values())) < 30_000
    assert "This is part of a board of 1024×1024 cells." in words(game)


@pytest.mark.parametrize("batch", BATCHES, ids=repr)
def test_a_batch_shows_a_summary_and_its_first_boards(batch):
    first = list(batch[:3])
    forms = displayed(batch)
    assert forms["text/plain"].split("\n\n") == [
        repr(batch),
        *(f"[{index}] {game}" for index, game in enumerate(first)),
    ]
    *boards, summary, _ = words(batch)
    assert summary == repr(batch)[1:-1]
    assert boards == [word for game in first for word in words(game)]


def test_words_stay_words():
    hostile = "</text><script>&\"'"
    node = ElementTree.fromstring(svg.text(hostile, 0, 0, aria_label=hostile))
    assert (node.text, node.get("aria-label")) == (hostile, hostile)


def test_drawing_code_loads_late_and_needs_no_numpy():
    script = """
import sys, gridgames as gg
assert "gridgames._view.svg" not in sys.modules
for game in gg.StackGame.random(1), gg.SharkGame.random(1):
    game._repr_html_(), game.replay()._repr_html_()
print("numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


@pytest.mark.parametrize("height", [1, 2, 3, 6])
def test_a_gap_and_a_plate_part_a_stack_from_the_one_above(height):
    pieces = [(0, 0, 1)] + [(1, 0, 1)] * height
    game = gg.StackGame([[0] * 12] * 2, pieces, [0, *range(height)], goal=9)
    sprites = {it.get("data-sprite"): it for it in ElementTree.fromstring(game.to_svg())}

    def span(group):
        middle, half = float(group.get("transform").split()[1][:-1]), -float(group[0].get("y"))
        return middle - half, middle + half

    above, plate, below = map(
        span, [sprites["piece 1"], sprites["mark plate 1"], sprites[f"piece {height + 1}"]]
    )
    assert above[1] <= plate[0] + 0.1
    assert below[0] - plate[1] > 8


@pytest.mark.parametrize(
    "game", [gg.StackGame.random(1, 278, shape=(4, 6)), gg.SharkGame.random(2)]
)
def test_the_legend_has_every_colour_that_fills_a_piece_or_a_mark(game):
    recording = game._record(**game._spec.filled({}, game._spec.replaying))
    legend = "".join(symbol for symbol, _ in recording.first.legend)
    drawn = "".join(it.art for frame in recording.frames() for it in frame.sprites.values())
    plain = {"none", svg.WHITE, svg.INK, svg.FAINT_INK}
    assert all(fill in legend for fill in set(re.findall('fill="(.*?)"', drawn)) - plain)
