"""The player on screens of every size: all can be read, reached and seen whole."""

import functools

import pytest
from shown import expect_frame

import gridgames as gg

# The window, and the smallest type on the board and beside it.
SCREENS = {
    "projector": ((1920, 1080), 20, 22),
    "laptop": ((1366, 700), 12, 14),
    "phone": ((360, 640), 11, 12),
    "narrow-notebook": ((570, 550), 11, 12),
    "phone-sideways": ((667, 340), 11, 12),
}
REPLAYS = {
    "stack": functools.cache(lambda: gg.StackGame.random(1, 278).replay(20)),
    "shark": functools.cache(lambda: gg.SharkGame.random(1, 77).replay()),
}

# Goes through every frame, and gives the worst that it saw.
MEASURE = """() => {
  const all = (css) => [...document.querySelectorAll(css)].filter((it) => it.checkVisibility());
  const box = (node) => node.getBoundingClientRect();
  const size = (it) => parseFloat(getComputedStyle(it).fontSize) * (it.getScreenCTM?.().a ?? 1);
  const holds = (outer, it) => it.left >= outer.left - 1 && it.right <= outer.right + 1
    && it.top >= outer.top - 1 && it.bottom <= outer.bottom + 1;
  const [board, slider] = all("#board, #slider");
  const seen = { board: 99, panel: 99, control: 999, cut: new Set(), places: new Set() };
  for (let index = 0; index <= slider.max; index++) {
    slider.value = index;
    slider.dispatchEvent(new Event("input"));
    document.getAnimations().forEach((glide) => glide.finish());
    seen.board = Math.min(seen.board, ...all("#board text").map(size));
    seen.panel = Math.min(seen.panel, ...all("#heading text, p, li, nav *").map(size));
    const controls = all("button, select, input").map(box);
    seen.control = Math.min(seen.control, ...controls.flatMap((it) => [it.width, it.height]));
    seen.places.add(controls.map((it) => [it.x, it.y]).join());
    const window = new DOMRect(0, 0, innerWidth, innerHeight);
    const cut = [
      ...all("main > *, button, select, input, li").filter((it) => !holds(window, box(it))),
      ...all("html, #caption, #legend, #counter, button").filter(
        (it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1),
      ...all("#heading text").filter((it) => !holds(box(it.ownerSVGElement), box(it))),
      ...all("[data-sprite='mark ways'] rect, [data-sprite='mark trail'] rect").filter(
        (it) => !holds(box(board), box(it))),
    ];
    cut.forEach((it) => seen.cut.add(it.id || it.outerHTML.slice(0, 60)));
  }
  const share = Math.min(box(board.firstElementChild).height, box(board).height) / innerHeight;
  return { ...seen, cut: [...seen.cut], places: seen.places.size, share };
}"""


@pytest.mark.parametrize("game", REPLAYS)
@pytest.mark.parametrize("screen", SCREENS)
def test_the_player_fits_its_screen(page, open_player, screen, game):
    (width, height), on_board, beside_board = SCREENS[screen]
    page.set_viewport_size({"width": width, "height": height})
    open_player(REPLAYS[game]())
    seen = page.evaluate(MEASURE)
    assert (seen["cut"], seen["places"]) == ([], 1)
    assert seen["board"] >= on_board
    assert seen["panel"] >= beside_board
    assert seen["control"] >= 44
    shares = {"phone": 0.4, "phone-sideways": 0.75, "narrow-notebook": 0.5}
    assert seen["share"] >= shares.get(screen, 0.9)


def test_zoom_can_be_turned_off_to_see_the_whole_board(page, open_player):
    page.set_viewport_size({"width": 360, "height": 640})
    open_player(REPLAYS["stack"]())
    widths = [page.locator("#board > svg").bounding_box()["width"]]
    page.click("#zoom")
    widths.append(page.locator("#board > svg").bounding_box()["width"])
    assert widths[1] <= 360 < widths[0] / 2
    page.reload()
    expect_frame(page, 0)
    assert page.locator("#board > svg").bounding_box()["width"] == widths[1]


@pytest.mark.parametrize("kind", [gg.StackGame, gg.SharkGame])
def test_a_small_board_starts_whole_on_a_phone_and_in_a_narrow_notebook(page, open_notebook, kind):
    html = kind.random(1, shape=(6, 6)).replay()._repr_html_()
    frames = (html.replace("max-width:100%;", f"width:{width}px;") for width in (360, 600))
    for player in open_notebook("".join(frames)):
        expect_frame(player, 0)
        assert player.get_attribute("#zoom", "aria-pressed") == "false"


def test_a_zoomed_board_keeps_the_numbers_of_its_rows_and_columns(page, open_player):
    page.set_viewport_size({"width": 360, "height": 640})
    open_player(REPLAYS["stack"]())
    page.evaluate("board.scrollTo(9999, 9999)")
    page.wait_for_function("""() => ["rows", "cols"].every((axis) => {
      const label = document.querySelector(`[data-axis=${axis}] text:last-child`);
      const { x, y, width, height } = label.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === label;
    })""")


def test_a_player_made_out_of_sight_keeps_its_buttons_still(page, open_notebook):
    html = REPLAYS["shark"]()._repr_html_()
    (player,) = open_notebook(f"<div hidden style='width:400px'>{html}</div>")
    expect_frame(player, 0)
    page.evaluate("document.querySelector('div').hidden = false")
    player.wait_for_function("board.firstElementChild.clientWidth > 100")
    seen = player.evaluate(MEASURE)
    assert (seen["cut"], seen["places"]) == ([], 1)


def test_a_caption_never_breaks_inside_a_cell(page, open_player):
    open_player(REPLAYS["stack"]())
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    lines = page.evaluate("""() => {
      sentence.style.width = 0;
      const cell = [...sentence.childNodes].find((it) => it.textContent.startsWith("("));
      return cell.getClientRects().length;
    }""")
    assert lines == 1


def test_a_reports_words_stay_whole_under_a_notebooks_style(page):
    report = gg.check(gg.SharkGame, lambda text: gg.SharkGame.parse(text).solve().answer, cases=1)
    page.set_content(
        f"<style>div pre {{ word-break: break-all }}</style><div>{report._repr_html_()}"
    )
    assert page.locator("pre").evaluate("(it) => getComputedStyle(it).wordBreak") == "break-word"


def test_a_stack_of_four_can_be_read_on_a_laptop(page, open_player):
    page.set_viewport_size({"width": 1366, "height": 660})
    open_player(gg.StackGame([[0] * 12] * 12, [(0, 0, 1)] * 4, range(4), goal=5).replay(1))
    assert page.evaluate(MEASURE)["board"] >= 11.5


def test_the_browsers_zoom_enlarges_the_type_and_another_screen_does_not(
    browser, own_tab, page, open_player
):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium lets a test change the size of a pixel")
    open_player(REPLAYS["shark"]())
    session, sizes = page.context.new_cdp_session(page), []
    for width, ratio in (1920, 1), (1280, 1.5), (1920, 1), (1900, 2):
        screen = {"width": width, "height": width * 9 // 16, "deviceScaleFactor": ratio}
        session.send("Emulation.setDeviceMetricsOverride", screen | {"mobile": False})
        page.wait_for_function(f"innerWidth == {width}")
        page.evaluate("new Promise(requestAnimationFrame)")
        sizes.append(page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)"))
    assert sizes == pytest.approx([sizes[0]] * 4, rel=0.02)


def test_print_and_forced_colours_show_the_whole_position(browser, own_tab, page, open_player):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium lets a test choose the medium")
    open_player(REPLAYS["stack"]())
    page.click("#zoom")
    page.emulate_media(forced_colors="active", color_scheme="dark")
    ground = page.locator("#heading svg").evaluate("(it) => getComputedStyle(it).backgroundColor")
    assert ground == "rgb(247, 246, 242)"
    page.emulate_media(media="print")
    assert page.locator("#board > svg").bounding_box() == page.locator("#board").bounding_box()


@pytest.mark.parametrize("shape", [(1, 2), (10, 10), (24, 3), (3, 24)])
def test_a_notebook_shows_board_and_controls_together(page, open_notebook, shape):
    page.set_viewport_size({"width": 900, "height": 650})
    (player,) = open_notebook(gg.StackGame.random(1, shape=shape, pieces=2).replay(9)._repr_html_())
    expect_frame(player, 0)
    # JupyterLab's own bars take about 150 pixels.
    assert page.locator("iframe").bounding_box()["height"] <= 500
    assert player.evaluate(MEASURE)["cut"] == []


@pytest.mark.parametrize("width", [900, 380])
def test_a_reports_mark_fits_and_moves_no_button(page, open_notebook, width):
    page.set_viewport_size({"width": width, "height": 800})
    mistake = "directions-not-restored"
    report = gg.check(gg.SharkGame, lambda text: gg.SharkGame.parse(text).answer_with(mistake))
    (player,) = open_notebook(report._repr_html_())
    player.wait_for_selector(".at-mark")
    seen = player.evaluate(MEASURE)
    assert (seen["cut"], seen["places"]) == ([], 1)


@pytest.mark.parametrize(
    "replay",
    [*REPLAYS.values(), lambda: gg.StackGame.random(1, shape=(2, 2), pieces=3, goal=9).replay()],
)
def test_no_text_leaves_a_frame(page, replay):
    page.set_content("".join(replay().frames()))
    outside = """() => [...document.querySelectorAll("text")].filter((text) => {
      const [it, frame] = [text, text.ownerSVGElement].map((node) => node.getBoundingClientRect());
      return it.left < frame.left || it.right > frame.right || it.bottom > frame.bottom;
    }).map((text) => text.textContent)"""
    assert page.evaluate(outside) == []
