"""One member's conduct, for staff: sanctions, whom they are kept from, and notes."""

from fastapi import APIRouter
from sqlalchemy import Connection
from starlette.responses import Response

from floorman.games.cash.state import CashGame
from floorman.games.venue.event.game import LiveEvent
from floorman.office import chat, sanctions, staff
from floorman.office.membership import keeping_apart, staff_notes
from floorman.office.open_games import every_game, published
from floorman.office.roles import Power
from floorman.office.sanctions import MEASURES
from floorman.office.sessions import DAY_MS
from floorman.runtime.live import now_ms
from floorman.views import wire
from floorman.web.forms import Form, Posted
from floorman.web.member_field import person_named, person_numbered
from floorman.web.member_file import READERS
from floorman.web.visit import Id, Visit, Visiting, needs, redirect
from floorman.web.witness import write_witnessed

router = APIRouter(prefix="/office/members/{member}/conduct", dependencies=[needs(*READERS)])

MAX_DAYS = 3650
_DECIDERS: tuple[Power, ...] = ("floor", "moderate", "manage", "investigate")


@router.get("")
async def conduct(visit: Visiting, member: Id) -> Response:
    return await _page(visit, member)


@router.post("/sanctions", dependencies=[needs(*_DECIDERS)])
async def impose_sanction(visit: Visiting, member: Id, form: Posted) -> Response:
    with form.attempt():
        kind, now = form.choice("kind", MEASURES), now_ms()
        place = form.choice("place", _places(visit)) if kind == "bar" else "0-0"
        game, table_no = map(int, place.split("-"))
        days = form.whole("days", 1, MAX_DAYS, if_empty=0)
        await write_witnessed(
            visit,
            sanctions.impose,
            member,
            kind,
            visit.me,
            form.read("reason", sanctions.clean_reason),
            now,
            until=now + days * DAY_MS if days else None,
            game=game,
            table_no=table_no,
        )
        await visit.site.ushers.enforce(member)
        return _saved(member)
    return await _page(visit, member, sanction=form)


@router.post("/sanctions/{sanction}/lift", dependencies=[needs(*_DECIDERS)])
async def lift_sanction(visit: Visiting, member: Id, sanction: Id, form: Posted) -> Response:
    field = f"because_{sanction}"
    with form.attempt():
        reason = form.read(field, sanctions.clean_reason)
        lifted = await write_witnessed(visit, sanctions.lift, sanction, visit.me, reason, now_ms())
        await visit.site.ushers.enforce(lifted.member)
        return _saved(lifted.member)
    return await _page(visit, member, lift=form)


@router.post("/chat", dependencies=[needs("moderate")])
async def remove_chat(visit: Visiting, member: Id) -> Response:
    staff.check_answers_to(person_numbered(visit, member), visit.me)
    staff.check_not_about_themself(member, visit.me)
    await visit.office.write(chat.remove_lines_of, member)
    visit.site.talk.take_down(None, wire.ChatRemoved(member))
    return _saved(member)


@router.post("/apart", dependencies=[needs("floor")])
async def keep_apart(visit: Visiting, member: Id, form: Posted) -> Response:
    office = visit.office
    person_numbered(visit, member)
    with form.attempt():
        with form.blaming("other"):
            other = await person_named(visit, form["other"])
        reason = form.read("why_apart", sanctions.clean_reason)
        with form.blaming("other"):
            await office.write(
                keeping_apart.keep_apart, member, other.id, visit.me, reason, now_ms()
            )
        await visit.site.ushers.keep_apart(member, other.id)
        visit.posted = {"member": str(other.id)}
        return _saved(member)
    return await _page(visit, member, apart=form)


@router.post("/apart/{other}/end", dependencies=[needs("floor")])
async def let_together(visit: Visiting, member: Id, other: Id) -> Response:
    await visit.office.write(keeping_apart.let_together, member, other, visit.me)
    await visit.site.ushers.keep_apart(member, other)
    return _saved(member)


@router.post("/notes")
async def add_note(visit: Visiting, member: Id, form: Posted) -> Response:
    person_numbered(visit, member)
    with form.attempt():
        text = form.line("note", "A note", staff_notes.MAX_LENGTH)
        await visit.office.write(staff_notes.add_note, member, text, visit.me, now_ms())
        return _saved(member)
    return await _page(visit, member, note=form)


@router.post("/notes/{note}/remove")
async def remove_note(visit: Visiting, member: Id, note: Id) -> Response:
    await visit.office.write(staff_notes.remove_note, member, note, visit.me)
    return _saved(member)


def _saved(member: int) -> Response:
    return redirect(f"/office/members/{member}/conduct?saved=1")


def _places(visit: Visit) -> dict[str, str]:
    """The house's games and cash tables, by "game-table"."""
    room, places = visit.office.live.room, {}
    for game in (each for each in every_game(room) if not each.host):
        name = places[f"{game.id}-0"] = published(game).name
        if isinstance(game, CashGame) and game.terms.max_tables > 1:
            places |= {f"{game.id}-{n}": f"{name}, table {n}" for n in sorted(game.open_tables)}
    for live in (each for each in room.venue.values() if not each.host):
        name = live.plan.name if isinstance(live, LiveEvent) else "The cash floor's session"
        places[f"{live.id}-0"] = name
    return places


async def _page(visit: Visit, member: int, **refused: Form) -> Response:
    def read(connection: Connection) -> dict[str, object]:
        return {
            "record": sanctions.record_of(connection, member),
            "kept_from": keeping_apart.kept_from(connection, member),
            "notes": staff_notes.notes_on(connection, member),
            "chat": chat.latest_of(connection, member) if visit.me.may("moderate") else [],
        }

    holder = person_numbered(visit, member)
    forms = {name: Form() for name in ("sanction", "lift", "apart", "note")}
    return visit.page(
        "office/members/conduct.html",
        holder=holder,
        form=next(iter(refused.values()), None),
        forms=forms | refused,
        measures={kind: m for kind, m in MEASURES.items() if visit.me.may(*m.powers)},
        places=_places(visit),
        person=visit.office.directory.person,
        now=now_ms(),
        **await visit.office.read(read),
    )
