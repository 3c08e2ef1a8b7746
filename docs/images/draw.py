"""Draws the README's pictures. Run it after a change to the drawing code."""

from pathlib import Path

import gridgames as gg


def animation() -> gg.Replay:
    return gg.StackGame.random(1, 64, shape=(4, 4), pieces=5, blue=0.2).replay()


def pictures() -> dict[str, str]:
    shark = gg.SharkGame.random(1, 77)
    shark.step()
    return {"shark.svg": shark.to_svg() + "\n"}


if __name__ == "__main__":
    animation().save(Path(__file__).with_name("stack.gif"), seconds=1.5)
    for name, svg in pictures().items():
        Path(__file__).with_name(name).write_text(svg, encoding="utf-8")
