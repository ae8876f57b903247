"""A question that a home game has put to its players (TRN-31, FPL-12)."""

from typing import Literal

from msgspec import Struct

from floorman.games.commands import Changes
from floorman.table.state import Table

PollKind = Literal["hand", "game", "fine"]


class Poll(Struct, frozen=True, array_like=True):
    id: int
    kind: PollKind
    member: int
    waiting_for: tuple[int, ...]
    ends_at: int
    changes: Changes | None = None
    table: int = 0
    """Where it was opened. Every table shows it, for the host may sit at any."""


class VotingTable(Table, kw_only=True):
    poll: Poll | None = None
    last_id: int = 0
