"""`gridgames solve` and `gridgames generate`, and how every command fails."""

import os
import subprocess
import sys

import pytest
from boards import CASES, SHARK_TEXT, STACK_TEXT

import gridgames as gg

COMMAND = [sys.executable, "-m", "gridgames"]


def test_solve_prints_what_an_accepted_solution_prints(cli):
    done = cli("solve", "stack", stdin=STACK_TEXT)
    assert (done.returncode, done.stdout, done.stderr) == (0, "7\n", "")


def test_solve_takes_files_and_options_in_any_order(cli):
    late, frozen = CASES / "stack-finishes-on-turn-1001.in", CASES / "stack-nothing-can-move.in"
    done = cli("solve", "stack", late, "--max-turns", "none", frozen, "-", stdin=STACK_TEXT)
    assert done.stdout == "1001\n-1\n7\n"


@pytest.mark.parametrize(
    ("game", "flags", "rules"),
    [
        ("stack", ["--goal", 3, "--bottom-only"], {"goal": 3, "bottom_only": True}),
        ("shark", ["--start", "1,2"], {"start": (1, 2)}),
    ],
)
def test_solve_keeps_the_order_of_mixed_sizes_over_many_blocks(cli, game, flags, rules):
    kind = gg.StackGame if game == "stack" else gg.SharkGame
    games = [kind.random(1, index, shape=(4, 3 + index % 3), **rules) for index in range(90)]
    done = cli("solve", game, *flags, stdin="".join(each.to_text() for each in games) * 400)
    assert done.stdout.split() == [str(each.solve().answer) for each in games] * 400


def test_generate_prints_the_boards_of_random(cli):
    flags = ["--count", "0.1e5", "--seed", 3, "--first", 5, "--shape", "11x13", "--blue", 0.1]
    expected = gg.StackBatch.random(10_000, 3, 5, shape=(11, 13), blue=0.1)
    assert cli("generate", "stack", *flags).stdout == expected.to_text()


def test_solving_a_board_does_not_import_numpy(cli):
    done = cli(
        "solve", "shark", stdin=SHARK_TEXT, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert (done.stdout, "gridgames" in done.stderr) == ("96\n", True)
    assert "numpy" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "stack", CASES / "stack-wrong-count.in"], "stack-wrong-count.in: line 1: "),
        (["solve", "stack", "missing.txt"], "missing.txt: No such file"),
        (["solve", "stack", CASES], "cases: "),
        (["solve", "stack", sys.executable], "binary file"),
        (["solve", "stack"], "no board found"),
        (["solve", "shark", "--goal", 3], "--goal is an option of the stack game"),
        (["solve", "stack", "--threads", -1], "threads is -1"),
        (["solve", "stack", "--max-turns", "1e30"], "max_turns is"),
        (["solve", "chess"], "invalid choice"),
        (["generate", "shark", "--count", "1e13", "--seed", 1], "count is 10000000000000"),
        (["generate", "shark", "--count", 1, "--seed", "9" * 5000], "too long"),
        (["generate", "stack", "--count", 1, "--seed", 1, "--red", "nan"], "red is nan"),
        (["generate", "shark", "--count", "2.55e1", "--seed", 1], "not a whole number"),
        (["generate", "shark", "--count", "1.000", "--seed", 1], "not a whole number"),
        (["sweep", "shark", "--count", 1, "--seed", -1], "seed is -1"),
        ([], "COMMAND"),
    ],
)
def test_bad_input_is_exit_2_with_a_short_message(cli, arguments, message):
    done = cli(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert len(done.stderr) < 800


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", ["solve", "generate", "sweep", "trace"])
def test_a_full_disk(command, unbuffered):
    flags = ["--count", "5", "--seed", "1"] if command in ("generate", "sweep") else []
    with open("/dev/full", "wb") as full:
        done = subprocess.run(
            [*COMMAND, command, "shark", *flags],
            input=SHARK_TEXT,
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        )
    assert (done.returncode, done.stderr) == (2, f"gridgames {command}: No space left on device\n")


def test_closed_pipes_end_an_endless_pipeline_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    generate = [*COMMAND, "generate", "shark", "--count", "1e12", "--seed", "1"]
    with (
        subprocess.Popen(generate, **pipes) as source,
        subprocess.Popen([*COMMAND, "solve", "shark"], stdin=source.stdout, **pipes) as solver,
    ):
        source.stdout.close()
        assert int(solver.stdout.readline()) == gg.SharkGame.random(1).solve().answer
        solver.stdout.close()
        assert [(each.wait(60), each.stderr.read()) for each in (solver, source)] == [(0, b"")] * 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_and_one_ctrl_d_ends_its_input():
    screen, terminal = os.openpty()
    streams = {"stdin": terminal, "stderr": terminal, "stdout": subprocess.PIPE, "timeout": 60}
    size = {"env": os.environ | {"TQDM_NCOLS": "80", "TQDM_NROWS": "24"}}
    subprocess.run([*COMMAND, "sweep", "shark", "--count", "99", "--seed", "1"], **streams, **size)
    assert b"99/99" in os.read(screen, 1 << 16)
    os.write(screen, SHARK_TEXT.encode() + b"\x04")
    assert subprocess.run([*COMMAND, "solve", "shark"], **streams).stdout == b"96\n"
    os.close(screen)
    os.close(terminal)
