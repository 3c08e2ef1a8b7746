"""An offline judge for other people's solutions.

`judge` goes through the phases: `search`, `probe`, `shrink`, `naming`, `follow`, `fault_lines`,
`locate` and `report`. They ask for boards through `runs`, and `running` runs the solution. The
boards, their edits and the mistakes come from the Rust core.
"""

from .difference import Difference
from .judge import check
from .report import Report
from .running.attempt import Verdict

__all__ = ["Difference", "Report", "Verdict", "check"]
