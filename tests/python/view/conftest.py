"""Fixtures that open a page in Chromium and in Firefox."""

import pytest
from shown import expect_frame

WINDOW = {"width": 1200, "height": 900}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
# Firefox spends a quarter of its time on work that no test looks at.
LESS_WORK = {
    "browser.sessionstore.interval": 10**7,
    "dom.ipc.processPrelaunch.enabled": False,
    "layout.frame_rate": 15,
    "places.history.enabled": False,
}


@pytest.fixture(scope="package")
def playwright():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as started:
        yield started


# A group runs in one worker, so each browser starts once.
BROWSERS = [
    pytest.param(it, marks=pytest.mark.xdist_group(it)) for it in ("chromium", "firefox-esr")
]


@pytest.fixture(scope="package", params=BROWSERS)
def browser(request, tool):
    path = tool(request.param)
    playwright = request.getfixturevalue("playwright")
    if request.param == "chromium":
        launched = playwright.chromium.launch(executable_path=path, args=QUIET)
    else:
        launched = playwright.firefox.launch(
            executable_path=path, channel="moz-firefox", firefox_user_prefs=LESS_WORK
        )
    yield launched
    launched.close()


@pytest.fixture(scope="package")
def shared_tab(browser):
    """Opening a tab takes longer than most tests."""
    return browser.new_page()


@pytest.fixture
def own_tab(browser):
    """For a test that changes its tab for good. `page` is then this one."""
    with browser.new_page() as tab:
        yield tab


@pytest.fixture
def page(request, shared_tab):
    """A script error, or a request to the network, fails the test."""
    page = request.getfixturevalue("own_tab") if "own_tab" in request.fixturenames else shared_tab
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda sent: sent.url.startswith("http") and faults.append(sent.url),
    }
    if not {"open_player", "open_notebook"} & set(request.fixturenames):
        page.goto("about:blank")
    if page.viewport_size != WINDOW:
        page.set_viewport_size(WINDOW)
    for event, listener in listeners.items():
        page.on(event, listener)
    yield page
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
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
        return [it.content_frame() for it in page.query_selector_all("iframe")]

    return open_
