"""Reads a position off a picture in a browser as a person would: by where things are and point."""

import math

from reference import SHARK_STEPS, STACK_STEPS

_MEASURE = """(svg) => {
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
    def __init__(self, svg):
        """`svg` is a Playwright locator of a picture or a player."""
        self._measured = svg.evaluate(_MEASURE)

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
