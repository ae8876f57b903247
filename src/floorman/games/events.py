"""What can happen to any game."""

from typing import Literal

from floorman.games.commands import Changes
from floorman.games.polls import Poll, VotingTable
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


class Polled(Event, frozen=True, tag="poll"):
    poll: Poll
    opened: bool = False

    def apply(self, table: VotingTable) -> None:
        table.poll = self.poll
        table.last_id = max(table.last_id, self.poll.id)


class PollEnded(Event, frozen=True, tag="unpoll"):
    poll: Poll
    outcome: Literal["passed", "failed", "vetoed"]

    def apply(self, table: VotingTable) -> None:
        table.poll = None


class FinesOwed(Event, frozen=True, tag="fines"):
    seat: int
    to_pot: int
    to_each: int

    def apply(self, table: VotingTable) -> None:
        seat = table.seat(self.seat)
        seat.fine_to_pot, seat.fine_to_each = self.to_pot, self.to_each
