"""The shark game's spec."""

from collections.abc import Mapping
from typing import Any

from .._base.spec import DebugPrint, Option, Spec
from .._native import cell_or_size, cells, limit
from .batch import SharkBatch
from .boards import SHAPE, START
from .game import SharkGame


def _without_answer(options: Mapping[str, Any]) -> str:
    return f"are too large, with over {options['max_tree_size']:,} bites to search"


SPEC = Spec(
    name="shark",
    game=SharkGame,
    batch=SharkBatch,
    answer="best score",
    recipe=(Option("shape", SHAPE, cell_or_size, "rows and columns"),),
    rules=(Option("start", START, cell_or_size, "the cell of the first bite"),),
    replaying=(
        Option("max_nodes", None, limit, "the most bites that a search may try"),
        Option("bites", (), cells, 'the first bites, such as "0,0 2,2"; the rest are the best'),
    ),
    solving=(Option("max_tree_size", None, limit, "answer -1 if a whole search has more bites"),),
    no_answer="too large",
    without_answer=_without_answer,
    debug_print=DebugPrint(
        what="the whole board",
        when="after each fish's move",
        loops=(("r", "4"), ("c", "4")),
        label="cell",
        values=("r", "c", "fish[r][c]", "dir[r][c]"),
        legend="fish is the number of the fish in the cell, or 0",
    ),
)
