"""Fixtures that open a page in Chromium and in Firefox."""

import re

import pytest

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="module")
def playwright():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as started:
        yield started


@pytest.fixture(scope="module", params=["chromium", "firefox-esr"])
def browser(request, tool):
    path = tool(request.param)
    playwright = request.getfixturevalue("playwright")
    if request.param == "chromium":
        launched = playwright.chromium.launch(executable_path=path, args=QUIET)
    else:
        launched = playwright.firefox.launch(executable_path=path, channel="moz-firefox")
    yield launched
    launched.close()


@pytest.fixture
def page(browser):
    """A script error, or a request to the network, fails the test."""
    page, faults = browser.new_page(viewport={"width": 1200, "height": 900}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def open_player(page, tmp_path):
    def open_(replay):
        replay.save(tmp_path / "replay.html")
        page.goto((tmp_path / "replay.html").as_uri())
        expect_frame(page, 0)

    return open_


@pytest.fixture
def open_notebook(page, tmp_path):
    """Shows HTML as a notebook's outputs, and gives its players."""

    def open_(html):
        (path := tmp_path / "notebook.html").write_text(f"<!doctype html>{html}", "utf-8-sig")
        page.goto(path.as_uri())
        return [frame.content_frame for frame in page.locator("iframe").all()]

    return open_


def expect_frame(player, index):
    from playwright.sync_api import expect

    expect(player.locator("#counter")).to_have_text(re.compile(f"^{index} /"), timeout=20_000)
    expect(player.locator("#slider")).to_have_value(str(index))
