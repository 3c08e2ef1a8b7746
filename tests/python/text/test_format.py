"""The text format: what people really save, and what slips they make."""

import re

import pytest
from boards import CASES, SHARK_TEXT, STACK_TEXT, shark_boards, stack_boards
from hypothesis import given
from hypothesis import strategies as st

import gridgames as gg

pytestmark = pytest.mark.filterwarnings("error")

GAMES = {"stack": gg.StackGame, "shark": gg.SharkGame}
TEXTS = {"stack": STACK_TEXT, "shark": SHARK_TEXT}
BOARDS = {
    "stack": stack_boards(3).map(lambda board: gg.StackGame(*board)),
    "shark": shark_boards(4).map(lambda board: gg.SharkGame(*board)),
}


def texts(game, text):
    return [game.to_text() for game in GAMES[game].parse_all(text)]


@pytest.mark.parametrize("answers", sorted(CASES.glob("*.out")), ids=lambda path: path.stem)
def test_saved_files_give_their_answers(answers):
    games = GAMES[answers.name[:5]].parse_all(answers.with_suffix(".in").read_bytes())
    assert [str(game.solve().answer) for game in games] == answers.read_text().split()


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("shark-repeated-fish", 4, "fish 6, as .* each appears once"),
        ("shark-word-inside", 3, 'a word inside a board: "oops"'),
        ("stack-cut-short", 8, "ends after 3 of 4 pieces"),
        ("stack-two-on-a-cell", 9, "pieces 3 and 4 start on one cell"),
        ("stack-wrong-count", 1, "count of boards is 3, but the text holds 2"),
        ("stack-zero-based", 6, "row 0; rows count from 1"),
    ],
)
def test_saved_files_are_refused_with_line_and_cause(name, line, cause):
    with pytest.raises(gg.ParseError, match=f"^line {line}: .*{cause}") as caught:
        GAMES[name[:5]].parse_all((CASES / f"{name}.in").read_bytes())
    assert caught.value.line == line


FORMS = {
    "cr": lambda text: text.replace("\n", "\r"),
    "crlf": lambda text: text.replace("\n", " \r\n"),
    "line-separator": lambda text: text.replace("\n", "\u2028"),
    "blank-lines": lambda text: text.replace("\n", "\n\n \n"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "spreadsheet": lambda text: text.replace(" ", ",").replace("\n", ",,\n"),
    "wide-spaces": lambda text: text.replace(" ", "\u3000"),
    "padded": lambda text: re.sub(r"\d+", lambda number: f"{number[0]:0>3}", text),
    "one-line": lambda text: text.replace("\n", " "),
    "utf-16-le": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "korean-code-page": lambda text: ("예제 입력 1\n" + text).encode("cp949"),
    "end-of-file-mark": lambda text: text + "\x1a",
    "long-comment": lambda text: "# " + "가 나 " * 50_000 + "\n" + text,
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("game", GAMES)
def test_forms_read_as_the_clean_text(game, form):
    assert texts(game, form(TEXTS[game] * 1500)) == [TEXTS[game]] * 1500


@pytest.mark.parametrize(
    "between", ["-1\n", "->33\n", "Case #2:\n", "\ufeff", "# 1 2 3 4 5\n", "ex1\n"]
)
@pytest.mark.parametrize("game", GAMES)
def test_what_stands_between_boards_is_passed_over(game, between):
    assert texts(game, f"3\n{(TEXTS[game] + between) * 3}") == [TEXTS[game]] * 3


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_a_round_trip_changes_nothing(game, data):
    games = data.draw(st.lists(BOARDS[game], min_size=1, max_size=3))
    again = GAMES[game].parse_all("".join(each.to_text() for each in games))
    assert [each.state() for each in again] == [each.state() for each in games]


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_a_slip_in_one_number_never_changes_or_drops_a_board(game, data):
    boards = [each.to_text() for each in data.draw(st.lists(BOARDS[game], min_size=2, max_size=3))]
    layout = data.draw(st.sampled_from([str, lambda text: text.replace("\n", " ") + "\n"]))
    after = data.draw(st.sampled_from(["", "\n", "1\n", "2\n\n", "next\n"]))
    text = "".join(layout(board) + after for board in boards)
    for number in re.finditer(r"\d+", text):
        for slip in ("", "?", "O", f"{number[0]}q", f"{number[0]} 1"):
            damaged = text[: number.start()] + slip + text[number.end() :]
            try:
                read = texts(game, damaged)
            except gg.ParseError:
                continue
            # A slip in a tiny board can leave the clean text of another.
            is_clean = "".join(layout(board) + after for board in read).split() == damaged.split()
            assert read == boards or is_clean, (number, slip)


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("stack", "", "line 1: no board found"),
        ("stack", "a title\n\n", "no board found"),
        ("stack", STACK_TEXT.encode("utf-16-le"), "UTF-16 without its byte-order mark"),
        ("stack", STACK_TEXT.replace(" ", ".5 "), r'"\d.5" is not a whole number'),
        ("stack", STACK_TEXT.replace("0 1 0 2", "0 1 0 3"), r"line 4: cell \(3, 4\) has colour 3"),
        ("stack", STACK_TEXT.replace("3 4 3", "3 4\n3"), "line 10: the board is cut short"),
        ("stack", STACK_TEXT.replace("3 4 3", "3 4 3 1"), "line 9: .* too many numbers or too few"),
        ("stack", "4\n4\n0\n", "line 2: 4 stands alone"),
        ("stack", "3x5\n", "the number of pieces is missing"),
        ("stack", SHARK_TEXT, "line 1: .* the shark game .*the number of pieces is 5"),
        ("shark", STACK_TEXT, "line 1: .* the stack game .*line 9: the text ends"),
        ("shark", SHARK_TEXT * 3 + SHARK_TEXT.replace("9 1", "9 0"), "line 15: .* direction 0"),
        ("shark", SHARK_TEXT * 3 + SHARK_TEXT.replace("9 1", "109 1"), "line 15: .* fish 109"),
        ("shark", "9x9\n", "1 to 64 cells"),
    ],
)
def test_refusals(game, text, message):
    with pytest.raises(gg.ParseError, match=message):
        GAMES[game].parse_all(text)


def test_parse_refuses_several_boards():
    with pytest.raises(gg.ParseError, match="line 5: a second board"):
        gg.SharkGame.parse(SHARK_TEXT * 2)


def test_a_batch_holds_boards_of_one_size():
    assert gg.SharkBatch.parse(SHARK_TEXT * 2).solve().tolist() == [96, 96]
    with pytest.raises(gg.ParseError, match="line 10: board 1 is 1x1"):
        gg.StackBatch.parse(STACK_TEXT + "1 1\n0\n1 1 1\n")


def test_other_sizes_are_named_first():
    assert gg.StackGame([[0, 1]], [(0, 1, 2)]).to_text() == "1x2 1\n0 1\n1 2 2\n"
    assert gg.SharkGame([[2, 1]], [[3, 4]]).to_text() == "1x2\n2 3 1 4\n"


RULED = [
    (gg.StackGame.random(9, shape=(4, 4), pieces=6, goal=3), "# rules: goal=3"),
    (gg.StackGame.random(9, goal=5, bottom_only=True), "# rules: goal=5 bottom_only=True"),
    (gg.SharkGame.random(1, start=(1, 2)), "# rules: start=1,2"),
]


@pytest.mark.parametrize(("game", "line"), RULED)
def test_a_text_keeps_its_rules(cli, game, line):
    kind, batch_type, text = type(game), game._spec.batch, game.to_text()
    assert text == f"{line}\n{game.to_text(rules=False)}" == batch_type.concat([game]).to_text()
    for again in kind.parse(text), *kind.parse_all(text * 2), *batch_type.parse(text * 2):
        assert repr(again) == repr(game)
    assert cli("solve", game._spec.name, stdin=text).stdout == f"{game.solve().answer}\n"
    assert cli("trace", game._spec.name, stdin=text).stdout.endswith(f" {game.solve().answer}\n")


def test_a_rule_that_is_given_wins_over_the_text(cli):
    text = f"# rules: goal=3 bottom_only=True\n{STACK_TEXT}"
    game = gg.StackGame.parse(text, goal=4)
    assert (game.goal, game.bottom_only) == (4, True)
    assert cli("solve", "stack", "--goal", 4, "--no-bottom-only", stdin=text).stdout == "7\n"
    assert gg.SharkBatch.parse(f"# rules: start=9,9\n{SHARK_TEXT}", start=(0, 0)).solve() == [96]


@pytest.mark.parametrize(
    "line", ["#rules: start=(1, 2)", "> # Rules: start = 1 2", '"# rules: start=1","2",,']
)
def test_rules_as_people_type_them(line):
    assert gg.SharkGame.parse(f"# rules: see the book\n{line}\n{SHARK_TEXT}").start == (1, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"# rules: start=1,2\n{STACK_TEXT}", 'line 1: "start" is not a rule'),
        (f"# rules: goal=1\n{STACK_TEXT}", "line 1: goal is 1"),
        (f"# rules: goal=five\n{STACK_TEXT}", "line 1: goal must be"),
        (f"# rules: bottom_only\n{STACK_TEXT}", "line 1: bottom_only must be True or False"),
        (f"# rules: goal=3 goal=5\n{STACK_TEXT}", "line 1: .* twice"),
        (f"{STACK_TEXT}# rules: goal=3\n{STACK_TEXT}", "line 10: these rules differ"),
        (f"# rules: goal=5\n{STACK_TEXT}# rules: goal=3\n", "line 11: these rules differ"),
        (STACK_TEXT.replace("\n", "\n# rules: goal=3\n", 1), "line 2: .*rules"),
    ],
)
def test_bad_rules_are_refused(text, message):
    with pytest.raises(gg.ParseError, match=message):
        gg.StackGame.parse_all(text)


@pytest.mark.parametrize("kind", [gg.StackBatch, gg.SharkBatch])
def test_a_batch_has_no_text_while_any_board_has_moved(kind):
    batch = kind.random(3, 1)
    text = batch.to_text()
    batch.step()
    batch.reset([0, 1])
    with pytest.raises(gg.BoardError, match="board 2: the game has moved"):
        batch.to_text()
    batch.reset([2])
    assert batch.to_text() == text
