"""What a package of gridgames says about itself, and about the packages that it needs."""

import re

import pytest
from manual import ROOT

from gridgames._base import extras

PROJECT = (ROOT / "pyproject.toml").read_text("utf-8")


def test_the_oldest_releases_are_those_of_the_extras():
    listed = PROJECT.partition("[project.optional-dependencies]")[2].partition("test =")[0]
    assert set(re.findall(r'"(\w+)>=(.*?)"', listed)) == set(extras.PACKAGES.values())


@pytest.mark.parametrize(
    ("module", "package", "old", "needed"),
    [("PIL.Image", "Pillow", "9.5.0", "10.1"), ("gymnasium", "gymnasium", "1.0.0", "1.1")],
)
def test_an_old_release_is_told_which_is_needed(
    tmp_path, monkeypatch, module, package, old, needed
):
    (folder := tmp_path / f"{package}-{old}.dist-info").mkdir()
    (folder / "METADATA").write_text(f"Name: {package}\nVersion: {old}\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ImportError, match=f"{needed} or later.* {old} is installed.* --upgrade"):
        extras.require(module, "any")


def test_the_page_for_pypi_links_to_no_file():
    page = (ROOT / re.search(r'^readme = "(.*)"', PROJECT, re.M)[1]).read_text("utf-8")
    assert re.findall(r"""(?:\]\(|\]: |src="|href=")(?!https:)\S*""", page) == []
