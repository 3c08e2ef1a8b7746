"""An offline judge for other people's solutions.

`solution` makes a function, a command or a source file ready, `cases` lists what to ask, and `runs`
asks it. After a failure, `shrink` simplifies the board and `diagnosis` looks for the cause. The
boards, their edits and the mistakes come from the Rust core.
"""

from .attempt import Verdict
from .judge import check
from .report import Report

__all__ = ["Report", "Verdict", "check"]
