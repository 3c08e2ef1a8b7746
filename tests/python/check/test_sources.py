"""`check` takes a source file as it is, and tells trouble with the set-up from a wrong program."""

import os
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from students import source

import gridgames as gg
from gridgames._check.running import languages

SOLUTIONS = Path(__file__).parents[2] / "solutions"
SPARE_HEADER = Path(languages.__file__).with_name("include") / "bits/stdc++.h"
# The solution, its compiler, and a line that makes it read the file NAME.
LANGUAGES = {
    ".py": (None, None, "import sys; sys.stdin = open('NAME')"),
    ".c": ("shark.c", "gcc", 'freopen("NAME", "r", stdin);'),
    ".cpp": ("stack.cpp", "g++", 'freopen("NAME", "r", stdin);'),
    ".java": ("shark.java", "javac", 'System.setIn(new FileInputStream("NAME"));'),
    ".js": ("shark.js", "node", 'input = __dirname + "/NAME";'),
}

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs #! lines and file modes")


def python_source(*mistakes):
    main = "import sys\nprint(solve(sys.stdin.read()))\n"
    return f"# coding: cp949\n# 청소년 상어\n# START\n{source('shark', *mistakes)}{main}"


@pytest.fixture
def write(tmp_path, tool):
    """Saves a right solution under an awkward name, with a line of its own at the start."""

    def save(suffix, line="", encoding="utf-8", text=None):
        name, compiler, _ = LANGUAGES[suffix]
        if compiler:
            tool(compiler)
        text = text or ((SOLUTIONS / name).read_text("utf-8") if name else python_source())
        path = tmp_path / "내 풀이 [1]" / f"-상어 (최종){suffix}"
        path.parent.mkdir(exist_ok=True)
        text = text.replace("// START" if name else "# START", line)
        path.write_text(text, encoding, newline="\r\n")
        return path

    return save


def check(path, **options):
    game = gg.StackGame if str(path).endswith(".cpp") else gg.SharkGame
    return gg.check(game, path, **{"timeout": 60, "cases": 6, **options})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp949"])
@pytest.mark.parametrize("suffix", LANGUAGES)
def test_a_right_source_passes_and_nothing_is_written_beside_it(write, suffix, encoding):
    path = write(suffix, encoding=encoding)
    assert str(check(str(path))) == "no fault found in 6 boards"
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("suffix", LANGUAGES)
def test_a_file_that_the_source_reads_gets_the_board(write, suffix):
    line = LANGUAGES[suffix][2].replace("NAME", "src/input.txt")
    path = write(suffix, line)
    number = path.read_text("utf-8").partition(line)[0].count("\n") + 1
    report = check(path)
    assert (report.verdict, report.got) == (gg.Verdict.READS_FILE, report.expected)
    assert "the answers are right on 6 boards" in str(report)
    assert check(path, input_file="src/input.txt", cases=1)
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


def test_debug_prints_do_not_hide_the_mistake(write, cli):
    path = write(".py", "print('디버그', 1)", "cp949", python_source("no-second-bite"))
    done = cli("check", "shark", path)
    assert done.returncode == 1
    assert "no-second-bite: " in done.stdout
    assert "Only the last line was judged" in done.stderr

    report = check([sys.executable, "-Xutf8", path])
    assert report.verdict is gg.Verdict.EXTRA_OUTPUT
    assert "--last-line" in str(report)
    assert check(path, last_line=False).verdict is gg.Verdict.EXTRA_OUTPUT


def test_debug_prints_pass_only_if_asked_even_when_they_are_rare(write, cli):
    text = python_source().replace("print(solve(sys.stdin.read()))", "")
    text += "answer = solve(sys.stdin.read())\nif answer == 136: print('all eaten')\nprint(answer)"
    path = write(".py", text=text)
    done = cli("check", "shark", path, "--cases", 20)
    assert (done.returncode, done.stdout.split(":")[0]) == (1, "extra output")
    assert "answers are right" in done.stdout
    assert "such as this line: all eaten" in done.stdout
    assert check(path, cases=20, last_line=True)


def test_a_wrong_answer_is_found_before_the_file_that_is_read(write):
    line = LANGUAGES[".py"][2].replace("NAME", "input.txt")
    report = check(write(".py", line, text=python_source("no-second-bite")))
    assert report.verdict is gg.Verdict.WRONG_ANSWER
    assert "reads the file input.txt" in str(report)


def test_the_report_is_the_same_for_any_jobs(write):
    text = (SOLUTIONS / "stack.cpp").read_text("utf-8").replace(">= 4", "== 4")
    one, *others = (check(write(".cpp", text=text), jobs=jobs, cases=300) for jobs in (1, 2, 7))
    assert [mistake.name for mistake in one.mistakes] == ["exactly-four"]
    assert others == [one, one]


@pytest.mark.parametrize("suffix", LANGUAGES)
def test_a_compile_error_is_exit_2_with_the_compilers_message(write, cli, suffix):
    path = write(suffix, "oops oops )")
    done = cli("check", "shark", path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "does not compile" in done.stderr
    assert "oops" in done.stderr
    assert done.stderr.count(path.name) > 1


@pytest.mark.parametrize(
    ("name", "advice"), [("a.c", "GCC"), ("a.CPP", "GCC"), ("a.java", "JDK"), ("a.js", "Node.js")]
)
def test_a_missing_compiler_is_exit_2_with_what_to_install(cli, tmp_path, name, advice):
    (tmp_path / name).touch()
    done = cli("check", "shark", tmp_path / name, env=os.environ | {"PATH": str(tmp_path)})
    assert (done.returncode, advice in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "header", ["<bits/stdc++.h>", f'"{SPARE_HEADER.as_posix()}"'], ids=["usual", "spare"]
)
def test_the_header_of_all_headers_is_there_with_any_compiler(write, header):
    text = re.sub("#include .*", "", (SOLUTIONS / "stack.cpp").read_text("utf-8"))
    assert check(write(".cpp", text=f"#include {header}\n{text}"))


def test_a_source_gets_its_quickest_run_as_time_to_start(write, monkeypatch):
    def wait(over, seconds):
        limits.append(seconds)
        return over.wait()

    limits, clock = [], iter([0, 5, 10, 13, 20, 29, 30, 31])
    monkeypatch.setattr("gridgames._check.running.program.ends_in_time", wait)
    monkeypatch.setattr(
        "gridgames._check.running.program.time", SimpleNamespace(monotonic=clock.__next__)
    )
    assert check(write(".py"), cases=4, jobs=1)
    assert limits == [60, 65, 63, 63]


def test_a_compiler_that_never_ends_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "_SECONDS_TO_COMPILE", 0.2)
    source = languages.Source(tmp_path / "a.c", tmp_path, "")
    with pytest.raises(ValueError, match=r"a\.c did not compile in 0\.2 s"):
        source.compile("main.c", "", sys.executable, "-c", "while True: pass")


def test_what_is_no_solution_is_refused(write, tmp_path):
    (tmp_path / "a.out").touch()
    with pytest.raises(ValueError, match="is not a source file"):
        check(tmp_path / "a.out")
    with pytest.raises(ValueError, match="the limit is 1 MiB"):
        check(write(".py", "#" * 2**20))
    with pytest.raises(ValueError, match="has no method main"):
        check(write(".java", text="class A {}"))


@pytest.mark.parametrize(
    ("solver", "verdict", "advice"),
    [
        ([sys.executable, "nosuch.py"], gg.Verdict.CRASH, "nosuch.py"),
        (print, gg.Verdict.NO_OUTPUT, "must return its answer"),
        (lambda text: len(text) / 1, gg.Verdict.WRONG_ANSWER, "a whole number"),
        (lambda text: 16, gg.Verdict.WRONG_ANSWER, "the same answer, 16"),
    ],
)
def test_no_board_is_shown_if_all_end_alike(solver, verdict, advice):
    report = check(solver)
    assert (report.verdict, report.mistakes) == (verdict, ())
    assert advice in str(report)
    assert "no board is shown" in str(report)
    assert report.game.to_text() not in str(report)
    assert "<iframe" not in report._repr_html_()


@posix
@pytest.mark.parametrize(
    ("program", "advice"),
    [
        ("main.py", "leave out the --"),
        ("./main.py", "leave out the --"),
        ("a.out", "write ./a.out"),
        ("python3 main.py", "with no quotes"),
        ("./crlf", "CRLF"),
        ("./lost", "named on its first line"),
        ("./locked", "chmod +x"),
        ("nosuch", "on the PATH"),
    ],
)
def test_a_command_that_cannot_start_says_why(cli, tmp_path, program, advice):
    scripts = {"a.out": b"#!/bin/sh\n", "crlf": b"#!/bin/sh\r\n", "lost": b"#!/no/such\n"}
    for name, text in scripts.items():
        (tmp_path / name).write_bytes(text)
        (tmp_path / name).chmod(0o755)
    (tmp_path / "main.py").touch()
    (tmp_path / "locked").touch()
    done = cli("check", "shark", "--", program, cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr.startswith(f"gridgames check: {program}: ")
    assert advice in done.stderr


def test_a_bar_that_stops_at_a_failure_is_complete(capsys):
    check(lambda text: 0, cases=300, progress=True)
    assert "100%" in capsys.readouterr().err.split("\r")[-1]
