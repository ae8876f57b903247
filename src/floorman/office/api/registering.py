"""Entering a member in a tournament for them, once, though the game has its own commit."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from floorman.games.commands import Register
from floorman.games.venue.event.commands import Enter
from floorman.office import members
from floorman.office.api import tournaments
from floorman.office.api.values import Amount, Id, amounts_in
from floorman.office.api.writes import Done, Write
from floorman.office.live_events import LiveEvents
from floorman.office.office import Office
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms

Pay = Literal["balance", "ticket"]


class NewRegistration(Struct, forbid_unknown_fields=True):
    """Who enters, and how they pay."""

    member: Id
    pay: Annotated[Pay, Meta(description="A ticket must be of the tournament's price.")] = "balance"


class Registration(Struct):
    """An entry that has been paid for."""

    tournament: Id
    member: Id
    pay: Pay
    price: Amount


async def register(
    office: Office,
    events: LiveEvents,
    game: int,
    new: NewRegistration,
    write: Write,
) -> bytes:
    # An earlier try may still be on its way to the disk.
    await office.live.durable()
    member = await office.read(members.full_member, new.member)
    found = await office.read(tournaments.stored, game)
    plan, player = found.director.plan, found.director.players.get(member.id)
    entries = player.entries if player else 0
    entries_before = await office.write(write.begin, member.id, entries)
    # An online game forgets a command's id in time, and would then take a repeat for a re-entry.
    if entries <= entries_before:
        try:
            if found.closed:
                raise Refusal("stale", "That tournament is over.")
            if found.live:
                entry = Enter(member=member.id, amount=plan.price, form=new.pay, slip=write.slip)
                await events.submit(write.owner, game, entry)
            else:
                await office.submit(member, (game, 0), Register(new.pay), write.slip)
        except Refusal as refusal:
            if refusal.code not in ("repeated", "unavailable"):
                await office.write(write.forget)
            if refusal.code != "repeated":
                raise
    answer = Registration(game, member.id, new.pay, amounts_in(plan)(plan.price))
    return await office.write(write.finish, Done(answer, member.id, f"pay: {new.pay}"), now_ms())
