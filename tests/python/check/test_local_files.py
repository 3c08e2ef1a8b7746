"""Programs that use a file such as `input.txt`, or only seem to."""

import sys

import pytest
from sources import LANGUAGES, check, python_source, text_of

import gridgames as gg

TEMPLATE = "import os, sys\nif os.path.exists('NAME'): sys.stdin = open('NAME')"


@pytest.mark.parametrize("suffix", LANGUAGES)
def test_a_file_that_the_source_reads_gets_the_board(write, suffix):
    line = LANGUAGES[suffix][2].replace("NAME", "src/input.txt")
    path = write(suffix, line)
    number = path.read_text("utf-8").partition(line)[0].count("\n") + 1
    report = check(path)
    assert (report.verdict, report.got) == (gg.Verdict.READS_FILE, report.expected)
    assert "the answers are right on 6 boards" in str(report)
    assert "reads the file src/input.txt" in str(report)
    assert f"remove line {number} of {path.name}: {line}" in str(report)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "line",
    [
        "# open('input.txt')",
        "'''open('/input.txt')'''",
        "if False: open('C:/input.txt')",
        "name = 'a.txt'",
        "import os, sys; sys.stdin = open('a.txt') if os.path.exists('a.txt') else sys.stdin",
        "import os, sys; os.path.exists('a.txt') and sys.exit()",
    ],
)
def test_a_file_that_is_not_read_is_not_mentioned(write, line):
    assert str(check(write(".py", line))) == "no fault found in 6 boards"


@pytest.mark.parametrize("name", ["../input.txt", "C:\\\\boj\\\\input.txt", "OWN"])
def test_a_path_outside_the_folder_is_a_line_to_remove(write, cli, tmp_path, name):
    own = tmp_path / "input.txt"
    own.write_text(gg.SharkGame.random(1).to_text())
    line = LANGUAGES[".py"][2].replace("NAME", own.as_posix() if name == "OWN" else name)
    done = cli("check", "shark", write(".py", line))
    assert (done.returncode, done.stdout) == (2, "")
    assert "Remove line 3 of" in done.stderr
    assert own.read_text() == gg.SharkGame.random(1).to_text()


def test_an_answer_written_to_a_file_is_a_line_to_remove(write):
    with pytest.raises(ValueError, match="Remove line 3"):
        check(write(".py", "import sys; sys.stdout = open('output.txt', 'w')"))


def test_a_command_that_reads_its_own_file_gets_a_hint_and_then_the_board(write, cli):
    path = write(".py", "import sys; sys.stdin = open('in' + 'put')", "cp949")
    (path.parent / "input").write_text(gg.SharkGame.random(1).to_text())
    command = "--", sys.executable, f"./{path.name}"
    done = cli("check", "shark", *command, cwd=path.parent)
    assert done.returncode == 1
    assert "got the same answer, 4" in done.stdout
    assert "--input-file" in done.stdout
    assert "failing input" not in done.stdout

    done = cli("check", "shark", "--cases", 5, "--input-file", "input", *command, cwd=path.parent)
    assert (done.returncode, "reads the file input" in done.stderr) == (0, True)
    assert (path.parent / "input").read_text() == gg.SharkGame.random(1).to_text()


def test_a_wrong_answer_is_found_before_the_file_that_is_read(write):
    line = LANGUAGES[".py"][2].replace("NAME", "input.txt")
    report = check(write(".py", line, text=python_source("no-second-bite")))
    assert report.verdict is gg.Verdict.WRONG_ANSWER
    assert "reads the file input.txt" in str(report)


def test_a_program_that_writes_a_file_only_if_it_finds_one_is_judged_without(write):
    line = TEMPLATE.replace("NAME", "input.txt") + "; sys.stdout = open('output.txt', 'w')"
    assert str(check(write(".py", line), cases=1)) == "no fault found in 1 board"
    report = check(write(".py", line, text=python_source(main="print(0)")))
    assert (report.verdict, report.got) == (gg.Verdict.WRONG_ANSWER, 0)
    assert ".txt" not in str(report)


def test_the_users_own_files_are_neither_read_nor_written(write, tmp_path):
    own = tmp_path / "board.txt"
    own.write_text("mine")
    line = f"{TEMPLATE}\nopen('NAME', 'w')".replace("NAME", own.as_posix())
    assert check(write(".py", line), cases=2)
    assert own.read_text() == "mine"


def test_code_that_is_never_compiled_is_not_blamed(write):
    opens = 'freopen("C:/in.txt", "r", stdin); freopen("output.txt", "w", stdout);'
    text = text_of(".c").replace("hunt(sea, 0)", "hunt(sea, 0) + 1000")
    report = check(write(".c", f"\n#ifndef ONLINE_JUDGE\n{opens}\n#endif", text=text))
    assert (report.verdict, report.got) == (gg.Verdict.WRONG_ANSWER, report.expected + 1000)
    assert ".txt" not in str(report)


def test_both_lines_are_named_if_it_reads_one_file_and_writes_another(write):
    lines = 'freopen("input.txt", "r", stdin);\nfreopen("output.txt", "w", stdout);'
    with pytest.raises(ValueError, match=r"Remove line 36 .*input.*\nand line 37 .*output"):
        check(write(".c", lines))


def test_a_name_made_from_the_programs_own_is_given_and_its_line_is_kept(write):
    main = "file = open(__file__.replace('.py', '.txt'))\nprint(solve(file.read()))"
    path = write(".py", text=python_source(main=main))
    report = check(path, cases=2)
    assert report.verdict is gg.Verdict.READS_FILE
    assert f"reads the file {path.stem}.txt" in str(report)
    number = len(path.read_text("utf-8").splitlines()) - 1
    assert f"make it read sys.stdin and use no file. Change line {number} of" in str(report)


def test_a_file_passes_if_the_user_asks_for_it(write):
    path = write(".py", LANGUAGES[".py"][2].replace("NAME", "src/input.txt"))
    report = check(path, input_file="src/input.txt", cases=1)
    assert report
    assert "Before you submit, remove line 3" in str(report)


def test_a_crash_after_the_file_is_read_is_shown_as_it_is(write):
    report = check(write(".py", "open('input.txt'); [][0]"))
    assert "IndexError" in report.stderr
    assert "reads the file input.txt" in str(report)


@pytest.mark.parametrize("name", ["./dev/stdin", "../../dev/stdin"])
def test_standard_input_may_be_named_from_the_root_folder(write, name):
    assert str(check(write(".js", f"input = '{name}';"), cases=1)) == "no fault found in 1 board"
