"""`gridgames check`."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from solution import solver

# Python starts sooner with -S, and the solution needs no installed package.
SOLUTION = [sys.executable, "-S", Path(__file__).parents[1] / "support/solution.py"]


def test_a_right_solution_passes(cli):
    done = cli(
        "check", "stack", "--bottom-only", "--cases", 9, "--", *SOLUTION, "stack-bottom-only"
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "no fault found in 9 boards\n", "")


def test_a_fault_comes_with_its_board_and_a_way_to_trace_it(cli):
    done = cli("check", "stack", "--", *SOLUTION, "stack", "no-finish-after-bounce")
    verdict, shown, answers = done.stdout.split("\n\n")
    board = shown.partition("\n")[2]
    right, wrong = solver("stack")(board), solver("stack", "no-finish-after-bounce")(board)
    assert done.returncode == 1
    assert verdict.startswith("wrong answer on board ")
    assert answers.split() == ["expected:", str(right), "got:", str(wrong)]
    assert right != wrong

    echo, pasted, pipe, *trace = shlex.split(done.stderr.splitlines()[-1])
    assert (echo, pipe) == ("echo", "|")
    assert trace[-5:] == ["gridgames", "trace", "stack", "--count-from", "1"]
    assert pasted.split() == board.split()
    assert cli("solve", "stack", stdin=pasted).stdout == f"{right}\n"


def test_one_board_comes_from_a_file_or_from_standard_input(cli, tmp_path):
    board = cli("generate", "shark", "--count", 1, "--seed", 1).stdout
    (tmp_path / "board.txt").write_text(board)
    done = cli("check", "shark", "--board", tmp_path / "board.txt", "--", *SOLUTION, "shark")
    assert (done.returncode, done.stdout) == (0, "no fault found in 1 board\n")
    done = cli("check", "shark", "--board", "-", "--", sys.executable, "-c", "", stdin=board)
    assert done.returncode == 1
    assert done.stdout.startswith(f"no output on your board\n\nThe input:\n{board.strip()}")


def test_a_crash_shows_standard_error_with_control_characters_spelled_out(cli):
    done = cli("check", "shark", "--", sys.executable, "-c", "raise SystemExit('\\x1b[2Jgone')")
    assert done.returncode == 1
    assert done.stdout.startswith("crash on board 1 (exit status 1)\n")
    assert "\\x1b[2Jgone" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("shark -- ./no-such-program", "no-such-program"),
        ("shark", "either -- COMMAND or --export DIR"),
        ("shark --export out -- ./a.out", "either -- COMMAND or --export DIR"),
        ("shark python main.py", "put -- before the command"),
        ("shark main.py", "main.py: No such file"),
        ("shark main.py -- ./a.out", "give a FILE, or else"),
        ("shark --bottom-only -- ./a.out", "an option of the stack game"),
        ("shark --timeout nan -- ./a.out", "timeout is nan"),
        ("shark --board none.txt -- ./a.out", "none.txt: No such file"),
        ("shark --board - --export out", "does not go with --export"),
        ("stack --goal 5 --export out", "goal is 5"),
        ("stack --cases 0 --export out", "cases is 0"),
    ],
)
def test_bad_input_is_exit_2(cli, tmp_path, arguments, message):
    done = cli("check", *arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert not list(tmp_path.iterdir())


def test_export_writes_pairs(cli, tmp_path):
    folder = tmp_path / "new" / "test"
    done = cli("check", "stack", "--bottom-only", "--cases", 12, "--export", folder)
    assert (done.returncode, done.stdout) == (0, "")
    assert len(list(folder.iterdir())) == 24
    for number in range(1, 13):
        board = folder / f"stack-bottom-only-{number:02}.in"
        answer = solver("stack-bottom-only")(board.read_text())
        assert board.with_suffix(".out").read_text() == f"{answer}\n"


def test_export_writes_nothing_if_a_name_is_taken(cli, tmp_path):
    mine = tmp_path / "shark-300.out"
    mine.write_text("mine")
    done = cli("check", "shark", "--export", tmp_path)
    assert done.returncode == 2
    assert "shark-300.out: already exists" in done.stderr
    assert list(tmp_path.iterdir()) == [mine]
    assert mine.read_text() == "mine"


def test_a_second_export_does_not_mix_with_the_first(cli, tmp_path):
    (tmp_path / "sample-1.in").touch()
    assert cli("check", "stack", "--cases", 2, "--export", tmp_path).returncode == 0
    for other in ["stack", "--cases=10"], ["stack", "--bottom-only"], ["shark"]:
        assert cli("check", *other, "--export", tmp_path).returncode == 2
    assert len(list(tmp_path.iterdir())) == 5


def test_a_fault_is_exit_1_even_if_nobody_reads_the_verdict():
    command = [sys.executable, "-m", "gridgames", "check", "shark", "--", sys.executable, "-Sc", ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdout.close()
    assert process.returncode == 1


def test_python_m_runs_no_practice_file_in_the_current_folder(cli, tmp_path):
    for name in "queue", "heapq", "copy", "random", "string":
        (tmp_path / f"{name}.py").write_text("raise SystemExit('was run')")
    done = cli("check", "shark", "--cases", 1, "--", *SOLUTION, "shark", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
