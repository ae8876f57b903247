"""What the hall is told by name or by table: new seats, the line of alternates, and buttons."""

from itertools import islice

from msgspec import Struct

from floorman.games.venue.event.game import LiveEvent
from floorman.tournament.clock import MINUTE_MS
from floorman.venue import facts
from floorman.venue.facts import Move, Place

MOVE_SHOWN_MS = 5 * MINUTE_MS
DRAW_SHOWN_MS = 15 * MINUTE_MS
ALTERNATES_SHOWN = 10


class Call(Struct, gc=False):
    move: Move
    drawn: bool
    """In a redraw of the whole field."""
    until: int | None
    """None for as long as play has not begun."""


class Calls(Struct):
    seats: list[Call]
    """The latest first."""
    since: int
    """When the latest seat was given."""
    alternates: list[int]
    buttons: tuple[Place, ...]
    buttons_until: int | None


def calls_edition(event: LiveEvent) -> str:
    standing = event.standing
    line = (*_alternates(event), standing.seatings, event.head.revision, standing.bagged)
    return f"{standing.director.stage}-{hash(line)}"


def _alternates(event: LiveEvent) -> list[int]:
    """Between days everyone is without a seat, and nobody is an alternate."""
    hall = event.standing.hall
    return list(islice(hall.waiting, ALTERNATES_SHOWN if hall.places else 0))


def calls(event: LiveEvent, now: int) -> Calls:
    """A move is left out once its player has moved again, or is out."""
    standing = event.standing
    unbegun = standing.bagged or standing.director.stage == "registering"
    seats: dict[int, Call] = {}
    # Going back through the log: the draws of a day are shown from when its play began.
    resumed_at = began_at = drawn_at = 0
    stretch: list[tuple[int, facts.Seating]] = []
    for line in reversed(event.head.log):
        fact = line.fact
        if line.undone or line.number in standing.lapsed:
            continue
        if type(fact) is facts.Seating:
            stretch.append((line.at, fact))
            drawn_at = drawn_at or line.at * fact.redraw
        elif type(fact) is facts.ClockChanged and fact.action == "resume":
            resumed_at = line.at
        elif type(fact) is facts.Started:
            began_at = line.at
        elif type(fact) is facts.DayEnded:
            began_at = resumed_at
            break
    for at, seating in stretch:
        until = max(at, began_at) + DRAW_SHOWN_MS if seating.redraw else at + MOVE_SHOWN_MS
        stays = seating.redraw and unbegun
        for move in seating.moves if stays or until > now else ():
            if standing.hall.places.get(move.member) == move.to:
                seats.setdefault(move.member, Call(move, seating.redraw, None if stays else until))
    return Calls(
        list(seats.values()),
        stretch[0][0] if stretch else 0,
        _alternates(event),
        tuple(place for place in standing.buttons if place[0] in standing.hall.tables),
        None if unbegun else max(drawn_at, began_at) + MOVE_SHOWN_MS,
    )
