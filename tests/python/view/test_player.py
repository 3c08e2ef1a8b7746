"""Pictures and the player, in a real browser."""

import functools
import pickle
import re
from pathlib import Path

import pytest
from reference import Shark
from shown import Shown, expect_frame

import gridgames as gg

expect = pytest.importorskip("playwright.sync_api").expect

# Changing the address takes most of a key's time, and has tests of its own.
LEAVE_ADDRESS = "() => { history.replaceState = () => {}; }"


def shown(player):
    return Shown(player, "main")


@functools.cache
def stack_replay():
    return stack_game().replay()


def stack_game():
    return gg.StackGame.random(1, 3, shape=(6, 6), red=0.25, blue=0.2)


def stack_position(game):
    state = game.state()
    return state.pieces, dict(state.stacks), state.next_piece


def position_after(game, moves):
    game = game.copy()
    for _ in range(moves):
        game.step_piece()
    return stack_position(game)


def shark_position(game):
    state = game.state()
    return state.fish, state.directions, state.shark, state.shark_direction, state.score


def long_hunt():
    boards = gg.SharkBatch.random(200, seed=4, shape=(3, 4))
    return boards[int(boards.solve().argmax())]


def test_pictures_on_one_page_show_their_own_positions(page):
    crowded, hunt = gg.StackGame.random(2, pieces=60, goal=6), long_hunt()
    crowded.step()
    hunt.step()
    page.set_content(crowded.to_svg() + hunt.to_svg())
    assert Shown(page, "body > svg:first-child").stack_position() == stack_position(crowded)
    assert Shown(page, "body > svg:last-child").shark_position() == shark_position(hunt)


def test_every_cell_is_painted_in_its_colour(page):
    game = gg.StackGame.random(3, shape=(5, 7), pieces=1)
    page.set_content(game.to_svg())
    fills = page.evaluate("""() => {
      const boxes = (axis) => [...document.querySelectorAll(`[data-axis=${axis}] text`)]
        .map((label) => label.getBoundingClientRect());
      const fill = (x, y) => document.elementFromPoint(x, y).getAttribute("fill");
      return boxes("rows").flatMap((row) => boxes("cols").map((col) => fill(col.x - 9, row.y - 6)));
    }""")
    colors = [color for row in game.state().colors for color in row]
    assert len(set(zip(colors, fills, strict=True))) == len(set(fills)) == 3


def test_the_window_on_a_huge_board_is_labelled_with_its_own_rows_and_columns(page):
    game = gg.StackGame.random(1, shape=(1024, 1024), pieces=65_535)
    page.set_content(game.to_svg())
    _, stacks, _ = Shown(page, "svg").stack_position()
    assert (1,) in stacks.values()
    assert stacks.items() <= game.state().stacks.items()


def test_the_right_arrow_shows_every_stack_move(page, open_player):
    game = stack_game()
    open_player(stack_replay())
    page.evaluate(LEAVE_ADDRESS)
    assert shown(page).stack_position() == stack_position(game)
    while not game.done:
        page.keyboard.press("ArrowRight")
        assert page.text_content("#sentence") == str(game.step_piece())
        assert shown(page).stack_position() == stack_position(game)
    assert page.text_content("#note").endswith(f"turn {game.turn}, so the answer is {game.turn}")
    finishing = max(game.state().stacks.values(), key=len)
    assert shown(page).words("status") == ["Bottom to top", *map(str, finishing)]


def test_the_right_arrow_shows_every_choice_bite_and_swim(page, open_player):
    game = long_hunt()
    start = game.state()
    naive = Shark(start.fish, start.directions)
    open_player(game.replay())
    page.evaluate(LEAVE_ADDRESS)
    for cell in game.solve().path:
        assert shown(page).shark_position() == shark_position(game)
        totals = []
        for choice in game.legal_moves():
            game.step(choice)
            totals.append(f"total {game.solve().answer}")
            game.undo()
        assert shown(page).words("badges") == totals

        move = game.step(cell)
        eaten, naive.heading = naive.sea.pop(cell)
        naive.shark, naive.score = cell, naive.score + eaten
        for event in (move, *move.swims):
            if event is not move:
                naive.swim(event.fish)
            page.keyboard.press("ArrowRight")
            assert page.text_content("#sentence") == str(event)
            assert shown(page).shark_position() == naive.position()
        page.keyboard.press("ArrowRight")
    assert shown(page).shark_position() == shark_position(game)
    assert page.text_content("#note") == f"the answer is {naive.score}"

    page.keyboard.press("Home")
    game.reset()
    assert shown(page).shark_position() == shark_position(game)


def test_a_choice_whose_search_was_cut_short_is_marked(page, open_player, monkeypatch):
    monkeypatch.setattr("gridgames._shark.recording._NODES_FOR_OTHER_CHOICES", 0)
    game = gg.SharkGame([[1, 2, 3, 4]], [[7, 7, 7, 7]])
    game.step()
    assert game.state().fish == ((0, 2, 4, 3),)
    open_player(game.replay())
    assert page.text_content("#note") == "biting 4 would total 5+; 3 would total 4"


def test_buttons_and_keys_step_and_stride_and_stop_at_the_ends(page, open_player):
    game = stack_game()
    open_player(stack_replay())
    page.evaluate(LEAVE_ADDRESS)
    last = int(page.get_attribute("#slider", "max"))
    click, press = page.click, page.keyboard.press
    for act, what, frame in [
        (click, "#back", 0),
        (click, "#forward", 1),
        (click, "#stride-forward", 10),
        (press, "ArrowDown", 20),
        (press, "ArrowLeft", 19),
        (press, "ArrowUp", 10),
        (click, "#back", 9),
        (click, "#stride-back", 0),
        (press, "End", last),
        (press, "ArrowRight", last),
        (press, "ArrowDown", last),
        (press, "Home", 0),
        (click, "#last", last),
        (click, "#first", 0),
    ]:
        act(what)
        expect_frame(page, frame)
        assert shown(page).stack_position() == position_after(game, frame)


def test_dragging_the_slider_seeks_both_ways_in_a_long_game(page, open_player):
    game = gg.StackGame.random(1, blue=0.05, goal=11)
    open_player(game.replay(max_turns=200))
    track = page.locator("#slider").bounding_box()
    y = track["y"] + track["height"] / 2
    page.mouse.move(track["x"] + 5, y)
    page.mouse.down()
    for part in (0.9, 0.3, 0.6):
        page.mouse.move(track["x"] + part * track["width"], y, steps=3)
        frame = int(page.input_value("#slider"))
        # The thumb's own width shortens the track by up to 20 pixels.
        assert frame == pytest.approx(part * 2000, abs=2000 * 10 / (track["width"] - 20))
        assert shown(page).stack_position() == position_after(game, frame)
    page.mouse.up()
    expect(page).to_have_url(re.compile(f"#move={frame}$"))
    page.keyboard.press("ArrowRight")
    expect_frame(page, frame + 1)


def test_play_runs_pauses_stops_at_the_end_and_starts_over(own_tab, page, open_player):
    page.clock.install(time=0)
    page.clock.pause_at(1)
    open_player(stack_game().replay(max_turns=2))
    page.click("#play")
    page.clock.run_for(2000)
    expect_frame(page, 3)
    expect(page.locator("#play")).to_have_text("Pause")

    page.keyboard.press("Space")
    page.clock.run_for(5000)
    expect_frame(page, 3)

    page.select_option("#speed", "16")
    page.click("#play")
    page.clock.run_for(2000)
    expect_frame(page, 20)
    expect(page.locator("#play")).to_have_text("Play")
    assert page.text_content("#note").endswith("the replay stops before the answer is known")

    page.click("#play")
    expect_frame(page, 0)


def test_two_players_on_one_page_move_apart(page, open_notebook):
    stack, shark = stack_game(), long_hunt()
    first, second = open_notebook(stack.replay()._repr_html_() + shark.replay()._repr_html_())
    expect_frame(first, 0)
    expect_frame(second, 0)
    first.locator("#board").click()
    page.keyboard.press("ArrowDown")
    second.locator("#forward").click()
    page.keyboard.press("ArrowDown")
    stack.step()
    shark.step()
    expect_frame(first, 10)
    expect_frame(second, 13)
    assert shown(first).stack_position() == stack_position(stack)
    assert shown(second).shark_position() == shark_position(shark)


@pytest.mark.parametrize("focused", ["#slider", "#zoom", "#board"])
def test_keys_do_what_the_hint_says(page, open_player, focused):
    open_player(stack_replay())
    page.evaluate(LEAVE_ADDRESS)
    page.focus(focused)
    for key, frame in ("ArrowDown", 10), ("ArrowRight", 11), ("ArrowUp", 10), ("Home", 0):
        page.keyboard.press(key)
        expect_frame(page, frame)
    page.keyboard.press("p")
    expect(page.locator("#play")).to_have_text("Pause")


def test_the_field_and_the_menu_keep_their_arrows_but_not_a_remotes_keys(page, open_player):
    open_player(stack_replay())
    page.focus("#stride")
    for key in "1", "3", "ArrowLeft", "2", "Home", "4", "ArrowDown":
        page.keyboard.press(key)
    assert page.input_value("#stride") == "4123"
    page.fill("#stride", "")
    page.focus("#speed")
    page.keyboard.press("ArrowDown")
    expect_frame(page, 0)
    for focused in "#speed", "#stride", "#slider":
        page.focus(focused)
        for key, frame in ("PageDown", 1), ("PageUp", 0):
            page.keyboard.press(key)
            expect_frame(page, frame)
    assert page.input_value("#speed") == "4"


def test_space_presses_the_focused_button(page, open_player):
    open_player(stack_replay())
    page.focus("#stride-forward")
    page.keyboard.press("Space")
    expect_frame(page, 10)
    expect(page.locator("#play")).to_have_text("Play")


def test_a_typed_turn_is_shown_and_the_address_keeps_the_place(page, open_player):
    game = stack_game()
    open_player(stack_replay())
    last = int(page.get_attribute("#slider", "max"))
    for typed, frame in ("1,000", last), ("0", 0), ("3", 21), ("1,0", 21):
        page.fill("#stride", typed)
        page.keyboard.press("Enter")
        expect_frame(page, frame)
    complaint = page.locator("#stride").evaluate("(field) => field.validationMessage")
    assert complaint == f"Type a whole number from 0 to {game.solve().answer}."
    page.reload()
    expect_frame(page, 21)
    assert shown(page).stack_position() == position_after(game, 21)


def test_a_notebook_gets_its_own_keys_and_no_others(page, open_notebook):
    listener = """<script>
      keys = [];
      addEventListener("keydown", (it) => keys.push([it.keyCode, it.shiftKey, it.ctrlKey]));
      // As in JupyterLab, a key gives the focus to the cell that had it last.
      addEventListener("focusin", (it) => (active = it.target.closest("div")));
      addEventListener("keydown", () => active.contains(document.activeElement) || active.focus());
    </script><div id=other tabindex=0></div>"""
    (player,) = open_notebook(f"{listener}<div tabindex=0>{stack_replay()._repr_html_()}</div>")
    for count, key in enumerate(["Escape", "Shift+Enter", "Control+s"], 1):
        page.focus("#other")
        player.locator("#board").click()
        page.keyboard.press("ArrowRight")
        page.keyboard.press(key)
        expect_frame(player, count)
        page.wait_for_function(f"keys.length == {count}")
    assert page.evaluate("keys") == [[27, False, False], [13, True, False], [83, False, True]]
    # Saving left the keys with the player.
    page.keyboard.press("z")
    expect(player.locator("#zoom")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("keys.length") == 3


@pytest.mark.parametrize(
    ("kind", "mistake"), [(gg.StackGame, "red-does-not-flip"), (gg.SharkGame, "turns-clockwise")]
)
def test_a_report_opens_at_its_difference_and_leads_back_to_it(open_notebook, kind, mistake):
    report = gg.check(kind, lambda text: kind.parse(text).answer_with(mistake))
    (player,) = open_notebook(report._repr_html_())
    mover, cell = re.search(
        r"By the rules: (\w+ \d+) goes from .*? to .*?(\(.*?\))", str(report)
    ).groups()
    sentence, mark = player.locator("#sentence"), player.locator("#mark")
    for way_back in None, lambda: player.click("#marked"), lambda: player.press("#board", "d"):
        if way_back:
            player.click("#back")
            expect(mark).to_be_empty()
            way_back()
        expect(sentence).to_have_text(re.compile(f"^{mover} .*{re.escape(cell)}"))
        expect(mark).to_contain_text(str(report.difference).splitlines()[2].strip())


def test_a_replay_can_count_from_1_and_has_no_mark(page, open_player):
    open_player(stack_game().replay(count_from=1))
    for axis in "rows", "cols":
        assert page.locator(f"#board [data-axis={axis}] text").first.text_content() == "1"
    expect(page.locator("#marked")).to_be_hidden()


@pytest.mark.parametrize("name", ["version-1.pickle", "version-3.replays.pickle"])
def test_a_stored_replay_plays(page, open_player, name):
    stored = pickle.loads((Path(__file__).parents[2] / "fixtures" / name).read_bytes())
    open_player(stored["Replay"] if isinstance(stored, dict) else stored[1][0])
    page.fill("#stride", "1")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    assert page.text_content("#sentence").startswith("the shark eats")
    assert shown(page).shark_position()[2] == (0, 0)


def test_a_finished_game_is_a_player_of_one_frame(page, open_player):
    game = stack_game()
    while not game.done:
        game.step()
    open_player(game.replay())
    page.click("#play")
    expect(page.locator("#play")).to_have_text("Play")
    assert shown(page).stack_position() == stack_position(game)
