"""SVG markup, and the colours that the games share.

There are no ids and no `<style>`, because those are shared by all the pictures on a page.
"""

from html import escape

PAPER = "#f7f6f2"
INK = "#1d2533"
FAINT_INK = "#5d6675"
WHITE = "#fff"
AMBER = "#ffc53d"
GREEN = "#087f5b"
MAGENTA = "#c2188b"
FONT = "Helvetica, Arial, sans-serif"

Value = str | float
Box = tuple[int, int, int, int]
"""Left, top, width and height."""


def element(tag: str, *children: str, **attributes: Value) -> str:
    """Children are markup. An attribute `stroke_width` is written `stroke-width`."""
    written = "".join(
        f' {name.replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def document(box: Box, description: str, *children: str) -> str:
    """A whole picture that shows the `box`, at its natural size."""
    return element(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        width=box[2],
        height=box[3],
        viewBox=" ".join(map(str, box)),
        role="img",
        aria_label=description,
        font_family=FONT,
        fill=INK,
    )


def paper(width: int, height: int) -> str:
    return element("rect", width=width, height=height, rx=10, fill=PAPER)


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def text(words: object, x: float, y: float, **attributes: Value) -> str:
    """`y` is the baseline."""
    return element("text", escape(str(words)), x=x, y=y, **attributes)


def numeral(words: object, x: float, y: float, size: float, fill: str) -> str:
    """Bold, and centred on the point."""
    baseline = y + 0.36 * size
    return text(
        words, x, baseline, font_size=size, font_weight=700, text_anchor="middle", fill=fill
    )


def box(width: float, height: float, **attributes: Value) -> str:
    """A rectangle centred on the origin."""
    return element("rect", x=-width / 2, y=-height / 2, width=width, height=height, **attributes)


def placed(x: float, y: float, *children: str, **attributes: Value) -> str:
    return element("g", *children, transform=f"translate({number(x)} {number(y)})", **attributes)


def turned(degrees: float, scale: float, *children: str, **attributes: Value) -> str:
    """Art is drawn facing right, and turns clockwise."""
    transform = f"rotate({number(degrees)}) scale({number(scale)})"
    return element("g", *children, transform=transform, **attributes)
