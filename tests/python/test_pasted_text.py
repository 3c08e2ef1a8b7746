"""Boards among other text: each is read, or the user is told."""

import re
import warnings

import pytest
from boards import CASES, SHARK_TEXT, STACK_TEXT, shark_boards, stack_boards
from hypothesis import given, settings
from hypothesis import strategies as st

import gridgames as gg

GAMES = {"stack": gg.StackGame, "shark": gg.SharkGame}
OTHER_SHARK = gg.SharkGame.random(1).to_text()
TEXTS = {"stack": STACK_TEXT, "shark": SHARK_TEXT}
BOARDS = {
    # Rows of two colours can be read as a header, which has a test of its own.
    "stack": stack_boards(5)
    .filter(lambda board: len(board[0][0]) != 2)
    .map(lambda board: gg.StackGame(*board).to_text()),
    "shark": shark_boards(4).map(lambda board: gg.SharkGame(*board).to_text()),
}


def read(game, text):
    """The boards, and the warnings."""
    with warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always")
        boards = [each.to_text() for each in GAMES[game].parse_all(text)]
    assert {warning.filename for warning in told} <= {__file__}
    return boards, [str(warning.message) for warning in told]


def rows(pattern, gap=" "):
    return lambda text: "".join(
        pattern.format(gap.join(row.split())) + "\n" for row in text.splitlines()
    )


@pytest.mark.parametrize("case", sorted(CASES.glob("pasted/*.in")), ids=lambda path: path.stem)
def test_saved_files_give_their_answers_or_name_the_line(cli, case):
    done, line = cli("solve", case.name[:5], case), case.with_suffix(".line")
    if (done.stdout, done.stderr) != (case.with_suffix(".out").read_text(), ""):
        assert f"{case.name}: line {int(line.read_text())}: " in done.stderr


READ = {
    "semicolons": rows("{}", ";"),
    "quoted-csv": rows('"{}"', '","'),
    "quoted-rows": rows("'{}',"),
    "list-rows": rows("    [{}],", ", "),
    "c-rows": rows("{{{}}}, // a row", ", "),
    "table": rows("| {} |", " | "),
    "mail": rows("> > {}"),
    "assigned": lambda text: f"board = [{rows('[{}],', ', ')(text).strip()}]\n",
    "html": lambda text: f"<pre>{text.strip()}</pre>\n",
    "label": lambda text: f"입력: {text}",
    "touching-label": lambda text: f"input:{text}",
    "numbered-label": lambda text: f"Case #1: {text}",
    "numbered-item": lambda text: f"1. {text}",
    "label-on-one-line": lambda text: f"in {' '.join(text.split())} out 7\n",
    "comment-after": lambda text: f"{text.strip()}  # 9\n",
    "answer-after": lambda text: f"{text.strip()} -> 9\n",
    "prose": lambda text: (
        f"4×4 판에서 시작한다.\n\n1. 먼저 (0, 0) 칸을 본다.\n2026-12-25\n1번\n{text}"
    ),
    "prose-with-a-number": lambda text: f"3 boards follow\n17837 새로운 게임 2\n{text}",
}


@pytest.mark.parametrize("form", READ.values(), ids=READ)
@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=40)
@given(data=st.data())
def test_a_pasted_board_is_read_among_plain_ones(game, form, data):
    plain, pasted = data.draw(BOARDS[game]), data.draw(BOARDS[game])
    text = f"{form(pasted)}\n{plain}\n{form(pasted)}{form(plain)}"
    assert read(game, text) == ([pasted, plain, pasted, plain], [])


@pytest.mark.parametrize("form", READ.values(), ids=READ)
@pytest.mark.parametrize("game", GAMES)
def test_pasted_boards_across_many_blocks(game, form):
    text = TEXTS[game]
    assert read(game, (form(text) + text) * 1500) == ([text] * 3000, [])


TOLD = {
    "javadoc": rows(" * {}"),
    "hash": rows("# {}"),
    "slashes": rows("//{}"),
    "one-line-comment": lambda text: f"/* {' '.join(text.split())} */\n",
    "labelled-rows": rows("row: {}"),
}


@pytest.mark.parametrize("form", TOLD.values(), ids=TOLD)
@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=40)
@given(data=st.data())
def test_a_skipped_board_gets_a_warning(game, form, data):
    plain, skipped = TEXTS[game], data.draw(BOARDS[game])
    boards, (warning,) = read(game, f"{plain}\n{form(skipped)}\n{plain}")
    assert boards == [plain] * 2
    assert warning.startswith(f"line {plain.count(chr(10)) + 2}: the numbers ")


@pytest.mark.parametrize(
    "form",
    [
        rows("{}", "-"),
        rows("<tr><td>{}</td></tr>", "</td><td>"),
        lambda text: re.sub(r"\d+", r"\g<0>.0", text),
        lambda text: text.replace(" ", "\n"),
        lambda text: text.translate({ord("0") + digit: 0xFF10 + digit for digit in range(10)}),
        lambda text: rows("[{}]")(text).replace("2", "99"),
    ],
)
@pytest.mark.parametrize("game", GAMES)
def test_any_boards_worth_of_numbers_gets_a_warning(game, form):
    boards, told = read(game, TEXTS[game] + form(TEXTS[game]))
    assert (boards, len(told)) == ([TEXTS[game]], 1)


@pytest.mark.parametrize(
    "title", ["[1]", '"2"', "(3)", "[4, 4]", "Test 3 1", "Test 1 2", "Board 4x4", "[2x2]", "> 7"]
)
@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=40)
@given(data=st.data())
def test_a_title_is_neither_a_count_nor_a_part_of_a_board(game, title, data):
    boards = data.draw(st.lists(BOARDS[game], min_size=2, max_size=2))
    assert read(game, "".join(f"{title}\n{board}" for board in boards))[0] == boards
    assert read(game, f"{title}\n{TEXTS[game]}" * 2) == ([TEXTS[game]] * 2, [])


@pytest.mark.parametrize(
    ("game", "title", "board"),
    [
        ("stack", "Test 3 1", "2 2\n0 1\n2 1\n1 1 1\n2 2 1\n"),
        ("stack", "input: 3x2 2", "2 2\n0 0\n0 0\n1 1 1\n1 2 1\n"),
        ("shark", f"last row: {SHARK_TEXT.splitlines()[3]}", SHARK_TEXT),
    ],
)
def test_a_title_that_could_begin_a_board_stays_a_title_with_a_warning(game, title, board):
    boards, (warning,) = read(game, f"{title}\n{board}")
    assert (boards, warning.startswith("line 1: "), "title" in warning) == ([board], True, True)


def test_the_halves_of_two_quoted_boards_make_no_third():
    quoted = rows("> {}")(SHARK_TEXT)
    boards, told = read("shark", quoted.replace("13 3", "13 0") + quoted + "\n" + quoted)
    assert (boards, len(told)) == ([SHARK_TEXT], 1)
    assert "up to line 8" in told[0]


def test_a_list_of_answers_is_no_board():
    assert read("shark", SHARK_TEXT * 40 + "96\n" * 40)[1] == []


def test_warnings_are_bounded():
    boards, told = read("shark", (rows("# {}")(SHARK_TEXT) + SHARK_TEXT) * 1000)
    assert (len(boards), len(told), "980 more places" in told[-1]) == (1000, 21, True)


def test_a_warning_can_be_made_an_error():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        with pytest.raises(UserWarning, match=r"line 5: .* comment"):
            gg.SharkBatch.parse(SHARK_TEXT + rows("# {}")(SHARK_TEXT))


def indexed(text):
    return "".join(f"{index},{row}\n" for index, row in enumerate(text.splitlines()))


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("shark", ",0,1,2,3,4,5,6,7\n" + indexed(SHARK_TEXT), "line 1: .*header=False"),
        ("shark", ",a,b,c,d,e,f,g,h\n" + indexed(SHARK_TEXT), "line 2: .*index column"),
        ("stack", "0,1,2,3\n" + STACK_TEXT, "line 1: .*spreadsheet's header"),
        ("stack", rows("[{}]")(SHARK_TEXT), "line 1: .*the shark game"),
        ("stack", gg.SharkGame.random(1, shape=(5, 5)).to_text(), "line 1: .*the shark game"),
        ("shark", gg.StackGame.random(1).to_text(), "line 1: .*the stack game"),
        ("shark", "input.txt", "a file's name"),
        ("shark", r"C:\Users\me\a rather long name of a folder\1.in", "a file's name"),
        ("shark", "\n" + rows("# {}")(SHARK_TEXT), "line 2: no board found: .* in a comment"),
        ("shark", "in: " + SHARK_TEXT.replace("9 1", "9 0"), "line 3: .* direction 0"),
        ("shark", rows('"{}"')(SHARK_TEXT.replace("9 1", "9 0")), "line 3: .* direction 0"),
        ("shark", SHARK_TEXT.replace("14", "l4"), 'line 1: .*"l4" is not a whole number'),
        ("shark", "NaN" + SHARK_TEXT[1:] + OTHER_SHARK, 'line 1: the word "NaN"'),
        ("stack", STACK_TEXT.replace("0 0 1 1", "#N/A 0 1 1"), 'line 2: .*"#N/A"'),
        ("stack", "in: " + STACK_TEXT.replace("4 1 4", "4 1 5"), "line 8: .* direction 5"),
        ("stack", STACK_TEXT.replace("4 4", "4 4q"), 'line 1, where "4q" is not a whole number'),
        ("stack", "1번\n" + STACK_TEXT.replace("4 1 4", "4 1 5"), "line 9: .* direction 5"),
    ],
)
def test_an_error_names_the_real_line_and_cause(game, text, message):
    with pytest.raises(gg.ParseError, match=message):
        GAMES[game].parse_all(text)


def test_the_largest_board_is_read_in_quotes():
    text = gg.StackGame.random(1, shape=(1024, 1024), pieces=65_535).to_text()
    assert read("stack", "board: " + rows('"{}"', '", "')(text)) == ([text], [])


def test_a_row_of_colours_is_no_small_board():
    assert read("stack", f"row: 1 1 0 1 1 2 1 0\n{STACK_TEXT}") == ([STACK_TEXT], [])
    skipped = gg.StackGame([[1, 1, 0, 1, 1, 2]] * 6, [(0, 0, 1)]).to_text()
    boards, told = read("stack", rows(" * {}")(skipped) + STACK_TEXT)
    assert (boards, len(told)) == ([STACK_TEXT], 1)
