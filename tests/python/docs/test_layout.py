"""The layout of docs/design.md: imports run one way, and a game is known by its spec alone."""

import ast
import graphlib
import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from rust_imports import Crate

from gridgames._base.spec import GAMES

ROOT = Path(__file__).parents[3]
PACKAGE = ROOT / "python" / "gridgames"


def layers():
    """For each part of the package, its row in the design's table. The top row is 0."""
    table = (ROOT / "docs/design.md").read_text("utf-8").split("| Python layer |")[1]
    rows = table.split("\n\n")[0].splitlines()[2:]
    names = (re.findall(r"`(\w+)", row.split("|")[1]) for row in rows)
    return {name: level for level, row in enumerate(names) for name in row}


def imports(module, source):
    """The package's modules that `source` imports anywhere: late, or only for its types."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            named = [tuple(alias.name.split(".")) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = ("gridgames", *module)[: -node.level] if node.level else ()
            base += tuple(node.module.split(".")) if node.module else ()
            named = [(*base, alias.name) for alias in node.names]
        else:
            continue
        yield from (module_of(name[1:]) for name in named if name[0] == "gridgames")


def module_of(name):
    if name[:1] == ("_native",):
        return name[:1]
    if name and PACKAGE.joinpath(*name).with_suffix(".py").exists():
        return name
    return (*name, "__init__") if PACKAGE.joinpath(*name).is_dir() else module_of(name[:-1])


def package_imports():
    files = {
        path.relative_to(PACKAGE).with_suffix("").parts: path for path in PACKAGE.rglob("*.py")
    }
    return {name: set(imports(name, path.read_text("utf-8"))) for name, path in files.items()}


def against_the_design(graph):
    level = layers()
    return [
        (".".join(module), ".".join(other))
        for module, others in graph.items()
        for other in others
        if other[0] != module[0] and level[other[0]] <= level[module[0]]
    ]


def test_python_imports_run_down_the_layers_and_never_in_a_circle():
    graph = package_imports()
    assert {module[0] for module in graph} | {"_native"} == set(layers())
    assert against_the_design(graph) == []
    graphlib.TopologicalSorter(graph).prepare()


@pytest.mark.parametrize(
    ("module", "source"),
    [
        ("_sweep.plan", "from .._stack.batch import StackBatch"),
        ("_base.game", "def draw():\n    from .._view import svg"),
        ("_stack.game", "if TYPE_CHECKING:\n    from .._shark.codes import SharkDirection"),
        ("_check.judge", "from .. import _cli"),
        ("_view.svg", "import gridgames"),
    ],
)
def test_an_import_against_the_design_is_found(module, source):
    module = tuple(module.split("."))
    assert against_the_design({module: imports(module, source)})


def test_rust_imports_run_one_way():
    for path in (ROOT / "src").rglob("*.rs"):
        home = path.relative_to(ROOT / "src").parts[0]
        code = re.sub("//.*", "", path.read_text("utf-8").split("#[cfg(test)]\nmod ")[0])
        named = set(re.findall(rf"\b({'|'.join(GAMES)}|python)::", code))
        assert home == "python" or named <= {home}, path


def test_rust_files_never_import_in_a_circle():
    files = (ROOT / "src").rglob("*.rs")
    graph = Crate({it.relative_to(ROOT / "src"): it.read_text("utf-8") for it in files}).imports()
    assert "stack::batch" in graph["stack::builder"]
    graphlib.TopologicalSorter(graph).prepare()


def test_a_circle_through_a_reexport_is_found():
    sources = {"lib.rs": "pub use a::A;", "a.rs": "use super::b::{B, C};", "b.rs": "use crate::A;"}
    assert Crate(sources).imports() == {"": set(), "a": {"b"}, "b": {"a"}}


def test_running_knows_no_board():
    for module, others in package_imports().items():
        if module[:2] == ("_check", "running"):
            assert {it[1] for it in others if it[0] == "_check"} <= {"running"}, module


@pytest.mark.parametrize("spec", GAMES.values(), ids=GAMES)
def test_a_spec_lists_every_option_of_its_classes_and_core(spec):
    def defaults(*options):
        return {option.name: option.default for option in options}

    def keywords(function, *others):
        taken = inspect.signature(function).parameters.values()
        return {
            p.name: p.default for p in taken if p.default is not p.empty and p.name not in others
        }

    rules = defaults(*spec.rules)
    for kind in spec.game, spec.batch:
        assert keywords(kind).items() >= rules.items()
        assert keywords(kind.parse) == dict.fromkeys(rules)
        assert keywords(kind.random, "index", "first", "threads") == defaults(*spec.recipe) | rules
    assert keywords(spec.game.parse_all) == keywords(spec.game.from_state) == dict.fromkeys(rules)
    assert {name: getattr(spec.game.random(1), name) for name in rules} == rules
    assert keywords(spec.batch.solve, "threads", "progress") == defaults(*spec.solving)
    assert keywords(spec.game.replay) == defaults(*spec.replaying)


def toy(arguments, stdin=""):
    command = [
        sys.executable,
        Path(__file__).parents[1] / "support/toy_game.py",
        *arguments.split(),
    ]
    return subprocess.run(command, input=stdin, capture_output=True, text=True)


def test_a_third_game_gets_its_own_answers_from_solve():
    assert toy("solve toy", "1 2\n7\n").stdout == "10\n20\n70\n"
    assert toy("solve toy --factor 3", "5").stdout == "15\n"
    assert "--factor is an option of the toy game" in toy("solve shark --factor 3").stderr
    assert "--goal is an option of the stack game" in toy("solve toy --goal 3").stderr


def test_a_third_game_is_generated_and_traced():
    assert toy("generate toy --count 5 --seed 1 --sides 4").stdout == "2\n3\n4\n1\n2\n"
    assert toy("trace toy --factor 3", "5").stdout == "5 times 3\nanswer 15\n"


def test_a_third_game_gets_its_own_answers_and_all_its_options_from_sweep():
    flags = "--count 1000 --seed 1 --sides 4 --factor 7 --bonus 100"
    summary = json.loads(toy(f"sweep toy {flags} --json").stdout)
    assert summary["histogram"] == {"107": 250, "114": 250, "121": 250, "128": 250}
    assert (summary["game"], summary["top"][0]) == ("toy", [2, 128])
    assert summary["options"] == {"shape": [1, 1], "sides": 4, "factor": 7, "bonus": 100}
    assert "product" in toy(f"sweep toy {flags}").stdout


def test_a_game_without_a_judge_is_not_checked_as_another():
    done = toy("check toy -- true")
    assert (done.returncode, "no judge's problem" in done.stderr) == (2, True)
