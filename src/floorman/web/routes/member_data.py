"""Members' data, for a manager: their requests, a copy for them, and erasure (MEM-7)."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office import staff
from floorman.office.membership import data_requests, erasure
from floorman.office.register import documents
from floorman.views import wire
from floorman.web.forms import Form, Posted
from floorman.web.member_field import person_numbered
from floorman.web.routes.own_data import archive_of
from floorman.web.visit import Id, Visit, Visiting, needs, redirect

router = APIRouter(prefix="/office/members", dependencies=[needs("manage")])


@router.get("/requests")
async def waiting_requests(visit: Visiting) -> Response:
    return visit.page(
        "office/members/requests.html",
        requests=await visit.office.read(data_requests.waiting),
        person=visit.office.directory.person,
    )


@router.get("/{member}/data")
async def data_page(visit: Visiting, member: Id) -> Response:
    return await _page(visit, member, Form())


@router.post("/{member}/data/requests/{request}")
async def answer_request(visit: Visiting, member: Id, request: Id, form: Posted) -> Response:
    with form.attempt():
        text = form.line(f"answer_{request}", "An answer", data_requests.MAX_LENGTH)
        await visit.office.write(data_requests.answer, member, request, text, visit.me)
        return redirect(f"/office/members/{member}/data")
    return await _page(visit, member, form)


@router.post("/{member}/data/download")
async def download_data(visit: Visiting, member: Id) -> Response:
    staff.check_answers_to(person_numbered(visit, member), visit.me)
    return await archive_of(visit, member)


@router.post("/{member}/data/erase")
async def erase_member(visit: Visiting, member: Id, form: Posted) -> Response:
    holder = person_numbered(visit, member)
    with form.attempt():
        form.require("member", form["member"].strip() == str(member), f"Type {member} to go on.")
        await erasure.erase(visit.office, holder, visit.me)
        await visit.site.ushers.enforce(member)
        visit.site.talk.take_down(None, wire.ChatRemoved(member))
        return redirect(f"/office/members/{member}/data")
    return await _page(visit, member, form)


async def _page(visit: Visit, member: int, form: Form) -> Response:
    office, holder = visit.office, person_numbered(visit, member)
    rules = office.settings.rules.members
    kept = await office.read(documents.documents_of, member)
    return visit.page(
        "office/members/data.html",
        holder=holder,
        form=form,
        requests=await office.read(data_requests.requests_of, member),
        erased=await office.read(erasure.erasure_of, member),
        obstacles=await erasure.obstacles(office, holder),
        kept_until=max((document.kept_until(rules) for document in kept), default=None),
        person=office.directory.person,
    )
