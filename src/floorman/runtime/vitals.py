"""What the room has done since it started, counted as cheaply as can be."""

from collections.abc import Callable


class Vitals:
    def __init__(self) -> None:
        self.failed_commits = 0
        self.hands = 0
        self.on_commit: Callable[[float, int], None] = lambda _seconds, _entries: None
