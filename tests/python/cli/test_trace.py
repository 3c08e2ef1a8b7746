"""`gridgames trace`."""

import os
import subprocess
import sys

import pytest
from reference import Shark, Stack

import gridgames as gg

STACK = "1x4 3\n0 0 1 2\n1 1 1\n1 2 1\n1 4 2\n"
SHARK = "2x2\n1 7 2 1\n3 3 4 5\n"


def test_the_stack_format_is_fixed(cli):
    assert cli("trace", "stack", "--goal", 3, stdin=STACK).stdout.splitlines() == [
        "turn 1 piece 1 from 0 0 to 0 1 facing 1",
        "turn 1 piece 2 from 0 1 to 0 2 facing 1 carrying 1",
        "turn 1 piece 3 from 0 3 to 0 2 facing 2",
        "turn 1 cell 0 2 holds 1 2 3",
        "finished on turn 1",
        "answer 1",
    ]


def test_a_stack_trace_can_count_from_1(cli):
    lines = cli("trace", "stack", "--goal", 3, "--count-from", 1, stdin=STACK).stdout.splitlines()
    assert lines[0] == "turn 1 piece 1 from 1 1 to 1 2 facing 1"
    assert lines[3] == "turn 1 cell 1 3 holds 1 2 3"


@pytest.mark.parametrize("bites", ["0,0 0,2", "(0, 0), (0, 2)"])
def test_a_shark_trace_can_take_a_worse_branch(cli, bites):
    done = cli("trace", "shark", "--bites", bites, stdin="1x3  1 7  2 7  3 7")
    assert "step 2 shark eats 3 at 0 2 facing 7 score 4\n" in done.stdout
    assert done.stdout.endswith("this hunt scores 4\nanswer 6\n")


def test_the_shark_format_is_fixed(cli):
    assert cli("trace", "shark", stdin=SHARK).stdout.splitlines()[:7] == [
        "step 1 shark eats 1 at 0 0 facing 7 score 1",
        "step 1 fish 2 from 0 1 to 1 0 facing 4",
        "step 1 fish 3 from 0 1 to 1 0 facing 4",
        "step 1 fish 4 from 1 1 to 0 1 facing 1",
        "step 1 row 0 holds S 4",
        "step 1 row 1 holds 3 2",
        "step 2 shark eats 4 at 0 1 facing 1 score 5",
    ]


@pytest.mark.parametrize(
    ("limit", "ending"),
    [
        (0, "unfinished at the limit of turn 0"),
        (1, "unfinished at the limit of turn 1"),
        (2, "endless: the position after turn 2 repeats that after turn 0"),
        ("none", "endless: the position after turn 2 repeats that after turn 0"),
    ],
)
def test_an_endless_game_says_why_it_stopped(cli, limit, ending):
    done = cli("trace", "stack", "--max-turns", limit, stdin="1 1\n0\n1 1 1\n")
    assert done.stdout.splitlines()[-2:] == [ending, "answer -1"]


def debug_output(naive):
    """What someone would print from their own solution."""
    while not naive.done:
        number = naive.next_piece
        row, col, _ = naive.pieces[number - 1]
        stack = naive.stacks[row, col]
        above = stack[stack.index(number) + 1 :]
        naive.step_piece()
        to_row, to_col, facing = naive.pieces[number - 1]
        load = ["carrying", *above] if above and (row, col) != (to_row, to_col) else []
        way = "from", row, col, "to", to_row, to_col
        yield "turn", naive.turn, "piece", number, *way, "facing", facing, *load
        if naive.done or naive.next_piece == 1:
            for cell, stack in sorted(naive.position()[1].items()):
                yield "turn", naive.turn, "cell", *cell, "holds", *stack
    yield "finished on turn", naive.turn
    yield "answer", naive.turn


@pytest.mark.parametrize("flags", [[], ["--bottom-only"]])
def test_a_stack_trace_equals_a_naive_solutions_debug_output(cli, flags):
    boards = gg.StackBatch.random(100, 3, shape=(6, 6), blue=0.2, bottom_only=bool(flags))
    text = boards[int(boards.solve().argmax())].to_text(rules=False)
    lines = debug_output(Stack.parse(text, bottom_only=bool(flags)))
    expected = "".join(" ".join(map(str, line)) + "\n" for line in lines)
    assert cli("trace", "stack", *flags, stdin=text).stdout == expected


def test_a_shark_trace_follows_the_naive_best_hunt(cli):
    boards = gg.SharkBatch.random(100, 3, start=(1, 2))
    text = boards[int(boards.solve().argmax())].to_text(rules=False)
    naive = Shark.parse(text, start=(1, 2))
    answer, path = naive.best()
    expected = []
    for step, cell in enumerate(path, 1):
        naive.step(cell)
        grid = [list(row) for row in naive.position()[0]]
        grid[cell[0]][cell[1]] = "S"
        expected += [
            f"step {step} row {at} holds {' '.join(map(str, row))}" for at, row in enumerate(grid)
        ]
    *lines, last = cli("trace", "shark", "--start", "1,2", stdin=text).stdout.splitlines()
    assert [line for line in lines if " holds " in line] == expected
    assert last == f"answer {answer}"


def test_html_is_the_saved_replay(cli, tmp_path):
    (tmp_path / "board.in").write_text(STACK)
    done = cli("trace", "stack", "--html", "cli.html", "board.in", "--max-turns", 2, cwd=tmp_path)
    gg.StackGame.parse(STACK).replay(2).save(tmp_path / "python.html")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert (tmp_path / "cli.html").read_bytes() == (tmp_path / "python.html").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "text", "complaint"),
    [
        (["stack"], "4 4\n0 0", "line"),
        (["stack"], STACK * 2, "board"),
        (["stack"], gg.StackGame.random(1, shape=(30, 30)).to_text(), "at most 24x24"),
        (["stack", "missing.in"], "", "missing.in"),
        (["stack", "--max-nodes", 5], STACK, "--max-nodes is an option of the shark game"),
        (["shark", "--max-turns", 5], SHARK, "--max-turns is an option of the stack game"),
        (["shark", "--max-nodes", 1], SHARK, "ran past max_nodes=1"),
        (["shark", "--bites", "0,0 9,9"], SHARK, "bite 2: the shark cannot move to (9, 9)"),
        (["stack", "--count-from", 2], STACK, "count_from is 2"),
    ],
    ids=["short", "two", "large", "no file", "nodes", "turns", "search limit", "bites", "count"],
)
def test_bad_input_is_explained_and_spares_the_old_page(cli, tmp_path, arguments, text, complaint):
    (tmp_path / "old.html").write_text("old")
    done = cli("trace", *arguments, "--html", "old.html", stdin=text, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr
    assert "Traceback" not in done.stderr
    assert (tmp_path / "old.html").read_text() == "old"


@pytest.mark.parametrize(("name", "kind"), [("stack", gg.StackGame), ("shark", gg.SharkGame)])
def test_a_page_and_a_picture_start_at_the_turn_that_is_asked(cli, name, kind):
    game = kind.random(1, 77, shape=(4, 4), **({"pieces": 4} if name == "stack" else {}))
    text = game.to_text()
    game.step()
    game.step()
    for flags, expected in [
        (["--html", "-"], game.replay()._page()),
        (["--svg", "-"], game.to_svg()),
        (["--svg", "-", "--bare"], game.to_svg(bare=True)),
    ]:
        assert cli("trace", name, "--first-turn", 3, *flags, stdin=text).stdout == expected


def test_a_picture_obeys_the_options_of_the_replay(cli):
    picture = cli("trace", "stack", "--svg", "-", "--bare", "--count-from", 1, stdin=STACK).stdout
    assert (">4<" in picture, ">0<" in picture) == (True, False)
    game = gg.SharkGame.random(1, 77)
    text, first = game.to_text(), game.step().cell
    game.step(worst := min(game.values(), key=game.values().get))
    bites = "{},{} {},{}".format(*first, *worst)
    done = cli("trace", "shark", "--svg", "-", "--bites", bites, "--first-turn", 3, stdin=text)
    assert done.stdout == game.to_svg()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("stack --first-turn 2", "needs --html, --gif or --svg"),
        ("stack --svg - --first-turn 0", "turns count from 1"),
        ("stack --svg - --first-turn 1e12", "past the last turn, 1,000"),
        ("stack --svg - --first-turn 9 --goal 3", "no turn 9: the game finishes on turn 1"),
        ("shark --svg - --first-turn 9", "no bite 9: the hunt has"),
        ("stack --svg a.html", "use .svg"),
        ("stack --html - --seconds 1", "needs --gif"),
        ("stack --html - --bare", "needs --svg"),
    ],
)
def test_an_option_that_cannot_be_obeyed_is_refused(cli, tmp_path, arguments, complaint):
    text = STACK if arguments.startswith("stack") else SHARK
    done = cli("trace", *arguments.split(), stdin=text, cwd=tmp_path)
    assert (done.returncode, done.stdout, complaint in done.stderr) == (2, "", True)


@pytest.fixture
def huge_trace(tmp_path):
    """A running trace that would print gigabytes."""
    board = tmp_path / "huge.in"
    board.write_text(gg.StackGame.random(1, shape=(1024, 1024), pieces=65_535).to_text())
    command = [sys.executable, "-m", "gridgames", "trace", "stack", board, "--goal", "65535"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"turn 1 piece 1 from ")
        yield process
        process.kill()


def test_piping_into_head_ends_quietly(huge_trace):
    huge_trace.stdout.close()
    assert (huge_trace.stderr.read(), huge_trace.wait()) == (b"", 0)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_ends_quietly(huge_trace, interrupt):
    assert interrupt(huge_trace) == (130, b"")
