"""What all commands share."""

from typing import Annotated

from msgspec import Meta, Struct

from floorman.money import MAX_AMOUNT

Amount = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]
Number = Annotated[int, Meta(ge=0, le=2**53)]
SeatNumber = Annotated[int, Meta(ge=0, le=9)]
GameKey = Annotated[str, Meta(max_length=40)]
Why = Annotated[str, Meta(max_length=200)]


class Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    pass


class FloorCommand(Command, frozen=True, kw_only=True):
    """For the room's staff, or a home game's host. `why` is recorded with their name."""

    why: Why = ""
