"""Events, and the state that only they may change."""

from typing import Any

from msgspec import Struct, field


class Event(Struct, frozen=True, array_like=True, gc=False):
    """An outcome. Applying one consults no rule, so an old log reads the same under new rules.

    Tags and field order are the stored format: add fields only at the end, with a default.
    """

    def apply(self, state: Any) -> None:
        """Some events are only for the record, and change nothing."""


class Journal:
    __slots__ = ("events", "touched")

    def __init__(self) -> None:
        self.events: list[Event] = []
        """Since the last snapshot."""
        self.touched: set[int] = set()
        """Shared by a game's parts: those that have recorded something in this command."""


class Part(Struct, kw_only=True):
    """A piece of a game with its own numbered events and snapshots: a table, or a stake's list."""

    number: int
    journal: Journal = field(default_factory=Journal)
    frozen: bool = False

    def record(self, event: Event) -> None:
        self.journal.touched.add(self.number)
        self.journal.events.append(event)
        event.apply(self)

    def replay(self, event: Event) -> None:
        self.record(event)

    def is_at_rest(self) -> bool:
        """Whether a snapshot may be taken: it would hold no hidden card."""
        return True

    def deadline(self) -> int | None:
        raise NotImplementedError


class Head(Part, kw_only=True):
    """Part 0: all of a game that is not at one of its tables."""

    host: int = 0
    tables: int = 0
    """How many there have been. A closed table opens again under its old number."""
    muted: list[int] = []
    closed: bool = False
