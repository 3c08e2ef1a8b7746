"""A crash or an endless loop gets the user's own line, or none."""

import re
import subprocess
import time

import pytest

import gridgames as gg
from gridgames import Verdict
from gridgames._check import fault_lines, judge
from gridgames._check.running import loops, sanitizers

BOARD = gg.SharkBatch.random(1, 1)[0]

# In each, HERE marks the line to blame.
CRASHES = {
    "python": (
        ".py",
        "import random\ndef pick(fish):\n    return random.choice(fish)  # HERE\npick([])",
        "IndexError",
    ),
    "python-thread": (
        ".py",
        "import threading\ndef main():\n    1 // 0  # HERE\nthreading.Thread(target=main).start()",
        "ZeroDivisionError",
    ),
    "python-recursion": (
        ".py",
        "def near(): pass\ndef hunt():\n    near()\n    hunt()  # HERE\nhunt()",
        "RecursionError",
    ),
    "java": (
        ".java",
        """public class Main {
            public static void main(String[] args) {
                new java.util.ArrayList<Integer>().get(3); // HERE
            }
        }""",
        "IndexOutOfBoundsException",
    ),
    "javascript": (
        ".js",
        "const grid = [];\n[1].forEach((row) => {\n  grid[row][0] = 1; // HERE\n});",
        "TypeError",
    ),
    "c": (
        ".c",
        """int grid[4][4];
        int main(void) {
            volatile int row = 100000000;
            grid[row][0] = 1; // HERE
            return grid[0][0];
        }""",
        "The index 100000000 is outside an array of size 4.",
    ),
    "c++": (
        ".cpp",
        """#include <vector>
        std::vector<int> stack;
        int main() {
            return stack.back(); // HERE
        }""",
        "",
    ),
}
LOOPS = {
    ".py": "def turn(d):\n    return (d + 1) % 8\nd = 0\nwhile d < 8: d = turn(d)  # HERE",
    ".java": """public class Main {
        static int turn(int d) { return (d + 1) % 8; }
        public static void main(String[] args) {
            int d = 0;
            while (d < 8) d = turn(d); // HERE
        }
    }""",
    ".js": "const turn = (d) => (d + 1) % 8;\nlet d = 0;\nwhile (d < 8) d = turn(d); // HERE",
    ".c": """int d;
    int main(void) {
        d = 1;
        while (d); // HERE
    }""",
}


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """On a busy machine, the usual time may run out."""
    monkeypatch.setattr(fault_lines, "_SECONDS", 60)
    monkeypatch.setattr(judge, "_SECONDS_TO_LOCATE", 60)
    monkeypatch.setattr(fault_lines, "_LEAST_WAIT", 0.3)


@pytest.fixture(scope="module")
def has_sanitizers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sanitizers")
    (folder / "empty.c").write_text("int main(void) { return 0; }")
    command = "gcc -fsanitize=address,undefined empty.c"
    return subprocess.run(command, shell=True, cwd=folder, capture_output=True).returncode == 0


@pytest.fixture
def check(write, request):
    def run(suffix, text, timeout=60):
        if suffix in (".c", ".cpp") and not request.getfixturevalue("has_sanitizers"):
            pytest.skip("needs the sanitizers")
        return gg.check(gg.SharkGame, write(suffix, text=text), timeout=timeout, board=BOARD)

    return run


def shown_lines(report):
    return re.findall(r"line (\d+)(?: of |, in ).*:\n    (.*)", "\n\n".join(report._finding()))


def marked_line(text):
    lines = enumerate(text.split("\n"), 1)
    return next((str(number), line.strip()) for number, line in lines if "HERE" in line)


@pytest.mark.parametrize(("suffix", "text", "cause"), CRASHES.values(), ids=CRASHES)
def test_a_crash_gets_the_users_own_line(check, suffix, text, cause):
    report = check(suffix, text)
    assert shown_lines(report) == [marked_line(text)]
    assert f"of -상어 (최종){suffix}:" in report._finding()[1]
    assert cause in report._finding()[1]


def test_a_crash_in_a_javascript_module_gets_its_line(write):
    text = "const grid = [];\n\ngrid[1][0] = 1; // HERE"
    path = write(".js", text=text)
    report = gg.check(gg.SharkGame, path.rename(path.with_suffix(".mjs")), timeout=60, board=BOARD)
    assert shown_lines(report) == [marked_line(text)]


@pytest.mark.parametrize("suffix", LOOPS)
def test_an_endless_loop_gets_its_line(check, suffix):
    report = check(suffix, LOOPS[suffix], timeout=0.05)
    assert report.verdict is Verdict.TIMEOUT
    # All samples may fall in the call that the loop makes. The loop is then shown as its caller.
    assert shown_lines(report)[-1] == marked_line(LOOPS[suffix])


def test_an_empty_loop_is_not_put_on_the_line_before(check, monkeypatch):
    monkeypatch.setattr(fault_lines, "_SECONDS", 1)
    text = LOOPS[".c"].replace("while (d)", "for (;;)")
    assert shown_lines(check(".c", text, timeout=0.05)) in ([], [marked_line(text)])


def test_the_sanitizers_change_no_verdict(check):
    text = """#include <stdio.h>
    int grid[4][4];
    int main(void) {
        volatile int col = 4;
        printf("%d", ANSWER + grid[0][col]); // HERE
    }"""
    assert check(".c", text.replace("ANSWER", str(BOARD.solve().answer)))
    report = check(".c", text := text.replace("ANSWER", "0"))
    assert (report.verdict, report.got, report.stderr) == (Verdict.WRONG_ANSWER, 0, "")
    assert shown_lines(report) == [marked_line(text)]
    assert "may or may not be the reason" in str(report)


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [(sanitizers, "_FLAGS", ["-fsanitize=no-such-thing"]), (fault_lines, "_SECONDS", 0)],
    ids=["no sanitizers", "no time"],
)
def test_a_crash_is_still_reported_if_no_line_can_be_found(write, monkeypatch, module, name, value):
    monkeypatch.setattr(module, name, value)
    report = gg.check(gg.SharkGame, write(".c", text=CRASHES["c"][1]), timeout=60, board=BOARD)
    assert (report.verdict, shown_lines(report)) == (Verdict.CRASH, [])


def test_a_source_that_renumbers_its_lines_gets_none(check):
    report = check(".c", "#line 1\n" + CRASHES["c"][1])
    assert (report.verdict, shown_lines(report)) == (Verdict.CRASH, [])


def test_an_exit_status_with_no_error_gets_no_line(check):
    report = check(".py", "import sys\nsys.exit('line 1 is bad')")
    assert (report.verdict, shown_lines(report)) == (Verdict.CRASH, [])


def test_a_function_that_crashes_gets_its_line_and_not_the_librarys():
    def solve(text):
        return gg.StackGame.parse(text)

    [(_, line)] = shown_lines(gg.check(gg.SharkGame, solve))
    assert line == "return gg.StackGame.parse(text)"


def test_a_function_that_never_ends_gets_a_board_and_its_line():
    def solve(text):
        while text:
            time.sleep(0.01)

    report = gg.check(gg.SharkGame, solve, timeout=0.05)
    [(_, line)] = shown_lines(report)
    assert line in ("while text:", "time.sleep(0.01)")
    assert report.game.to_text() in str(report)
    assert "wait" not in str(report)


def test_a_solution_that_is_only_slow_gets_no_line():
    report = gg.check(gg.SharkGame, lambda text: time.sleep(0.1), timeout=0.01, board=BOARD)
    assert (report.verdict, shown_lines(report)) == (Verdict.TIMEOUT, [])


@pytest.mark.parametrize(
    ("samples", "lines"),
    [
        ([], []),
        ([[2, 7, 9], [3, 7, 9], [3, 7, 9]], [3, 7, 9]),
        ([[2, 7, 9], [2, 7, 9], [8, 9]], [7, 9]),
        ([[5, 6, 6, 9], [], [5, 6, 6, 9]], [5, 6, 9]),
    ],
)
def test_a_loop_is_in_the_call_that_never_returns(samples, lines):
    assert loops.loop_lines(samples) == lines


@pytest.mark.parametrize("text", ["if True:\nprint(1)  # HERE", "a = 1\nprint(a b)  # HERE"])
def test_a_syntax_error_shows_its_source(check, text):
    with pytest.raises(ValueError, match=r"(?s)line 2\n.*# HERE.*Error: ") as raised:
        check(".py", text)
    assert not re.search("Sorry|Traceback|<string>", str(raised.value))
