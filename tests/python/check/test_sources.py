"""`check` takes a source file as it is, and tells trouble with the set-up from a wrong program."""

import itertools
import os
import sys
import tempfile
from types import SimpleNamespace

import pytest
from sources import LANGUAGES, SOLUTIONS, check, python_source

import gridgames as gg
from gridgames._check.running import tools
from gridgames._check.running.source import Source

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs #! lines and file modes")


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The user's folder for temporary files, with settings that a judge did not have."""
    folder = tmp_path / "임시"
    folder.mkdir()
    (tmp_path / "package.json").write_text('{"type": "module"}')
    settings = {
        "LC_ALL": "C",
        "FORCE_COLOR": "1",
        "JAVA_TOOL_OPTIONS": "-XX:+UseG1GC",
        "_JAVA_OPTIONS": "-XX:+UseG1GC",
        "NODE_OPTIONS": "--require nosuch",
        "PYTHONINSPECT": "1",
        "PYTHONIOENCODING": "utf-16",
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    # The compilers of Windows cannot use a folder that its code page cannot spell.
    folder = tmp_path / "temporary" if sys.platform == "win32" else folder
    folder.mkdir(exist_ok=True)
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.mark.parametrize(
    ("suffix", "encoding"),
    [(".py", "utf-8-sig"), (".java", "utf-8-sig"), *((suffix, "cp949") for suffix in LANGUAGES)],
)
def test_a_right_source_passes_with_any_settings_and_leaves_no_file(
    write, temporary, suffix, encoding
):
    path = write(suffix, encoding=encoding)
    assert str(check(str(path))) == "no fault found in 6 boards"
    assert list(path.parent.iterdir()) == [path]
    assert not list(temporary.iterdir())


def test_a_source_does_not_see_the_users_variables(write, monkeypatch):
    monkeypatch.setenv("LOCAL", "1")
    assert check(write(".py", "import os; assert 'LOCAL' not in os.environ"), cases=1)


@pytest.mark.parametrize(
    ("suffix", "line", "helper"),
    [
        (".py", "from helper import show", "helper.py"),
        (".c", '#include "debug.h"', "debug.h"),
        (".java", "Helper2.show();", "Helper2.java"),
        (".js", 'require("./helper");', "./helper.js"),
    ],
)
def test_a_helper_beside_the_source_is_not_called_missing(write, suffix, line, helper):
    path = write(suffix, line)
    (path.parent / helper).touch()
    with pytest.raises(ValueError, match=f"uses {helper}, which is beside it. Only one file"):
        check(path)


def test_a_module_that_only_this_computer_lacks_is_no_crash(write):
    lacking = "resource" if sys.platform == "win32" else "winreg"
    with pytest.raises(ValueError, match=f"imports {lacking}, which Python does not have"):
        check(write(".py", f"import {lacking}"))


@pytest.mark.parametrize(
    ("main", "is_told"),
    [
        ("for t in range(int(input())): print(f'#{t + 1}', solve(sys.stdin.read()) + 1)", True),
        ("for t in range(int(input())): print(solve(sys.stdin.read()))", True),
        ("print('#1', sum(map(int, sys.stdin.read().split())) * 0)", False),
    ],
)
def test_a_program_that_reads_a_count_of_cases_is_told_so(write, main, is_told):
    report = check([sys.executable, "-S", write(".py", "", "cp949", python_source(main=main))])
    assert not report
    assert ("a number of test cases" in str(report)) == is_told


def test_an_endless_loop_is_shown_a_short_game_after_few_runs():
    asked = []

    def loop(text):
        asked.append(text)
        for _ in itertools.count():
            pass

    report = gg.check(gg.StackGame, loop, timeout=0.05)
    assert (report.verdict, report.expected) == (gg.Verdict.TIMEOUT, 1)
    assert report.game.to_text() in str(report)
    assert "a loop that never ends" in str(report)
    # Four runs settle the verdict and the board. One is watched, and one looks for the line.
    assert len(asked) <= 4 + 2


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
    monkeypatch.setattr(tools, "_SECONDS_TO_COMPILE", 0.2)
    source = Source(tmp_path / "a.c", tmp_path, "")
    with pytest.raises(ValueError, match=r"a\.c did not compile in 0\.2 s"):
        tools.run_tool(source, [sys.executable, "-c", "while True: pass"])


def test_what_is_no_solution_is_refused(write, tmp_path):
    (tmp_path / "a.out").write_bytes(bytes(2 << 20))
    with pytest.raises(ValueError, match="is not a source file"):
        check(tmp_path / "a.out")
    with pytest.raises(ValueError, match="the limit is 1 MiB"):
        check(write(".py", "#" * 2**20))


@pytest.mark.parametrize(
    ("solver", "verdict", "advice"),
    [
        ([sys.executable, "nosuch.py"], gg.Verdict.CRASH, "nosuch.py"),
        (lambda text: None, gg.Verdict.NO_OUTPUT, "Return the answer, or print it"),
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
