"""A live event's pages for its players. The link opens them to anyone, so nothing is private."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from starlette.responses import Response

from floorman.games.venue.base import AnyVenueGame
from floorman.games.venue.event.game import LiveEvent
from floorman.money.amounts import format_amount
from floorman.office import game_links
from floorman.office.live_powers import VENUE_STAFF, may
from floorman.office.members import Member
from floorman.office.office import Office
from floorman.office.register.public_names import PublicName
from floorman.office.register.words import words_of
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.venue.proposals import break_order
from floorman.venue.standing import UNDER_WAY
from floorman.views.venue import clock_face, results
from floorman.views.venue.calls import calls
from floorman.web import sheets
from floorman.web.paging import Page, PageNumber
from floorman.web.qr import qr_svg
from floorman.web.sockets.feed_endpoint import feed
from floorman.web.sockets.feeds import View
from floorman.web.visit import Visit, Visiting, as_json, redirect

router = APIRouter()

ROWS_SHOWN = 50
MATCHES_SHOWN = 8
LEAST_LETTERS = 2
MOST_LETTERS = 120

Tab = Literal["seat", "structure", "prizes", "chips", "results"]


def linked_number(visit: Visit, token: str) -> int:
    with visit.office.database.read() as connection:
        number = game_links.linked_game(connection, token)
    if number is None:
        raise Refusal("not_found", "That link is wrong. Scan the code on the clock or your ticket.")
    return number


async def public_link(visit: Visit, number: int) -> str:
    """The game's token."""
    office = visit.office
    known = await office.read(game_links.link_token, number)
    return known or await office.write(game_links.make_link, number)


def _is_listed_for(member: Member, event: LiveEvent) -> bool:
    """Whether the room hands them its link, as it would show them a tournament online."""
    public = member.admitted and not (event.plan.private or event.host)
    return public or member.id == event.host or member.id in event.director.players


def live_events_for(visit: Visit, book: str) -> list[LiveEvent]:
    """For the lobby, whose `book` may be empty."""
    return [
        event
        for event in visit.site.live_events.running()
        if event.director.stage in UNDER_WAY and book in ("", event.book)
        if _is_listed_for(visit.me, event)
    ]


async def go_to_players_page(visit: Visit, number: int) -> Response:
    me, event = visit.me, await visit.site.live_events.event(number)
    if not (_is_listed_for(me, event) or may(me, event, *VENUE_STAFF)):
        raise Refusal("forbidden", "This event is private. Ask for its link.")
    own = f"?player={me.id}" if me.id in event.director.players else ""
    return redirect(f"/e/{await public_link(visit, number)}{own}")


async def _linked_event(visit: Visit, token: str) -> LiveEvent:
    return await visit.site.live_events.event(linked_number(visit, token))


def _timetable(_: Office, event: AnyVenueGame, now: int) -> object:
    assert isinstance(event, LiveEvent)
    return clock_face.timetable(event, now)


async def _watch_seats(visit: Visit, token: str) -> Callable[[], object]:
    """Of those whom the page shows: the socket's query is the page's own."""
    event, query = await _linked_event(visit, token), visit.request.query_params
    names = await visit.site.rosters.names(event)
    members = _matches(event, names, query.get("q", "")[:MOST_LETTERS]) or []
    if (own := query.get("player", "")[:10]).isdecimal():
        members.append(int(own))
    return lambda: [(event.standing.hall.places.get(m), event.standing.is_in(m)) for m in members]


@feed("players", _watch_seats)
async def _admit(visit: Visit, token: str) -> tuple[int, View]:
    return (await _linked_event(visit, token)).id, _timetable


@router.get("/e/{token}")
async def players_page(
    visit: Visiting,
    token: str,
    show: Tab | None = None,
    player: Annotated[int, Query(ge=0)] = 0,
    q: Annotated[str, Query(max_length=MOST_LETTERS)] = "",
    page: PageNumber = 1,
) -> Response:
    event = await _linked_event(visit, token)
    final = event.plan.flight and await public_link(visit, event.plan.flight.final)
    names = await visit.site.rosters.names(event)
    standing, director = event.standing, event.director
    tab = show or ("results" if director.stage == "finished" and not q else "seat")
    shown: dict[str, object] = {}
    if tab == "seat":
        shown = {"matches": _matches(event, names, q), "break_order": break_order(standing)}
    elif tab == "prizes":
        shown = {"prizes": clock_face.prize_bands(standing)}
    elif tab == "chips":
        shown = {"rows": Page(results.chip_counts(standing), page, ROWS_SHOWN)}
    elif tab == "results":
        shown = {"rows": Page(results.finishes(standing), page, ROWS_SHOWN)}
    response = visit.page(
        "live/players.html",
        **shown,
        token=token,
        final=final,
        showing=tab,
        q=q,
        player=player,
        names=names,
        standing=standing,
        level=standing.clock_at(now_ms()).level,
        average=clock_face.average_stack(standing),
        stakes_in_words=clock_face.stakes_in_words,
    )
    response.headers["X-Robots-Tag"] = "noindex"
    return response


def _matches(event: LiveEvent, names: Mapping[int, PublicName], typed: str) -> list[int] | None:
    """None for too few letters or too many players: it finds a seat, and lists nobody.

    Without consent a player is found only while they have a seat to find.
    """
    starts = words_of(typed)
    if sum(map(len, starts)) < LEAST_LETTERS:
        return None
    found = [
        member
        for member in event.director.players
        if names[member].answers_to(starts)
        if names[member].is_published or event.standing.is_in(member)
    ]
    return found if len(found) <= MATCHES_SHOWN else None


@router.get("/e/{token}/qr.svg")
async def players_page_as_qr(visit: Visiting, token: str) -> Response:
    await _linked_event(visit, token)
    return Response(qr_svg(visit.link(f"/e/{token}")), media_type="image/svg+xml")


@router.get("/api/e/{token}/calls")
async def calls_by_name(visit: Visiting, token: str) -> Response:
    """A TV asks for these when they change, so that a redraw does not ride on every knock-out."""
    event = await _linked_event(visit, token)
    names = await visit.site.rosters.names(event)
    called, director = calls(event, now_ms()), event.director
    podium = results.finishes(event.standing)[:9] if director.stage == "finished" else []
    return as_json(
        {
            "seats": [
                (names[c.move.member].at_seat, c.move.origin, c.move.to, c.drawn, c.until)
                for c in called.seats
            ],
            "since": called.since,
            "alternates": [names[member].at_seat for member in called.alternates],
            "buttons": called.buttons,
            "buttons_until": called.buttons_until,
            "podium": [
                (each.place, names[each.member].in_results, _money(event, each.prize))
                for each in podium
                if each.place
            ],
        }
    )


def _money(event: LiveEvent, amount: int) -> str:
    return format_amount(amount, event.plan.decimals, event.plan.symbol) if amount else ""


@router.get("/e/{token}/results.{form}")
async def results_sheet(visit: Visiting, token: str, form: sheets.Format) -> Response:
    event = await _linked_event(visit, token)
    visit.site.download_rate.spend(visit.network)
    names, plan = await visit.site.rosters.names(event), event.plan
    deal = event.director.deal_shares
    rows: list[list[sheets.Cell]] = [["Place", "Player", "City", "Prize", "Bounties", "Deal"]]
    for each in results.finishes(event.standing):
        name = names[each.member]
        won = (sheets.figure(amount, plan.decimals) for amount in (each.prize, each.bounties))
        dealt = "yes" if each.member in deal else None
        rows.append([each.place or None, name.in_results, name.city, *won, dealt])
    sheet = await asyncio.to_thread(sheets.sheet_bytes, rows, form)
    return sheets.download(sheet, f"{plan.name} results", form)
