"""What a member's role lets them do: staff pages, commands, hosting, and others' records."""

from sqlalchemy import Connection

from floorman.games.commands import (
    Amend,
    Cancel,
    Command,
    EnterForCash,
    Mute,
    SetPrizes,
)
from floorman.money.transfers import Book, is_tab
from floorman.office.members import Member
from floorman.office.roles import Power
from floorman.office.settings import RoomSettings
from floorman.office.statement import result_of
from floorman.refusal import Refusal


def check_power(member: Member, *any_of: Power) -> None:
    if not member.staff:
        raise Refusal("forbidden", "This page is for the room's staff.")
    if member.lacks_authenticator:
        raise Refusal("forbidden", "Set up an authenticator first, under Account.")
    if not member.may(*any_of):
        raise Refusal("forbidden", "Your role does not allow that.")


def powers_for(command: Command) -> tuple[Power, ...]:
    """Any one of these makes its sender the floor for this command. A host needs none."""
    match command:
        case Mute():
            return ("floor", "moderate")
        case EnterForCash():
            return ("cash",)
        case Cancel() | SetPrizes() | Amend(force_majeure=True):
            return ("manage",)
    return ("floor",)


def may_host(settings: RoomSettings, member: Member | None) -> bool:
    if settings.hosting == "anyone":
        return True
    return member is not None and (
        member.may("floor") if settings.hosting == "staff" else member.admitted
    )


def check_account(reader: Member, holder: int) -> None:
    if reader.id != holder and not reader.may("cash", "investigate"):
        raise Refusal("forbidden", "That belongs to another member's account.")


def check_results(reader: Member, holder: int, book: Book) -> None:
    """What a member won and lost in a game. A home group's tab is not in the cashier's books."""
    check_account(reader, holder)
    if reader.id != holder and is_tab(book):
        check_power(reader, "investigate")


def check_hand(connection: Connection, reader: Member, hand: tuple[int, int, int]) -> int | None:
    """Gives what they won or lost in it: None for staff who were not dealt in."""
    net = result_of(connection, reader.id, *hand)
    if net is None and not reader.may("floor", "investigate"):
        raise Refusal("forbidden", "A hand's log is for those who were dealt in.")
    return net
