"""What a report says of a solution that does not give one steady answer."""

import random
import time

import pytest
from sources import check

import gridgames as gg
from gridgames import Verdict
from gridgames._check import runs

BOARD = gg.SharkBatch.random(1, 1)[0]


def answer(text):
    return gg.SharkGame.parse(text).solve().answer


def test_only_debug_lines_are_a_missing_answer():
    text = str(check(lambda text: print("fish 1 2\nshark at 0 0")))
    assert "It prints only debug lines, and no answer" in text
    assert "Remove" not in text


def test_a_labelled_answer_is_not_a_missing_one():
    report = check(lambda text: print("answer:", answer(text)))
    assert report.verdict is Verdict.EXTRA_OUTPUT
    assert "no answer" not in str(report)


def test_random_answers_are_called_so():
    draws = random.Random(1)
    report = check(lambda text: draws.randrange(1000))
    assert "It answers the same board differently on two runs" in str(report)
    assert report.mistakes == ()


def test_a_best_score_that_is_kept_between_calls_is_noticed():
    scores = []

    def solve(text):
        scores.append(answer(text))
        return max(scores)

    assert "a global variable that keeps its value" in str(check(solve, cases=300))


@pytest.mark.parametrize(
    ("suffix", "text", "advice"),
    [
        (".py", "def read(): pass\ndef main(): print(read())", "at its end:\nmain()"),
        (".py", "def solve(): return 1", "at its end:\nprint(solve())"),
        (".py", "def solution(board): return 1", "defines solution, but never calls it.\nAdd"),
        (".js", "function solution(board) {}", "defines solution, but never calls it.\nAdd"),
    ],
)
def test_a_file_that_only_defines_a_function_is_told_to_call_it(write, suffix, text, advice):
    assert advice in str(check(write(suffix, text=text), board=BOARD))


def test_a_function_that_is_called_is_not_said_to_be_uncalled(write):
    report = check(write(".py", text="def spare(): pass\ndef main(): pass\nmain()"), board=BOARD)
    assert report.verdict is Verdict.NO_OUTPUT
    assert "never calls" not in str(report)


def test_a_slow_board_is_not_shown_as_one_that_timed_out(monkeypatch):
    monkeypatch.setattr(runs, "_LEAST_SECONDS", 0.02)
    monkeypatch.setattr(runs, "_PATIENCE", 0)
    order = {}

    def solve(text):
        place = order.setdefault(text, len(order))
        while place == 1:
            time.sleep(0.01)
        time.sleep(0.05 if 1 < place < 6 else 0)
        return answer(text)

    report = check(solve, timeout=0.5)
    assert (report.verdict, report.mistakes) == (Verdict.TIMEOUT, ())
    assert order[report.game.to_text()] == 1
