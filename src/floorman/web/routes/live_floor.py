"""The list of live events, and the floor's page of one, with what that page asks for."""

from typing import Annotated

from fastapi import APIRouter, Query
from msgspec.structs import replace
from starlette.responses import Response

from floorman.games.venue.base import AnyVenueGame
from floorman.games.venue.event.game import LiveEvent
from floorman.money import MAX_AMOUNT
from floorman.money.transfers import MONEY, PLAY
from floorman.office.live_powers import VENUE_STAFF, may
from floorman.office.office import Office
from floorman.office.past_live_events import past_live_events
from floorman.refusal import Refusal
from floorman.rules.loading import PRESETS
from floorman.venue import proposals
from floorman.venue.deals import deal_shares
from floorman.venue.facts import DealKind, Line
from floorman.venue.standing import UNDER_WAY
from floorman.views.venue.floor import FloorView, floor_view, step_view
from floorman.web.paging import Page, PageNumber
from floorman.web.routes.hosting import own_groups
from floorman.web.routes.live import names_in, staffed_event
from floorman.web.rule_choices import current_choice
from floorman.web.sockets.feed_endpoint import feed
from floorman.web.sockets.feeds import View
from floorman.web.visit import Id, Visit, Visiting, as_json

router = APIRouter()

PAST_PAGE_LENGTH = 20

Figure = Annotated[int, Query(ge=0, le=MAX_AMOUNT)]
Figures = Annotated[list[Figure], Query(default_factory=list, max_length=100)]


def line_at(event: LiveEvent, step: int) -> Line:
    if not 1 <= step <= len(event.head.log):
        raise Refusal("not_found", "There is no such step.")
    return event.head.log[step - 1]


@router.get("/live")
async def events_page(visit: Visiting, page: PageNumber = 1) -> Response:
    me = visit.me
    events = [event for event in visit.site.live_events.running() if may(me, event, *VENUE_STAFF)]
    books = [group.book for group in await own_groups(visit)]
    books += [MONEY, PLAY] if me.may(*VENUE_STAFF) else []
    return visit.page(
        "live/events.html",
        under_way=[event for event in events if event.director.stage in UNDER_WAY],
        unclosed=[event for event in events if event.director.stage not in UNDER_WAY],
        past=Page(await visit.office.read(past_live_events, books), page, PAST_PAGE_LENGTH),
    )


@router.get("/live/{number}")
async def floor_page(visit: Visiting, number: Id) -> Response:
    event = await staffed_event(visit, number)
    preset = current_choice(event.rules)
    return visit.page("live/floor.html", event=event, preset=preset if preset in PRESETS else "")


def _view(office: Office, game: AnyVenueGame, now: int) -> FloorView:
    assert isinstance(game, LiveEvent)
    return floor_view(game, names_in(office, game), now, office.live.room.bars.rivals)


def _cashiers_view(office: Office, game: AnyVenueGame, now: int) -> FloorView:
    return replace(_view(office, game, now), kept_apart=[])


@feed("floor")
async def admit(visit: Visit, key: str) -> tuple[int, View]:
    event = await staffed_event(visit, key)
    return event.id, _view if may(visit.me, event, "floor") else _cashiers_view


@router.get("/api/live/{number}/names")
async def names(visit: Visiting, number: Id, member: Figures) -> Response:
    """Of these entrants, or else of all."""
    event = await staffed_event(visit, number)
    players, name = event.director.players, names_in(visit.office, event)
    return as_json({each: name(each) for each in member or players if each in players})


@router.get("/api/live/{number}/steps/{step}")
async def one_step(visit: Visiting, number: Id, step: Id) -> Response:
    event = await staffed_event(visit, number)
    return as_json(step_view(event, line_at(event, step), names_in(visit.office, event)))


@router.get("/api/live/{number}/tables/{table}/break")
async def table_break(visit: Visiting, number: Id, table: Id) -> Response:
    event = await _with_open_table(visit, number, table)
    rivals = visit.office.live.room.bars.rivals
    proposal = proposals.table_break(event.standing, table, event.lot, rivals)
    if len(proposal.moves) < event.standing.hall.size(table):
        raise Refusal("illegal", f"The other tables lack the seats for everyone at table {table}.")
    return as_json(proposal)


@router.get("/api/live/{number}/tables/{table}/worst-seat")
async def worst_seat(visit: Visiting, number: Id, table: Id, big_blind: Figure = 0) -> Response:
    standing = (await _with_open_table(visit, number, table)).standing
    if not standing.hall.free_seats(table):
        raise Refusal("stale", f"Table {table} is full.")
    return as_json(proposals.worst_seat(standing, table, big_blind))


async def _with_open_table(visit: Visit, number: int, table: int) -> LiveEvent:
    event = await staffed_event(visit, number)
    if table not in event.standing.hall.tables:
        raise Refusal("stale", f"Table {table} is not open.")
    return event


@router.get("/api/live/{number}/deal")
async def deal_preview(
    visit: Visiting,
    number: Id,
    member: Figures,
    amount: Figures,
    kind: DealKind = "icm",
    left_to_play: Figure = 0,
) -> Response:
    standing = (await staffed_event(visit, number)).standing
    amounts = dict(zip(member, amount, strict=False))
    return as_json(deal_shares(standing, kind, amounts, left_to_play))
