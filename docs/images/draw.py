"""Draws the README's pictures. Run it after a change to the drawing code."""

from pathlib import Path

import gridgames as gg


def pictures() -> dict[str, str]:
    stack = gg.StackGame.random(1, 278, shape=(4, 6), red=0.25, blue=0.2)
    for _ in range(3):
        stack.step()
    shark = gg.SharkGame.random(1, 77)
    shark.step()
    return {"stack.svg": stack._repr_svg_() + "\n", "shark.svg": shark._repr_svg_() + "\n"}


if __name__ == "__main__":
    for name, svg in pictures().items():
        Path(__file__).with_name(name).write_text(svg, encoding="utf-8")
