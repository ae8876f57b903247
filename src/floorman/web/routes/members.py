"""The member list, its export, and one member's page with its panels."""

from typing import Annotated

from fastapi import APIRouter, Query
from sqlalchemy import Connection
from starlette.responses import Response

from floorman.office import members, staff
from floorman.office.apart import apart
from floorman.office.membership import data_requests, joining
from floorman.office.register import consents, details, house_ties, search, sponsors
from floorman.office.register.walk_ins import add_walk_in
from floorman.runtime.live import now_ms
from floorman.web import sheets
from floorman.web.forms import Form, Posted
from floorman.web.member_export import member_sheet
from floorman.web.member_file import (
    DESK,
    READERS,
    member_page,
    open_events,
    read_details,
    saved,
)
from floorman.web.visit import Id, Visiting, as_json, needs, own_path, redirect

router = APIRouter(dependencies=[needs(*READERS)])

LISTED = 50
_LAST_ID = 2**31 - 1
_AT_THE_DESK = [needs(*DESK)]


@router.get("/office/members")
async def member_list(
    visit: Visiting, q: str = "", before: Annotated[int, Query(ge=1, le=_LAST_ID)] = _LAST_ID
) -> Response:
    office, typed = visit.office, q[: search.MAX_TYPED_LENGTH].strip()
    at_desk = visit.me.may(*DESK)
    if typed:
        # Digit by digit, a search would give a phone number away.
        found = await office.read(search.find, typed, LISTED + 1, by_phone=at_desk)
    else:
        found = await office.read(search.newest, LISTED + 1, before)
    return visit.page(
        "office/members/list.html",
        typed=typed,
        found=found[:LISTED],
        more=len(found) > LISTED,
        total=None if typed else await office.read(search.count),
        at_desk=at_desk,
        applicants=await office.read(joining.count_waiting),
        data_requests=await office.read(data_requests.count_waiting),
    )


@router.get("/api/members", dependencies=_AT_THE_DESK)
async def find(
    visit: Visiting, q: str, most: Annotated[int, Query(ge=1, le=LISTED)] = 10
) -> Response:
    """Names alone: it is for picking a player out."""
    found = await visit.office.read(search.find, q, most)
    return as_json([{"id": each.id, "name": each.name} for each in found])


@router.post("/office/members/export", dependencies=[needs("manage")])
async def export(visit: Visiting, form: Posted) -> Response:
    """A POST, so that the staff log shows who took the list."""
    kinds: tuple[sheets.Format, ...] = ("csv", "xlsx")
    kind = form.choice("kind", kinds)
    sheet = await apart(member_sheet, visit.office.database.folder, kind)
    return sheets.download(sheet, f"members-{visit.office.today()}", kind)


@router.get("/office/members/new", dependencies=_AT_THE_DESK)
async def new_member(visit: Visiting, name: str = "", next: str = "") -> Response:
    return visit.page("office/members/new.html", form=Form({"full_name": name, "next": next}))


@router.post("/office/members/new", dependencies=_AT_THE_DESK)
async def add_member(visit: Visiting, form: Posted) -> Response:
    """The new number is put on the end of `next`."""
    with form.attempt(), form.blaming("born", "forbidden"):
        member = await visit.office.write(
            add_walk_in,
            read_details(form, visit.office.today()),
            visit.office.settings.rules.members,
            today=visit.office.today(),
            now=now_ms(),
            another_person=bool(form["another_person"]),
        )
        return redirect(f"{own_path(form['next'], '/office/members/')}{member}")
    return visit.page("office/members/new.html", form=form)


@router.get("/office/members/{member:int}")
async def one_member(visit: Visiting, member: Id, next: str = "") -> Response:
    return await member_page(visit, member, next)


@router.post("/office/members/{member}/details", dependencies=_AT_THE_DESK)
async def correct_details(visit: Visiting, member: Id, form: Posted) -> Response:
    await visit.office.read(members.full_member, member)
    with form.attempt():
        staff.check_not_about_themself(member, visit.me)
        await visit.office.write(
            details.save_details, member, read_details(form, visit.office.today())
        )
        visit.office.directory.forget(member)
        return saved(form, member)
    return await member_page(visit, member, details=form)


@router.post("/office/members/{member}/consents", dependencies=_AT_THE_DESK)
async def record_consents(visit: Visiting, member: Id, form: Posted) -> Response:
    def record(connection: Connection) -> None:
        members.full_member(connection, member)
        for purpose in filter(form.__getitem__, consents.PURPOSES):
            given = form.choice(purpose, ("yes", "no")) == "yes"
            consents.record_consent(
                connection, member, purpose, given, by=visit.me.id, now=now_ms()
            )

    with form.attempt():
        await visit.office.write(record)
        return saved(form, member)
    return await member_page(visit, member, consents=form)


@router.post("/office/members/{member}/tie", dependencies=_AT_THE_DESK)
async def record_tie(visit: Visiting, member: Id, form: Posted) -> Response:
    await visit.office.read(members.full_member, member)
    with form.attempt():
        tie, approved = form.choice("tie", house_ties.TIES), bool(form["approved"])
        await visit.office.write(
            house_ties.record_tie, member, tie, approved=approved, by=visit.me, now=now_ms()
        )
        return saved(form, member)
    return await member_page(visit, member, tie=form)


@router.post("/office/members/{member}/sponsor", dependencies=_AT_THE_DESK)
async def declare_sponsor(visit: Visiting, member: Id, form: Posted) -> Response:
    office = visit.office
    await office.read(members.full_member, member)
    with form.attempt(), form.blaming("brand"):
        game = form.whole("event", 1, _LAST_ID)
        events = open_events(visit)
        form.require("event", game in events, "That event is over, or never began.")
        await office.write(
            sponsors.declare_sponsor,
            game,
            member,
            form["brand"],
            started=events[game].started,
            by=visit.me.id,
            now=now_ms(),
        )
        return saved(form, member)
    return await member_page(visit, member, sponsor=form)
