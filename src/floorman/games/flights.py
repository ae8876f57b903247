"""Opening a final with its flights, online or with real cards."""

from typing import TypeVar

from msgspec.structs import replace

from floorman.games.commands import Cancel, Command
from floorman.games.venue.event import commands as live
from floorman.tournament.plan import Flight, Plan
from floorman.venue.programme import Programme

Staged = TypeVar("Staged", Plan, Programme)


def as_flight_of(final: int, flight: Staged) -> Staged:
    """A flight is planned before its final has a number."""
    if isinstance(flight, Programme):
        return replace(flight, plan=as_flight_of(final, flight.plan))
    assert flight.flight
    return replace(flight, flight=Flight(final, flight.flight.last_level))


def calling_off(opened: Plan | Programme) -> list[Command]:
    """What closes one that nobody has entered."""
    return [Cancel(1)] if isinstance(opened, Plan) else [live.Cancel(1), live.CloseBooks()]
