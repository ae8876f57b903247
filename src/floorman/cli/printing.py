"""What several commands print."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from floorman.store.audit import Report


def audit_text(report: "Report") -> str:
    if report.ok:
        return f"The books balance and agree with the log. Hands checked: {report.hands:,}."
    return "\n- ".join(["The audit found faults. Amounts are in minor units.", *report.faults])


def printable(line: str) -> str:
    """A file's text must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", line)
