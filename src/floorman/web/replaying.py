"""The replayer's page and its chances. A route decides who may look, and through whose eyes."""

import asyncio

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from starlette.responses import Response

from floorman.refusal import Refusal
from floorman.store.hands import hand_at
from floorman.table.filed import FiledHand
from floorman.table.mixes import Leg
from floorman.views.replay import Replay, replay
from floorman.views.table import terms_view
from floorman.views.wire import Person
from floorman.web.visit import Visit, as_json


class Screening(Struct, frozen=True):
    hand: tuple[int, int, int]
    """Its game, table and entry."""
    viewer: int | None
    """The member whose cards are face up, if they were dealt in."""
    sharer: int | None = None
    """Set for a shared link, which gives away no member's number or picture."""
    hide_names: bool = False
    all_cards: bool = False
    """For an investigator, once `office.cases.exhibits.look` has allowed and logged it."""


async def replay_page(visit: Visit, screening: Screening, **context: object) -> Response:
    """Its script asks for `replay_chances` at the page's own path, with `/chances` added."""
    filed, shown = await _replay(visit, screening)
    start, game = filed.start, screening.hand[0]
    terms = (await visit.site.review.terms_of([game]))[game]
    leg = Leg(start.setup.variant, start.setup.limit)
    seat_of = dict(zip(start.members, start.seats, strict=True))
    drawn = {"variant": leg.variant, "big_blind": start.setup.min_bet}
    script = {
        "terms": replace(terms_view(terms), **drawn),
        "button": shown.button,
        "seat": seat_of.get(screening.sharer or screening.viewer or 0),
        "frames": shown.frames,
    }
    return visit.page(
        "review/replayer.html",
        script=msgspec.json.encode(script).decode(),
        screening=screening,
        filed=filed,
        terms=terms,
        leg=leg,
        hindsight=_has_hindsight(visit),
        **context,
    )


async def replay_chances(visit: Visit, screening: Screening) -> Response:
    """For each frame: the percent by seat and whether it is exact, or null."""
    _, shown = await _replay(visit, screening)
    spots = dict.fromkeys(contest.spot for contest in shown.contests if contest)
    answers = {spot: await visit.site.review.shares_at(spot) for spot in spots}
    by_frame: list[dict[str, object] | None] = []
    for contest in shown.contests:
        if contest is None:
            by_frame.append(None)
            continue
        shares, exact = answers[contest.spot]
        percent = {seat: round(100 * shares[place], 1) for place, seat in contest.seats.items()}
        by_frame.append({"percent": percent, "exact": exact})
    return as_json(by_frame)


def _has_hindsight(visit: Visit) -> bool:
    return "hindsight" in visit.request.query_params


async def _replay(visit: Visit, screening: Screening) -> tuple[FiledHand, Replay]:
    visit.site.review.rate.spend(visit.member.id if visit.member else visit.network)
    # A hand has a record only once it has left the table, so none in play can be found.
    filed = await visit.office.read(hand_at, *screening.hand)
    if filed is None:
        raise Refusal("not_found", "There is no such hand.")
    start = filed.start
    people = {
        member: _person(visit, screening, member, seat)
        for member, seat in zip(start.members, start.seats, strict=True)
    }
    return filed, await asyncio.to_thread(
        replay,
        filed,
        screening.viewer,
        people.__getitem__,
        hindsight=_has_hindsight(visit),
        all_cards=screening.all_cards,
    )


def _person(visit: Visit, screening: Screening, member: int, seat: int) -> Person:
    if screening.hide_names:
        return Person(seat + 1, "Hero" if member == screening.sharer else f"Seat {seat + 1}")
    person = visit.office.directory.person(member)
    return replace(person, id=seat + 1, avatar="") if screening.sharer else person
