"""A live event's desk, its receipts, and its sponsors."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, Query
from starlette.responses import Response

from floorman.games.venue.base import AnyVenueGame
from floorman.games.venue.event.game import LiveEvent
from floorman.money.banknotes import count_out
from floorman.money.transfers import PLAY
from floorman.office import live_desk, tills
from floorman.office.office import Office
from floorman.office.register import sponsors
from floorman.office.register.entry import least_age_under
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.views.venue import desk, payouts
from floorman.web.forms import Form, Posted
from floorman.web.member_file import open_events, panels
from floorman.web.qr import qr_data
from floorman.web.routes.live import names_in, staffed_event
from floorman.web.routes.live_public import public_link
from floorman.web.sockets.feed_endpoint import feed
from floorman.web.sockets.feeds import View
from floorman.web.visit import Id, Visit, Visiting, as_json, redirect

router = APIRouter()

Number = Annotated[int, Query(ge=0, lt=2**31)]


def money_words(event: LiveEvent) -> dict[str, object]:
    """For the templates that take and pay an event's money."""
    plan = event.plan
    return {
        "event": event,
        "plan": plan,
        "unit": (plan.decimals, plan.symbol),
        "takes_cash": event.book != PLAY,
        "FORMS": {
            "cash": "Cash",
            "balance": "Tab" if event.host else "Account",
            "ticket": "Ticket",
        },
    }


async def name_at(visit: Visit, event: LiveEvent, member: int) -> str:
    found = await visit.office.read(live_desk.names, event.book, [member])
    if member not in found:
        raise Refusal("not_found", "There is no such player.")
    return found[member]


def _desk_view(office: Office, game: AnyVenueGame, now: int) -> desk.DeskView:
    assert isinstance(game, LiveEvent)
    return desk.desk_view(game.standing, game.head.log, names_in(office, game), now)


@feed("desk")
async def _admit(visit: Visit, key: str) -> tuple[int, View]:
    return (await staffed_event(visit, key, "cash")).id, _desk_view


@router.get("/live/{number}/desk")
async def desk_page(
    visit: Visiting, number: Id, player: Number = 0, new: str | None = None
) -> Response:
    """With a player's card, or the form for a walk-in. The page's script fetches those too."""
    event = await staffed_event(visit, number, "cash")
    context = money_words(event)
    context["no_till"] = await visit.office.read(tills.is_wanting, visit.me, event.book)
    if player:
        context |= await _card(visit, event, player)
    elif new is not None and not event.host:
        context["walk_in"] = Form({"full_name": new})
        least_age = await visit.office.read(least_age_under, event.rules.members)
        context["needs_birth"] = least_age or event.standing.programme.needs_identity
    return visit.page("live/desk.html", **context)


async def _card(visit: Visit, event: LiveEvent, member: int) -> dict[str, object]:
    office = visit.office
    card: dict[str, object] = {"member": member, "name": await name_at(visit, event, member)}
    if not event.host:
        card |= await panels(visit, member, back=f"/live/{event.id}/desk?player={member}")
        brands = await office.read(sponsors.sponsors_in, event.id)
        field = {*event.director.players, member}
        most = sponsors.most_in_field(len(field), event.rules.members)
        crowded = sponsors.crowded_brands(brands, field, most)
        card["brand_is_crowded"] = any(member in wearers for wearers in crowded.values())
        card["events"] = {
            game: shown for game, shown in open_events(visit).items() if game == event.id
        }
    return card | {
        "bars": await visit.site.live_events.bars_to_entry(event, member),
        "means": await office.read(live_desk.means_of, event.book, member, event.plan.price),
        "counter": desk.counter(event.standing, event.head.log, member, now_ms()),
    }


@router.get("/api/live/{number}/desk/find")
async def find_player(visit: Visiting, number: Id, q: str = "") -> Response:
    event = await staffed_event(visit, number, "cash")
    found = await visit.office.read(live_desk.candidates, event.book, q)
    return as_json(
        [
            msgspec.structs.asdict(each) | {"status": desk.status_of(event.standing, each.member)}
            for each in found
        ]
    )


@router.post("/live/{number}/desk/friends")
async def add_friend(visit: Visiting, number: Id, form: Posted) -> Response:
    event = await staffed_event(visit, number, "cash")
    if not event.host or event.head.closed:
        raise Refusal("illegal", "Friends are added only to a home game whose books are open.")
    visit.site.friend_rate.spend(visit.me.id)
    guest = await visit.office.write(live_desk.add_guest, event.book, form["name"], now_ms())
    return redirect(f"/live/{event.id}/desk?player={guest}")


@router.get("/live/{number}/receipt/{step}")
async def receipt(visit: Visiting, number: Id, step: Id) -> Response:
    event, office = await staffed_event(visit, number), visit.office
    log = event.head.log
    fact = log[step - 1].fact if 1 <= step <= len(log) else None
    if not isinstance(fact, desk.MoneyFact):
        raise Refusal("not_found", "That step has no receipt.")
    token = await public_link(visit, event.id)
    name, standing, line = await name_at(visit, event, fact.member), event.standing, log[step - 1]
    return visit.page(
        "live/receipt.html",
        line=line,
        what=desk.what_of(fact),
        name=name,
        cashier=office.directory.person(line.by).name,
        void="Undone" if line.undone else "Lapsed" if step in standing.lapsed else "",
        place=standing.hall.places.get(fact.member),
        status=desk.status_of(standing, fact.member),
        due=payouts.dues(standing, log).get(fact.member),
        counted=count_out(fact.amount, standing.programme.banknotes),
        qr=qr_data(visit.link(f"/e/{token}?player={fact.member}")),
        **money_words(event),
    )


@router.get("/live/{number}/sponsors")
async def sponsors_page(visit: Visiting, number: Id, table: Number = 0, draw: str = "") -> Response:
    """MEM-11. A draw is seeded by the event, so asking again cannot change it."""
    event, office = await staffed_event(visit, number), visit.office
    if event.host:
        raise Refusal("not_found", "A game among friends has no sponsors.")
    declared, rules = await office.read(sponsors.sponsors_in, event.id), event.rules.members
    field = list(event.director.players)
    players = event.standing.hall.members_at(table) if table else field
    most = rules.brand_at_televised_table if table else sponsors.most_in_field(len(field), rules)
    brands = {member: declared[member] for member in players if member in declared}
    crowded = sponsors.crowded_brands(brands, players, most)
    lot = event.head.lot + b"sponsors" + table.to_bytes(4)
    return visit.page(
        "live/sponsors.html",
        event=event,
        table=table,
        most=most,
        brands=brands,
        crowded=crowded,
        drawn={draw: sponsors.draw_wearers(crowded[draw], most, lot)} if draw in crowded else {},
        names=await office.read(live_desk.names, event.book, list(brands)),
    )
