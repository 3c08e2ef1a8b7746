"""A picture of a batch: a summary, over its first few boards."""

from collections.abc import Sequence

from . import sheet, svg
from .picture import Picture

_WIDTH = 960


def draw(summary: str, count: int, boards: Sequence[Picture]) -> Picture:
    """`boards` are the first of `count`."""
    scale = min(1, _WIDTH / sum(board.width for board in boards)) if boards else 1
    parts, x, top = [], 0.0, 60
    for board in boards:
        parts.append(svg.placed(x, top, svg.turned(0, scale, board.content())))
        x += board.width * scale
    height = top + max((board.height for board in boards), default=8) * scale
    shown = f"The first {len(boards)}, from left to right" if count > len(boards) else "All boards"
    heading = {"summary": sheet.title(summary), "shown": sheet.status(shown if boards else "Empty")}
    width = max(x, 2 * sheet.MARGIN + 9 * len(summary))
    return Picture(round(width), round(height), summary, "".join(parts), heading)
