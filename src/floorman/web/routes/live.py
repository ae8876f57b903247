"""What every page of a live event stands on: finding the event, and sending it a command."""

from typing import TypeVar

import msgspec
from fastapi import APIRouter, Request
from starlette.responses import Response

from floorman.games.venue.event.commands import EventCommand
from floorman.games.venue.event.game import LiveEvent
from floorman.office.live_powers import VENUE_STAFF, check_may
from floorman.office.office import Office
from floorman.office.roles import Power
from floorman.refusal import Refusal
from floorman.views.venue.step_words import Names
from floorman.web.json_body import json_body
from floorman.web.visit import Id, Visit, Visiting, as_json

T = TypeVar("T")

router = APIRouter()

_COMMANDS = msgspec.json.Decoder(EventCommand)


async def staffed_event(visit: Visit, number: int | str, *any_of: Power) -> LiveEvent:
    """For its host, or staff with one of these powers: by default the floor and the cashiers."""
    me, typed = visit.me, str(number)
    if not (typed.isascii() and typed.isdigit() and len(typed) < 16):
        raise Refusal("not_found", "There is no such live game.")
    event = await visit.site.live_events.event(int(typed))
    check_may(me, event, *(any_of or VENUE_STAFF))
    visit.as_staff = me.id != event.host
    return event


def names_in(office: Office, event: LiveEvent) -> Names:
    """A host is not shown the register."""
    person = office.directory.person if event.host else office.directory.in_person
    return lambda member: person(member).name


async def read_command(visit: Visit, commands: msgspec.json.Decoder[T], request: Request) -> T:
    """It also gives the staff log the command's fields."""
    command = await json_body(request, commands)
    fields = msgspec.to_builtins(command)
    visit.posted = {name: str(value) for name, value in fields.items()} | {"do": fields["type"]}
    return command


@router.post("/api/live/{number}/steps")
async def take_step(visit: Visiting, number: Id, request: Request) -> Response:
    await staffed_event(visit, number, "floor", "cash", "manage")
    command = await read_command(visit, _COMMANDS, request)
    line = await visit.site.live_events.submit(visit.me, number, command)
    return as_json({"step": line and line.number})
