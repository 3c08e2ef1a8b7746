"""Right solutions as source files, for the tests of `check`."""

from pathlib import Path

from students import source

import gridgames as gg

SOLUTIONS = Path(__file__).parents[2] / "solutions"
# The solution, its compiler, and a line that makes it read the file NAME.
LANGUAGES = {
    ".py": (None, None, "import sys; sys.stdin = open('NAME')"),
    ".c": ("shark.c", "gcc", 'freopen("NAME", "r", stdin);'),
    ".cpp": ("stack.cpp", "g++", 'freopen("NAME", "r", stdin);'),
    ".java": ("shark.java", "javac", 'System.setIn(new FileInputStream("NAME"));'),
    ".js": ("shark.js", "node", 'input = __dirname + "/NAME";'),
}


def python_source(*mistakes, main="print(solve(sys.stdin.read()))"):
    head = "# coding: cp949\n# 청소년 상어\n# START\n"
    return f"{head}{source('shark', *mistakes)}import sys\n{main}\n"


def text_of(suffix):
    name = LANGUAGES[suffix][0]
    return (SOLUTIONS / name).read_text("utf-8") if name else python_source()


def check(path, **options):
    game = gg.StackGame if str(path).endswith(".cpp") else gg.SharkGame
    return gg.check(game, path, **{"timeout": 60, "cases": 6, **options})
