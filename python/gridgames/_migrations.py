"""Brings the fields in an older pickle to the present version. `name` is their class's."""

import html
import json
import math
import re
import zlib
from base64 import b64decode, b64encode
from typing import Any

_CHANCES = 65_536
_PAPER = r'<rect width="(\d+)" height="(\d+)".*?>'
_BOARD = '<figure[^>]*tabindex.*?viewBox="(.*?)".*?>'
_UP_TO_SPRITES = "(.*?)<g[^>]*data-sprite"


def _from_version_1(name: str, fields: Any) -> Any:
    """Version 1 named a game by a word, where version 2 names a class, and kept no boards."""
    prefix = {"stack": "Stack", "stack-bottom-only": "Stack", "shark": "Shark"}
    if name == "Summary":
        (game, *plan), *tally = fields
        return (f"{prefix[game]}Batch", *plan, None), *tally, b""
    if name == "StackBatchState":
        # Every board stood between two turns, so piece 1 was to move unless it had finished.
        _, shape, done = fields[-1]
        return *fields, ("<i4", shape, b"".join(bytes([not it, 0, 0, 0]) for it in done))
    if name == "Report":
        *head, problem, board = fields
        return *head, (f"{prefix[problem]}Game", problem) if problem else None, board
    return fields


def _from_version_2(name: str, fields: Any) -> Any:
    """A report had no findings about its mistakes, its set-up or its output."""
    return (*fields, None, "", ()) if name == "Report" else fields


def _from_version_3(name: str, fields: Any) -> Any:
    """A state had no rules, bytes had no sign, a replay was a page, and a share could be tiny."""
    if name == "StackState":
        return *fields, 4, False
    if name == "SharkState":
        _, _, shark, _, _, targets = fields
        return *fields, (0, 0) if shark else targets[0]
    if name == "Report":
        problem = fields[7]
        return *fields[:7], problem[1] if problem else "", *fields[8:], False
    if name == "Replay":
        return _replay_from_its_page(*fields[:3])
    if name in ("SharkBatchState", "SharkBatchResult"):
        return [(dtype.replace("u1", "i1"), shape, data) for dtype, shape, data in fields]
    if name == "Summary":
        (*head, options, keep), *tally = fields
        return (*head, with_played_shares(options), keep), *tally
    return fields


def _replay_from_its_page(summary: str, page: str, poster: str) -> Any:
    """A replay kept only its page and a picture. In the first pages the legend was in the board."""
    picture = b64decode(re.findall('base64,([^"]*)', poster)[0]).decode()
    *size, backdrop = re.findall(_PAPER + _UP_TO_SPRITES, picture)[0]
    width, height = map(int, size)
    whole_sheet = [(f"0 66 {width} {height - 66}", backdrop)]
    box, board = (re.findall(_BOARD + _UP_TO_SPRITES, page) or whole_sheet)[0]
    packed = re.findall('id="recording".*?>([^<]*)', page)[0]
    recording = json.loads(zlib.decompress(b64decode(packed)))
    strings, frames, stops = recording["strings"], recording["frames"], 0
    for frame in frames:
        stops += frame[2]
        frame[4:] = frame[4:] or [stops, [width // 2, height // 2]]
    first = [
        *(width, height, summary, board),
        {strings[name]: (strings[art], x, y) for name, art, x, y in frames[0][3]},
        [*map(int, box.split())],
        backdrop.removeprefix(board),
        [(art, html.unescape(it)) for art, it in re.findall("<li><svg.*?>(.*?)</svg>(.*?)<", page)],
        [html.unescape(footnote) for footnote in re.findall("<li>([^<]+)<", page)],
    ]
    packed = b64encode(zlib.compress(json.dumps(recording).encode())).decode()
    stride = "turn" if summary.startswith("stack") else "bite"
    opens_at = re.search(r'opens-at="(\d+)', page)
    return summary, json.dumps(first), packed, stride, int(opens_at[1]) if opens_at else 0


def with_played_shares(options: dict[str, Any]) -> dict[str, Any]:
    """A share that rounds to 0 is now refused. These options give the boards that it gave."""

    def draws(share: float) -> int:
        return min(math.floor(share * _CHANCES + 0.5), _CHANCES)

    red, blue = options.get("red", 0), options.get("blue", 0)
    both = draws(red + blue)
    if blue and not draws(blue):
        blue = 0.0
    if red and not (draws(red) and both > draws(blue) and draws(red + blue) == both):
        red = (both - draws(blue)) / _CHANCES
    return options | {"red": red, "blue": blue} if "red" in options else options


MIGRATIONS = [_from_version_1, _from_version_2, _from_version_3]
"""Each leads to the next version, starting from version 1."""
