"""An offline judge for other people's solutions.

`cases` lists what to ask, `command` and `function` ask it, and `shrink` simplifies a board that
was answered wrongly. The boards and their edits come from the Rust core.
"""

from .attempt import Verdict
from .judge import check
from .report import Report

__all__ = ["Report", "Verdict", "check"]
