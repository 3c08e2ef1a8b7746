"""The first wrong move, as a program's own variables or prints show it."""

import random
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import gridgames as gg
from gridgames._check import follow
from gridgames._check.next_step import _code
from gridgames._check.problem import Problem
from gridgames._check.running.watching.values import Snapshot

PROGRAMS = Path(__file__).parents[2] / "cases" / "followed"
MARK = "# After each move"
STACK = next(
    game
    for seed in range(1000)
    if 5 <= (game := gg.StackGame.random(seed, shape=(5, 5), pieces=6)).solve().answer <= 9
)
SHARK = next(
    game
    for seed in range(100, 1000)
    if len((game := gg.SharkGame.random(seed)).solve().path) == 4
    and all(cell[0] != cell[1] for cell in game.solve().path[1:])
)
HUNT = list(SHARK.solve().path)


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(follow, "_SECONDS", 120)
    monkeypatch.setattr(follow, "_SECONDS_FOR_A_RUN", 60)


def edited(folder, name, extra="", *edits):
    """The program with one more line after each move. Its answer is always 100 too high."""
    text = (PROGRAMS / f"{name}.py").read_text().replace(MARK, extra)
    for old, new in [*edits, ("\nprint(", "\nprint(100 + ")]:
        assert old in text
        text = text.replace(old, new)
    (path := folder / "main.py").write_text(text, "utf-8")
    return path


def check(game, solver):
    return gg.check(type(game), solver, board=game, timeout=60)


def state_after(game, steps):
    game = type(game).parse(game.to_text())
    for step in steps:
        game.step(step) if isinstance(game, gg.SharkGame) else game.step_piece()
    return game.state()


def line_of(path, text):
    return next(at for at, line in enumerate(path.read_text().split("\n"), 1) if text in line)


@pytest.mark.parametrize("move", [13, 21])
@pytest.mark.parametrize(
    ("name", "fault", "variable"),
    [
        ("stack_lists", "pieces[p][2] ^= 2", "`pieces`"),
        ("stack_objects", "self.pieces[p].way = self.pieces[p].way[::-1]", "`self.pieces`"),
    ],
)
def test_variables_show_the_move_the_name_and_the_line(tmp_path, name, fault, variable, move):
    turn, piece = move // 6 + 1, move % 6
    path = edited(tmp_path, name, f"if (turn, p) == {turn, piece}: {fault}")
    difference = check(STACK, path).difference
    assert difference.state == state_after(STACK, range(move))
    assert difference.line == line_of(path, fault)
    assert f"in turn {turn}, at the move of piece {piece + 1}." in str(difference)
    assert f"in {variable}, piece {piece + 1} faces" in str(difference)
    assert fault in str(difference)


@pytest.mark.parametrize("name", ["stack_lists", "stack_objects", "shark_copies"])
def test_right_moves_never_get_a_place(name, capsys):
    kind = gg.SharkGame if name.startswith("shark") else gg.StackGame
    options = {"shape": (4, 4), "pieces": 7} if kind is gg.StackGame else {}

    def solver():
        runpy.run_path(str(PROGRAMS / f"{name}.py"))
        return 999

    games = (kind.random(seed, **options) for seed in range(12))
    reports = [check(game, solver) for game in games if 0 < game.solve().answer < 60]
    assert {report.difference for report in reports} == {None}
    assert any("how it works out the answer" in str(report) for report in reports)


def test_a_function_that_reads_and_prints_is_watched(tmp_path):
    path = edited(tmp_path, "stack_lists", "if (turn, p) == (1, 1): pieces[p][2] ^= 2")
    path.write_text("def main():\n" + "".join(f"    {it}\n" for it in path.read_text().split("\n")))
    difference = check(STACK, runpy.run_path(str(path))["main"]).difference
    assert (difference.state, difference.line) == (
        state_after(STACK, range(1)),
        line_of(path, "^= 2"),
    )


def test_a_whole_check_finds_a_fault_outside_the_catalogue(tmp_path):
    text = (
        (PROGRAMS / "stack_lists.py").read_text().replace("for q in group:", "for q in group[:2]:")
    )
    (path := tmp_path / "main.py").write_text(text, "utf-8")
    report = gg.check(gg.StackGame, lambda: runpy.run_path(str(path)) and None, timeout=60)
    game = report.game
    while len(game.step_piece().carried) < 2:
        pass
    game.undo()
    assert (report.mistakes, report.difference.state) == ((), game.state())


def test_a_grid_of_zeros_is_not_taken_for_the_heights(tmp_path):
    game = gg.StackGame.parse("4 4" + " 0" * 16 + "  3 2 2  4 1 3  3 1 2  3 4 1")
    path = edited(tmp_path, "stack_lists", "", ("at = grid[r][c].index(p)", "at = 0"))
    assert check(game, path).difference.state == state_after(game, range(4))


def test_a_wrong_swim_deep_in_the_search(tmp_path):
    number = min(set(range(1, 17)) - set(SHARK.solve().eaten))
    fault = f"if (path, number) == {HUNT[:3], number}: sea[to_r][to_c][1] ^= 4"
    path = edited(tmp_path, "shark_copies", fault)
    difference = check(SHARK, path).difference
    assert (difference.state, difference.line) == (
        state_after(SHARK, HUNT[:2]),
        line_of(path, "^="),
    )
    assert f"when fish {number} swims" in str(difference)


def test_a_list_of_old_and_new_cells_is_not_blamed(tmp_path):
    fault = f"if (path, number) == {HUNT[:2], min(set(range(1, 17)) - set(SHARK.solve().eaten))}: "
    old = "    old = sorted((sea[r][c], r, c) for r in range(4) for c in range(4))\n    for number"
    path = edited(
        tmp_path, "shark_copies", fault + "sea[to_r][to_c][1] ^= 4", ("    for number", old)
    )
    assert check(SHARK, path).difference.state == state_after(SHARK, HUNT[:1])


def test_constant_numbers_in_prints_are_not_taken_for_the_final_stack():
    board = "4 4  0 0 0 0  0 1 0 0  0 0 0 0  0 0 0 0  1 1 3  1 2 3  2 3 2  2 1 2"
    text = "".join(f"step {number % 4} 2 2\n" for number in range(40))
    assert Problem("stack").core.follow_prints(board, 10, text, lambda _: 0) is None


def test_a_missed_bite(tmp_path):
    edits = (("and sea[r][c][0]:", f"and sea[r][c][0] and [*path, (r, c)] != {HUNT[:2]}:"),)
    path = edited(tmp_path, "shark_copies", "", *edits)
    assert check(SHARK, path).difference is None, "the bites seen do not explain its answer"
    path.write_text(path.read_text().replace("100 + ", ""))
    difference = check(SHARK, path).difference
    assert difference.state == state_after(SHARK, HUNT[:1])
    assert "By the rules: the shark faces " in str(difference)
    assert f"it never tries {HUNT[1]}" in str(difference)


def test_a_run_that_watching_changes_is_not_used(tmp_path):
    fault = "if __import__('sys').gettrace(): pieces[p][2] ^= 2; return 0"
    report = check(STACK, edited(tmp_path, "stack_lists", fault))
    assert (report.difference, report.got) == (None, 100 + STACK.solve().answer)


def test_a_value_that_cannot_be_read_ends_the_watching_and_not_the_check(tmp_path):
    odd = "odd = type('Odd', (list,), {'__iter__': lambda self: 1 / 0})([1, 2, 3, 4])"
    report = check(STACK, edited(tmp_path, "stack_lists", odd))
    assert (report.difference, report.got) == (None, 100 + STACK.solve().answer)


def test_no_time_is_no_place(tmp_path, monkeypatch):
    monkeypatch.setattr(follow, "_SECONDS", -1)
    report = check(STACK, edited(tmp_path, "stack_lists", "pieces[p][2] ^= 2"))
    assert report.difference is None
    assert "could not be followed" in str(report)


STACK_PRINTS = {
    "a list": "print(pieces)",
    "tuples with a title": "print(f'turn {turn}:', *(f'({r},{c},{d + 1})' for r, c, d in pieces))",
    "Korean lines": "print(*(f'{q + 1}번 말: 행={r} 열={c} 방향={\"우좌상하\"[d]}' for q, (r, c, d) in enumerate(pieces)), '', sep='\\n')",  # noqa: E501
    "a grid and a line": "print(*grid, f'dir: {[it[2] for it in pieces]}', sep='\\n')",
    "the advice": "; ".join(
        [
            "row, col, dir = zip(*pieces)",
            "height = [grid[r][c].index(q) for q, (r, c, _) in enumerate(pieces)]",
            "exec({!r})".format("\n".join(_code(Problem("stack").spec.debug_print, ".py"))),
        ]
    ),
}


def as_command(path):
    """A command's variables are not watched."""
    return [sys.executable, "-X", "utf8", str(path)]


@pytest.mark.parametrize("prints", STACK_PRINTS.values(), ids=STACK_PRINTS)
def test_prints_show_the_move_in_any_layout(tmp_path, prints):
    fault = "pieces[p][2] ^= 2 * ((turn, p) == (3, 1)); "
    prints = prints.replace("exec(", "(lambda code, names: exec(code, globals() | names))(")
    prints = prints.replace("stderr)')", "stderr)', locals())")
    path = edited(tmp_path, "stack_lists", fault + prints)
    report = gg.check(gg.StackGame, as_command(path), board=STACK, timeout=60, last_line=True)
    assert (report.difference.state, report.difference.line) == (
        state_after(STACK, range(13)),
        None,
    )
    assert "in its print, piece 2 faces" in str(report.difference)


def test_prints_of_whole_turns_give_the_start_of_the_turn(tmp_path):
    extra = "pieces[p][2] ^= 2 * ((turn, p) == (3, 4)); p == k - 1 and print(pieces)"
    command = as_command(edited(tmp_path, "stack_lists", extra))
    report = gg.check(gg.StackGame, command, board=STACK, timeout=60, last_line=True)
    assert report.difference.state == state_after(STACK, range(12))
    assert "comes in turn 3." in str(report.difference)


def test_a_fault_that_may_come_of_what_is_not_printed_gets_no_place(tmp_path):
    game = gg.StackGame.parse(STACK.to_text())
    moves = [game.step_piece() for _ in range(18)]
    bounce = next(at for at, move in enumerate(moves) if move.bounced)
    fault = f"pieces[p][2] ^= (turn, p) == {bounce // 6 + 1, bounce % 6}; "
    command = as_command(edited(tmp_path, "stack_lists", fault + "print(*grid, '', sep='\\n')"))
    report = gg.check(gg.StackGame, command, board=STACK, timeout=60, last_line=True)
    assert report.difference is None
    assert "the directions of the pieces could not be seen" in str(report)


@pytest.mark.parametrize(
    ("game", "name", "log"),
    [
        (STACK, "stack_lists", "print(f'{p + 1}: {r, c} -> {pieces[p][:2]}')"),
        (STACK, "stack_lists", "print(f'piece {p + 1} to {pieces[p][:2]}')"),
        (SHARK, "shark_copies", "print(f'{number}: {r, c} -> {to_r, to_c}')"),
        (SHARK, "shark_copies", "print(f'fish {number} to {to_r, to_c}')"),
    ],
)
def test_a_line_for_each_move_is_not_taken_for_a_position(tmp_path, game, name, log):
    command = as_command(edited(tmp_path, name, log))
    report = gg.check(type(game), command, board=game, timeout=60, last_line=True)
    assert report.difference is None
    assert "is wrong" not in str(report)


def test_the_advice_for_a_silent_program_leads_to_its_fault(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = """#include <stdio.h>
int fish[4][4], dir[4][4];
int main() {
    for (int at = 0; at < 16; at++) scanf("%d %d", &fish[at / 4][at % 4], &dir[at / 4][at % 4]);
    fish[0][0] = 0;
    for (int number = 1; number <= 16; number++) {
        dir[3][3] = dir[3][3] % 8 + 1;
        /* Print here. */
    }
    puts("0");
}"""
    (path := Path("my main.c")).write_text(source)
    lines = str(check(SHARK, path)).split("To find the first wrong move")[1].split("\n")
    code, command = lines[2 : lines.index("Then run:")], lines[lines.index("Then run:") + 1]
    path.write_text(source.replace("/* Print here. */", "\n".join(code)))
    _, board, _, _, *arguments = shlex.split(command)
    result = subprocess.run(
        [sys.executable, "-m", "gridgames", *arguments], input=board, text=True, capture_output=True
    )
    assert result.returncode == 1
    assert "The first difference on this board comes after the bite on (0, 0)" in result.stderr


def test_a_file_name_that_a_shell_would_obey_is_left_out_of_the_advice(tmp_path):
    (path := tmp_path / "a&b.py").write_text("print(0)")
    assert "--board - FILE" in str(check(SHARK, path))


@pytest.mark.parametrize("game", [STACK, SHARK], ids=["stack", "shark"])
def test_no_text_breaks_the_reading_of_prints(game):
    core, choose = Problem(game._spec.name).core, random.Random(1).choices
    parts = [*"0123456789" * 3, *" \n" * 9, *"[](),|-\t:가↑", "9" * 30, "dir", "10"]
    for _ in range(150):
        found = core.follow_prints(game.to_text(), 1, "".join(choose(parts, k=400)), lambda _: 0)
        assert found is None or found.difference is None


def test_a_snapshot_sees_a_deep_change_and_survives_a_circle():
    value = [[[1], [2]], [], [], []]
    value[1].append(value)
    snapshot = Snapshot(value)
    assert snapshot.is_current()
    value[0][1].append(3)
    assert not snapshot.is_current()
