"""The examples in the README, the manual and the docstrings."""

import doctest
import importlib
import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import gridgames as gg

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(examples) == (0, len(examples.examples))


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pages_with("console")
def test_command_examples(page, tmp_path):
    path = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, expected = example.partition("\n")
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=os.environ | path, capture_output=True, text=True
        )
        assert (done.stdout, done.stderr) == (expected, ""), command


def test_docstring_examples():
    names = [module.name for module in pkgutil.walk_packages(gg.__path__, "gridgames.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
        assert not anchor or anchor in [
            re.sub("[`:]", "", h).lower().replace(" ", "-") for h in headings
        ]
