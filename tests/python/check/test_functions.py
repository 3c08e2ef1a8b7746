"""A checked function may be pasted judge code, which reads and prints."""

import builtins
import functools
import sys
import threading

import pytest

import gridgames as gg
from gridgames import Verdict
from gridgames._check.running.function import Function
from gridgames._check.running.output import MAX_KEPT_START


def answer(text):
    return gg.SharkGame.parse(text).solve().answer


def check(function, **options):
    return gg.check(gg.SharkGame, function, **{"timeout": 60, "cases": 5, **options})


def passing_on(function):
    @functools.wraps(function)
    def wrapper(*arguments):
        return function(*arguments)

    return wrapper


def prints_and_exits():
    print(answer(sys.stdin.read()))
    sys.exit()


@pytest.mark.parametrize(
    "function",
    [
        lambda: print(answer("\n".join(input() for _ in range(4)))),
        lambda text: answer("".join(sys.stdin)),
        lambda: sys.stdout.buffer.write(b"%d" % answer(sys.stdin.buffer.read())) and None,
        passing_on(prints_and_exits),
    ],
)
def test_a_function_reads_the_board_and_may_print_its_answer(function, capsys):
    before = sys.stdin, sys.stdout, sys.stderr, builtins.input
    assert str(check(function)) == "no fault found in 5 boards"
    assert (sys.stdin, sys.stdout, sys.stderr, builtins.input) == before
    assert capsys.readouterr() == ("", "")


def test_a_notebooks_input_box_is_never_opened(monkeypatch):
    monkeypatch.setattr(builtins, "input", lambda prompt="": pytest.fail("opened a box"))
    assert check(lambda: answer(" ".join(input() for _ in range(4))))


def test_a_global_name_for_readline_reads_the_board():
    cell = {"answer": answer}
    exec("import sys; input = sys.stdin.readline", cell)
    exec("def solve(): return answer(''.join(input() for _ in range(4)))", cell)
    assert check(cell["solve"])
    assert cell["input"] == sys.stdin.readline


def test_only_the_prints_of_the_failing_board_are_shown(capsys):
    def solve(text):
        print("given", *text.split())
        return answer(text) + 1

    report = check(solve)
    printed = " ".join(["given", *report.game.to_text().split()])
    assert report.stderr == printed + "\n"
    assert f"What it printed ended:\n{printed}" in str(report)
    assert capsys.readouterr() == ("", "")


def test_other_threads_print_as_usual(capsys):
    def solve(text):
        other = threading.Thread(target=print, args=["elsewhere"])
        other.start()
        other.join()
        return answer(text)

    assert check(solve, cases=1)
    assert capsys.readouterr().out == "elsewhere\n"


def test_debug_prints_before_a_printed_answer_get_a_note():
    def solve():
        print("debug", answer(input() + sys.stdin.read().join("  ")), sep="\n")

    report = check(solve)
    assert report.passed
    assert "It prints more than the answer" in str(report)
    assert check(solve, last_line=False).verdict is Verdict.EXTRA_OUTPUT


def test_a_function_with_two_parameters_is_told_what_to_change():
    def solution(fish, directions):
        return 0

    with pytest.raises(TypeError, match=r"solution\(fish, directions\) .* Give it one parameter"):
        check(solution)


def test_the_start_of_a_flood_of_prints_is_kept_in_whole_lines():
    def solve(text):
        print("first\n" + "123456\n" * (MAX_KEPT_START // 7 + 1) + "7")

    printed = Function(solve, timeout=0).printed("", 60)
    assert (printed.result, printed.is_whole) == (7, False)
    assert printed.stdout.startswith("first\n")
    assert printed.stdout.endswith("\n123456\n")
