"""The cash floor's record of who did what. Money's lines are its receipts."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from floorman.table.state import Debt

Payment = Literal["cash", "balance"]
Kind = Literal[
    "opened", "stake", "stake_withdrawn", "table", "button", "broken", "closed",
    "listed", "listed_first", "unlisted", "called", "call_lapsed",
    "seated", "bought", "bought_short", "announced", "looked", "arrived", "left", "owes",
    "asked_seat", "asked_swap", "asked_table", "approved", "withdrawn", "drew", "stays",
    "offered_seat", "offered_table", "moved", "displaced",
    "away", "back", "orbit", "orbit_over", "counted", "picked_up", "handed_back",
    "warning", "hands", "orbits", "exclusion", "lifted",
    "sold", "cashed", "drop", "reversed",
]  # fmt: skip
RECEIPTS = ("sold", "cashed", "drop", "reversed")


class Deed(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: Kind
    member: int = 0
    stake: int = 0
    table: int = 0
    seat: int = 0
    amount: int = 0
    form: Payment = "cash"
    other: int = 0
    """A second member: the partner in a swap, or the first to sign a count."""
    count: int = 0
    """Hands or orbits out."""
    debt: Debt = ""
    settles: int = 0
    """Of a sale: how much of it had been announced."""
    reverses: int = 0
    waived: bool = False


class LogLine(Struct, frozen=True, array_like=True, gc=False):
    number: int
    at: int
    by: int
    """0 for the room."""
    entry: int
    """In the game's log, where the reason is kept."""
    slip: str
    deed: Deed


class Books(Struct, frozen=True):
    """Reversed entries are left out."""

    carried_in: int
    sold: int
    cashed: int
    drop: int

    @property
    def outstanding(self) -> int:
        return self.carried_in + self.sold - self.cashed - self.drop


def reversals(log: Iterable[LogLine]) -> dict[int, int]:
    """By a reversed line's number: that of its reversal."""
    return {line.deed.reverses: line.number for line in log if line.deed.reverses}


def books_of(log: list[LogLine]) -> Books:
    totals = dict.fromkeys(("opened", "sold", "cashed", "drop"), 0)
    wrong = reversals(log)
    for line in log:
        if line.deed.kind in totals and line.number not in wrong:
            totals[line.deed.kind] += line.deed.amount
    return Books(*totals.values())
