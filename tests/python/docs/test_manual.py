"""The Python examples, links and versions in the manual, and the names that it must hold."""

import doctest
import re

import pytest
from manual import PAGES, ROOT, blocks, pages_with

import gridgames as gg
from gridgames import gym


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(examples) == (0, len(examples.examples))


def test_every_exported_name_is_in_the_manual():
    text = "".join(page.read_text("utf-8") for page in PAGES if page.name != "CHANGELOG.md")
    names = [name for name in (*gg.__all__, *gym.__all__) if name != "__version__"]
    assert [name for name in names if not re.search(rf"(`|\bgg\.){name}\b", text)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
        ]


@pytest.mark.parametrize("name", ["README.md", "README.ko.md", "docs/platforms.md"])
def test_wheels_are_named_for_this_version(name):
    versions = re.findall(r"gridgames-(\d[\d.]*)-cp", (ROOT / name).read_text("utf-8"))
    assert set(versions) == {gg.__version__}
