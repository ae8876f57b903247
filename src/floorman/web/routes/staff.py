"""The way into the office, and the Staff page: roles, one-time links and ending sessions."""

from typing import get_args

from fastapi import APIRouter
from sqlalchemy import Connection
from starlette.datastructures import URL
from starlette.responses import Response

from floorman.office import authenticators, claims, members, sessions, staff
from floorman.office.members import Member
from floorman.office.names import clean_name
from floorman.office.roles import DUTIES, POWERS, Role
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.web.forms import Form, Posted
from floorman.web.office_tabs import office_tabs
from floorman.web.qr import qr_data
from floorman.web.visit import Id, Visit, Visiting, needs, redirect
from floorman.web.witness import write_witnessed

router = APIRouter(prefix="/office")
_OWN, _MANAGE = [needs("own")], [needs("manage")]

LISTED = 10
_ROLES: tuple[Role, ...] = get_args(Role)


@router.get("", dependencies=[needs(*POWERS["owner"])])
async def office(visit: Visiting) -> Response:
    return redirect(next((path for _, path in office_tabs(visit.me)), "/lobby"))


@router.get("/staff", dependencies=_MANAGE)
async def staff_page(visit: Visiting, q: str = "") -> Response:
    return await _staff_page(visit, Form({"q": q[:100], "role": "floor"}))


@router.post("/staff/new", dependencies=_OWN)
async def add_staff(visit: Visiting, form: Posted) -> Response:
    def add(connection: Connection, name: str, role: Role) -> tuple[Member, claims.Link]:
        member = members.add_member(connection, "member", name, now_ms(), role=role)
        link = claims.make_link(connection, member, visit.me, now_ms())
        visit.posted = {"member": str(member), "role": role}
        return members.full_member(connection, member), link

    with form.attempt():
        name = form.read("name", clean_name)
        role = form.choice("role", [role for role in _ROLES if POWERS[role]])
        with form.blaming("name"):
            holder, link = await write_witnessed(visit, add, name, role)
        return _link_page(visit, holder, link)
    return await _staff_page(visit, form)


@router.post("/staff/authenticators", dependencies=_OWN)
async def require_authenticators(visit: Visiting, form: Posted) -> Response:
    office = visit.office
    with form.attempt():
        required = form.choice("required", ("yes", "no")) == "yes"
        if required and not await office.read(authenticators.in_use, visit.me.id):
            raise Refusal("illegal", "Set up your own authenticator first, under Account.")
        await office.change_settings(staff_need_authenticators=required)
        for member in await office.read(staff.everyone):
            visit.site.ushers.powers_changed(member.id)
        return redirect("/office/staff")
    return await _staff_page(visit, form)


@router.get("/staff/{member}", dependencies=_MANAGE)
async def person_page(visit: Visiting, member: Id, done: str = "") -> Response:
    return await _person_page(visit, member, Form(), done)


@router.post("/staff/{member}/role", dependencies=_OWN)
async def set_role(visit: Visiting, member: Id, form: Posted) -> Response:
    with form.attempt(), form.blaming("role"):
        role = form.choice("role", _ROLES)
        await write_witnessed(visit, staff.set_role, member, role)
        visit.site.ushers.powers_changed(member)
        return redirect(
            "/account" if member == visit.me.id else f"/office/staff/{member}?done=role"
        )
    return await _person_page(visit, member, form)


@router.post("/staff/{member}/link", dependencies=_MANAGE)
async def make_password_link(visit: Visiting, member: Id, form: Posted) -> Response:
    holder = await visit.office.read(members.full_member, member)
    with form.attempt():
        link = await write_witnessed(
            visit,
            claims.make_link,
            member,
            visit.me,
            now_ms(),
            drops_authenticator=bool(form["lost_phone"]),
        )
        return _link_page(visit, holder, link)
    return await _person_page(visit, member, form)


@router.post("/staff/{member}/sessions", dependencies=_MANAGE)
async def end_sessions(visit: Visiting, member: Id) -> Response:
    staff.check_answers_to(await visit.office.read(members.full_member, member), visit.me)
    await visit.office.write(claims.cancel, member)
    await visit.office.write(sessions.close_sessions, member)
    await visit.site.ushers.close_ended_sockets(member)
    return redirect(f"/office/staff/{member}?done=sessions")


def _ways_in(connection: Connection, member: Member) -> dict[str, object]:
    return {
        "holder": member,
        "has_password": members.password_hash_of(connection, member.id) is not None,
        "has_authenticator": authenticators.in_use(connection, member.id),
    }


async def _staff_page(visit: Visit, form: Form) -> Response:
    office, typed = visit.office, form["q"].strip()
    return visit.page(
        "office/staff.html",
        form=form,
        staff=await office.read(lambda db: [_ways_in(db, each) for each in staff.everyone(db)]),
        found=await office.read(members.search, typed, LISTED) if typed else None,
        duties=DUTIES,
    )


async def _person_page(visit: Visit, member: int, form: Form, done: str = "") -> Response:
    holder = await visit.office.read(members.full_member, member)
    form["role"] = form["role"] or holder.role
    within_reach = staff.answers_to(holder, visit.me)
    return visit.page(
        "office/person.html",
        form=form,
        done=done,
        duties=DUTIES,
        within_reach=within_reach,
        sessions=await visit.office.read(sessions.sessions_of, member, now_ms()),
        **await visit.office.read(_ways_in, holder),
    )


def _link_page(visit: Visit, holder: Member, link: claims.Link) -> Response:
    address = visit.link(link.path)
    return visit.page(
        "office/claim_link.html",
        holder=holder,
        link=address,
        qr=qr_data(address),
        expires_at=link.expires_at,
        only_here=URL(address).hostname in ("localhost", "127.0.0.1", "::1"),
    )
