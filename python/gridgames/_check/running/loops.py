"""Finds a line of an endless loop, from samples of a program's stack.

A sampler runs inside the program. It waits, takes samples for a while, and then ends the program.
For each it writes to standard error `gridgames-sample` and the user's lines, innermost first.
"""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from .languages import SUPPORT, through_script
from .source import Source

SECONDS_TO_SAMPLE = 0.2


def with_sampler(command: list[str], source: Source, wait: float) -> list[str] | None:
    """For Python, Java and JavaScript. C and C++ are sampled under the sanitizers."""
    program, *arguments = command
    times = str(wait), str(SECONDS_TO_SAMPLE)
    if source.suffix == ".py":
        return through_script(command, Path(__file__).with_name("sampling.py"), *times)
    if source.suffix == ".java":
        return [program, f"-javaagent:{command[-1]}={','.join(times)}", *arguments]
    if source.is_javascript:
        return [program, "--require", str(SUPPORT / "sample.cjs"), *arguments, *times]
    return None


def read_samples(stderr: str) -> list[list[int]]:
    samples = re.findall(r"^gridgames-sample((?: \d{1,7})+)\r?$", stderr, re.M)
    return [[int(line) for line in sample.split()] for sample in samples]


def loop_lines(samples: Sequence[Sequence[int]]) -> list[int]:
    """The lines that all samples share, and the commonest one where they part, innermost first.

    Deeper calls come and go, so the loop is not in them.
    """
    lines = []
    for level in zip(*(reversed(sample) for sample in samples if sample), strict=False):
        lines.append(Counter(level).most_common(1)[0][0])
        if len(set(level)) > 1:
            break
    return list(dict.fromkeys(reversed(lines)))
