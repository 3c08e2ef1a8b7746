"""Boards among other text: a line is part of a board, is plainly no board, or is refused."""

import random
import re
from contextlib import suppress

import numpy as np
import pytest
from boards import CASES, SHARK_TEXT, STACK_TEXT, shark_boards, stack_boards
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import gridgames as gg

pytestmark = pytest.mark.filterwarnings("error")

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
    return [each.to_text() for each in GAMES[game].parse_all(text)]


def refused_line(game, text):
    with pytest.raises(gg.ParseError, match='put "# " before it') as caught:
        read(game, text)
    return caught.value.line


def rows(pattern, gap=" "):
    return lambda text: "".join(
        pattern.format(gap.join(row.split())) + "\n" for row in text.splitlines()
    )


@pytest.mark.parametrize("case", sorted(CASES.glob("pasted/*.in")), ids=lambda path: path.stem)
def test_saved_files_give_their_answers_or_name_the_line(cli, case):
    done, line = cli("solve", case.name[:5], case), case.with_suffix(".line")
    if line.exists():
        assert (done.returncode, done.stdout) == (2, "")
        assert f"{case.name}: line {int(line.read_text())}: " in done.stderr
    else:
        answers = case.with_suffix(".out").read_text()
        assert (done.returncode, done.stdout, done.stderr) == (0, answers, "")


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
    "fence": lambda text: f"```text\n{text}```\n",
    "answer-below": lambda text: f"{text}7\n",
    "title": lambda text: f"Test 3 1\n{text}",
    "title-in-brackets": lambda text: f"[4, 4]\n{text}",
    "size-as-title": lambda text: f"Board 4x4\n{text}",
    "labelled-answers": lambda text: f"{text}answers: 7 33 -1\n",
    "floats": lambda text: re.sub(r"(?<![x\d])\d+(?![x\d])", r"\g<0>.0", text),
    "full-width": lambda text: text.translate({ord("0") + it: 0xFF10 + it for it in range(10)}),
    "prose-with-a-number": lambda text: f"3 boards follow\n17837 새로운 게임 2\n{text}",
}


# Drawing boards takes longer than reading them, so each draw serves every form.
@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_a_pasted_board_is_read_among_plain_ones(game, data):
    plain, pasted = data.draw(BOARDS[game]), data.draw(BOARDS[game])
    for name, form in READ.items():
        text = f"{form(pasted)}\n{plain}\n{form(pasted)}{form(plain)}"
        assert read(game, text) == [pasted, plain, pasted, plain], name


@pytest.mark.parametrize("form", READ.values(), ids=READ)
@pytest.mark.parametrize("game", GAMES)
def test_pasted_boards_across_many_blocks(game, form):
    text = TEXTS[game]
    assert read(game, (form(text) + text) * 1500) == [text] * 3000


def slips(text):
    """One number deleted, doubled or made a letter, or one of several rows deleted or doubled."""
    for number in re.finditer(r"\d+(x\d+|\.0)?", text):
        for new in "", f"{number[0]} {number[0]}", "O":
            yield text[: number.start()] + new + text[number.end() :]
    lines = text.splitlines(keepends=True)
    if sum(len(re.findall(r"\d+(?:x\d+|\.0)?", line)) >= 3 for line in lines) > 1:
        for at, line in enumerate(lines):
            for new in "", line * 2:
                yield "".join([*lines[:at], new, *lines[at + 1 :]])


def board_of(game, chance):
    """With fewer than three columns, a slip can leave the clean text of another board."""
    shape = chance.choice([(4, 4), (4, 4), (3, 3), (2, 3), (1, 4), (5, 6), (3, 4)])
    options = {"pieces": chance.randint(1, 4)} if game == "stack" else {}
    return GAMES[game].random(chance.getrandbits(32), shape=shape, **options).to_text()


BARE = {"bare": str, "one-line": lambda text: " ".join(text.split()) + "\n"}


@pytest.mark.parametrize("form", (READ | BARE).values(), ids=READ | BARE)
@pytest.mark.parametrize("game", GAMES)
def test_a_slip_gives_the_same_boards_or_an_error(game, form):
    chance = random.Random(1)
    for _ in range(25):
        boards = [board_of(game, chance) for _ in range(3)]
        others = [chance.choice([form, *BARE.values(), *READ.values()]) for _ in boards]
        at = chance.randrange(3)
        parts = [other(board) for other, board in zip(others, boards, strict=True)]
        before, after = "".join(parts[:at]), "".join(parts[at + 1 :])
        assert read(game, before + form(boards[at]) + after) == boards
        for damaged in slips(form(boards[at])):
            with suppress(gg.ParseError):
                assert read(game, before + damaged + after) == boards, before + damaged + after


COMMENTS = {
    "hash": rows("# {}"),
    "touching-hash": rows("#{}"),
    "slashes": rows("//{}"),
    "one-line": lambda text: f"/* {' '.join(text.split())} */\n",
    "touching-one-line": lambda text: f"#{' '.join(text.split())}\n",
}


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_a_board_in_a_comment_is_skipped(game, data):
    plain, skipped = TEXTS[game], data.draw(BOARDS[game])
    for name, form in COMMENTS.items():
        assert read(game, f"{plain}\n{form(skipped)}\n{plain}") == [plain] * 2, name


@pytest.mark.parametrize("form", [rows(" * {}"), rows("row: {}")], ids=["javadoc", "labels"])
@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=40)
@given(data=st.data())
def test_a_board_with_a_word_on_each_row_is_refused(game, form, data):
    plain, skipped = TEXTS[game], data.draw(BOARDS[game])
    first = plain.count("\n") + 2
    line = refused_line(game, f"{plain}\n{form(skipped)}\n{plain}")
    assert first <= line < first + skipped.count("\n")


@pytest.mark.parametrize(
    "form",
    [
        rows("{}", "-"),
        rows("<tr><td>{}</td></tr>", "</td><td>"),
        rows("row: {}\nand then, after a long sentence, comes the next row"),
        lambda text: re.sub(r"\d+", r"\g<0>.5", text),
        lambda text: text.replace(" ", "\n"),
        lambda text: rows("[{}]")(text).replace("2", "99"),
        lambda text: f"#2 {' '.join(text.split())}\n",
    ],
)
@pytest.mark.parametrize("game", GAMES)
def test_any_boards_worth_of_numbers_is_refused_until_it_is_a_comment(game, form):
    text = TEXTS[game]
    assert refused_line(game, text + form(text)) > text.count("\n")
    assert read(game, text + rows("# {}")(form(text))) == [text]


TITLES = [
    "[1]",
    '"2"',
    "(3)",
    "[4, 4]",
    "Test 3 1",
    "Test 1 2",
    "Board 4x4",
    "[2x2]",
    "> 7",
    "Case 1: 4x4, 4 pieces",
]


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_a_title_is_neither_a_count_nor_a_part_of_a_board(game, data):
    boards = data.draw(st.lists(BOARDS[game], min_size=2, max_size=2))
    # A first row of fish 1 to 4 is a board with `[2x2]`, which the next test refuses.
    assume(all(sorted(board.split()[:8:2]) != ["1", "2", "3", "4"] for board in boards))
    for title in TITLES:
        assert read(game, "".join(f"{title}\n{board}" for board in boards)) == boards, title
        assert read(game, f"{title}\n{TEXTS[game]}" * 2) == [TEXTS[game]] * 2, title


@pytest.mark.parametrize(
    ("game", "title", "board"),
    [
        ("stack", "Test 3 1", "2 2 0 1 2 1 1 1 1 2 2 1\n"),
        ("stack", "input: 3x2 2", "2 2\n0 0\n0 0\n1 1 1\n1 2 1\n"),
        ("shark", "[2x2]", gg.SharkGame(np.arange(1, 17).reshape(4, 4), np.ones((4, 4))).to_text()),
        ("shark", "Board 2x8", " ".join(SHARK_TEXT.split())),
        ("shark", f"last row: {SHARK_TEXT.splitlines()[3]}", SHARK_TEXT),
    ],
)
def test_a_title_that_could_begin_a_board_is_refused(game, title, board):
    with pytest.raises(gg.ParseError, match=r"line 1\b"):
        read(game, f"{title}\n{board}")
    assert read(game, f"# {title}\n{board}") == read(game, board)


def test_the_halves_of_two_quoted_boards_make_no_third():
    quoted = rows("> {}")(SHARK_TEXT)
    assert refused_line("shark", quoted.replace("13 3", "13 0") + quoted + "\n" + quoted) == 1


@pytest.mark.parametrize("answer", ["96\n", "7\n", "Case 1: 7\n"])
def test_a_list_of_answers_is_no_board(answer):
    assert read("shark", SHARK_TEXT * 40 + answer * 40) == [SHARK_TEXT] * 40


@pytest.mark.parametrize("dtype", [int, float])
def test_what_numpy_writes_and_prints_is_read(tmp_path, dtype):
    numbers = np.array(SHARK_TEXT.split(), dtype).reshape(4, 8)
    np.savetxt(tmp_path / "board.txt", numbers)
    saved = (tmp_path / "board.txt").read_text()
    for text in saved, str(numbers), repr(numbers), repr(numbers.reshape(4, 4, 2)):
        assert read("shark", text) == [SHARK_TEXT]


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
        ("shark", SHARK_TEXT.replace("\n", "\\r\\n"), "line 1: .*backslash"),
        ("stack", rows('"{}\\n" +')(STACK_TEXT), "line 2: (?!.*spreadsheet).*backslash"),
        ("shark", rows('"{}" +')(SHARK_TEXT), 'line 1: (?!.*spreadsheet).*"\\+"'),
        ("stack", rows("> {}")(STACK_TEXT + "1 1 1"), "line 10: .*a row too many"),
        ("stack", "1번\n" + STACK_TEXT.replace("4 1 4", "4 1 5"), "line 9: .* direction 5"),
    ],
)
def test_an_error_names_the_real_line_and_cause(game, text, message):
    with pytest.raises(gg.ParseError, match=message):
        GAMES[game].parse_all(text)


def test_the_largest_board_is_read_in_quotes():
    text = gg.StackGame.random(1, shape=(1024, 1024), pieces=65_535).to_text()
    assert read("stack", "board: " + rows('"{}"', '", "')(text)) == [text]


def test_a_row_of_colours_is_no_small_board():
    assert refused_line("stack", f"row: 1 1 0 1 1 2 1 0\n{STACK_TEXT}") == 1
    skipped = gg.StackGame([[1, 1, 0, 1, 1, 2]] * 6, [(0, 0, 1)]).to_text()
    assert refused_line("stack", rows(" * {}")(skipped) + STACK_TEXT) <= 8
