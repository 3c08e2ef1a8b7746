"""Reads a position off a picture in a browser as a person would: by where things are and point."""

import math
import re

from reference import SHARK_STEPS, STACK_STEPS

_MEASURE = """(selector) => {
  const svg = document.querySelector(selector);
  const middle = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const labels = (axis, along) => [...svg.querySelectorAll(`[data-axis=${axis}] text`)]
    .map((label) => [middle(label)[along], Number(label.textContent)]);
  svg.getAnimations({ subtree: true }).forEach((glide) => glide.finish());
  const sprites = [...svg.querySelectorAll("[data-sprite]")].filter((g) => g.hasChildNodes());
  return {
    rows: labels("rows", 1),
    cols: labels("cols", 0),
    sprites: sprites.map((g) => {
      const pointer = g.querySelector("[transform^=rotate]")?.getScreenCTM();
      return {
        kind: g.dataset.sprite.replace("mark ", "").split(" ")[0],
        words: [...g.querySelectorAll("text")].map((text) => text.textContent),
        middle: middle(g),
        pointer: pointer && [pointer.b, pointer.a],
      };
    }),
  };
}"""


class Shown:
    def __init__(self, page, selector):
        """`selector` finds a picture or a player in a Playwright page or frame."""
        self._measured = page.evaluate(_MEASURE, selector)

    def words(self, kind):
        return [word for sprite in self._sprites(kind) for word in sprite["words"]]

    def stack_position(self):
        pieces, stacks = {}, {}
        for sprite in sorted(self._sprites("piece"), key=lambda sprite: -sprite["middle"][1]):
            number, cell = int(sprite["words"][0]), self._cell(sprite)
            pieces[number] = (*cell, _direction(sprite, STACK_STEPS))
            stacks[cell] = (*stacks.get(cell, ()), number)
        status, number, *_ = self.words("status")
        next_piece = int(number) if status == "Next to move" else None
        return tuple(pieces[number] for number in sorted(pieces)), stacks, next_piece

    def shark_position(self):
        fish = {
            self._cell(sprite): (int(sprite["words"][0]), _direction(sprite, SHARK_STEPS))
            for sprite in self._sprites("fish")
        }
        rows, cols = (range(len(self._measured[axis])) for axis in ("rows", "cols"))
        grids = (
            tuple(tuple(fish.get((row, col), (0, 0))[field] for col in cols) for row in rows)
            for field in (0, 1)
        )
        sharks = [(self._cell(s), _direction(s, SHARK_STEPS)) for s in self._sprites("shark")]
        score = int(self.words("title")[0].removeprefix("Score "))
        return *grids, *(sharks[0] if sharks else (None, None)), score

    def _sprites(self, kind):
        return [sprite for sprite in self._measured["sprites"] if sprite["kind"] == kind]

    def _cell(self, sprite):
        x, y = sprite["middle"]
        return tuple(
            min(self._measured[axis], key=lambda label: abs(label[0] - at))[1]
            for axis, at in (("rows", y), ("cols", x))
        )


def _direction(sprite, steps):
    down, across = sprite["pointer"]
    length = math.hypot(down, across)
    step = round(down / length), round(across / length)
    return next(code for code in steps if steps[code] == step)


def expect_frame(player, index):
    from playwright.sync_api import expect

    expect(player.locator("#counter")).to_have_text(re.compile(f"^{index} /"), timeout=20_000)
    expect(player.locator("#slider")).to_have_value(str(index))
