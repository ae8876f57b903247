"""What is for one viewer alone."""

from typing import Literal

from floorman.views.wire.parts import Part
from floorman.views.wire.tournament import EntryView

Owed = Literal["", "new", "small", "big", "both"]


class Options(Part):
    """What the viewer may do on their turn. Only a bring-in rules out folding."""

    call: int
    """What calling adds; 0 is a check."""
    min_raise_to: int | None = None
    max_raise_to: int | None = None
    """In fixed limit only these two sizes are allowed. They differ over an open pair in stud."""
    bring_in: bool = False
    """The viewer owes it, and pays it by calling."""
    completes: bool = False
    """A raise only makes a bring-in up to a full bet."""


class BuyIn(Part):
    least: int
    most: int | None
    count: int = 0


class Preferences(Part):
    entry: Literal["wait", "post", "buy_button"]
    straddle: bool
    chop: bool
    top_up_to: int


class You(Part):
    """The part of an update that is for one viewer alone."""

    member: int
    floor: bool = False
    """May send the floor's commands here."""
    seat: int | None = None
    cards: list[str] | None = None
    """Still given after a fold."""
    hand_name: str = ""
    options: Options | None = None
    may_draw: bool = False
    """It is the viewer's turn to `draw`."""
    buy_in: BuyIn | None = None
    """What `sit` or `top_up` takes now; left out when neither is possible."""
    arriving: int = 0
    """Chips bought during a hand, which join the stack when it ends."""
    sitting_out: bool = False
    owes: Owed = ""
    """The blinds to post before being dealt in."""
    hands_out: int = 0
    """Hands still to miss, for a penalty or a seat change."""
    bank_ms: int = 0
    preferences: Preferences | None = None
    may_show: bool = False
    may_rabbit: bool = False
    asked_to_run_twice: bool = False
    list_place: int = 0
    """On the stake's waiting list, from 1."""
    called_until: int = 0
    """A seat at this table is kept for the viewer until then."""
    entry: EntryView | None = None
    deal_total: int = 0
    """The prizes left, when the viewer may offer a deal."""
