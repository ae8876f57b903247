"""What can happen to any game."""

from floorman.games.commands import Changes
from floorman.journal import Event, Head, Part


class Frozen(Event, frozen=True, tag="frozen"):
    frozen: bool

    def apply(self, part: Part) -> None:
        part.frozen = self.frozen


class Announced(Event, frozen=True, tag="announced"):
    """What the floor did, for everyone at the table to see. `kind` is that of a wire `Line`."""

    kind: str
    by: int
    member: int = 0
    amount: int = 0
    text: str = ""
    changes: Changes | None = None


class HostSet(Event, frozen=True, tag="host"):
    member: int

    def apply(self, head: Head) -> None:
        head.host = self.member


class TableAdded(Event, frozen=True, tag="table"):
    number: int

    def apply(self, head: Head) -> None:
        head.tables = self.number


class GameClosed(Event, frozen=True, tag="over"):
    def apply(self, head: Head) -> None:
        head.closed = True


class Muted(Event, frozen=True, tag="muted"):
    member: int
    on: bool

    def apply(self, head: Head) -> None:
        head.muted = [other for other in head.muted if other != self.member]
        if self.on:
            head.muted.append(self.member)
