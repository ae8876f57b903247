"""Telling that the room has not been running, or that its clock has been set."""

PULSE_MS = 1000
"""The room looks at its clock at least this often."""
LONGEST_GAP_MS = 10_000


def is_lapse(looked_at: int, now: int) -> bool:
    """A disk that stalls, a machine that sleeps and a clock that jumps all look the same.

    The room treats it as a restart, or deadlines would fall on players who had no chance to act.
    """
    return not -PULSE_MS <= now - looked_at <= LONGEST_GAP_MS
