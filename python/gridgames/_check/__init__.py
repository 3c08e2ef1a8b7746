"""An offline judge for other people's solutions.

`boards` chooses what to ask, `command` and `function` ask it, and `shrink` simplifies a board that
was answered wrongly. All that differs between the games is a `Problem`, in `stack` or `shark`.
"""

from .attempt import Verdict
from .judge import check
from .report import Report

__all__ = ["Report", "Verdict", "check"]
