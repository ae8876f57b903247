"""What the room holds about a member, for them to see, correct, download and object to (MEM-7)."""

from fastapi import APIRouter
from msgspec.structs import asdict
from sqlalchemy import Connection
from starlette.responses import Response

from floorman.office import members
from floorman.office.apart import apart
from floorman.office.membership import data_requests, own_data, staff_notes
from floorman.office.register import consents, details, documents
from floorman.office.register.details import Details
from floorman.runtime.live import now_ms
from floorman.web.downloads import saved_as
from floorman.web.forms import Form, Posted
from floorman.web.member_file import read_details
from floorman.web.visit import Visit, Visiting, redirect

router = APIRouter(prefix="/account/data")

_SAVED = "/account/data?saved=1"


@router.get("")
async def data_page(visit: Visiting) -> Response:
    return await _page(visit)


@router.post("/details")
async def correct_details(visit: Visiting, form: Posted) -> Response:
    me = visit.me

    def correct(connection: Connection) -> None:
        members.full_member(connection, me.id)
        fixed = _fixed(connection, me.id, details.details_of(connection, me.id))
        for name, value in fixed.items():
            form[name] = str(value or "")
        details.save_details(connection, me.id, read_details(form, visit.office.today()))

    with form.attempt():
        visit.site.own_change_rate.spend(me.id)
        await visit.office.write(correct)
        visit.office.directory.forget(me.id)
        return redirect(_SAVED)
    return await _page(visit, details=form)


@router.post("/consents")
async def give_consents(visit: Visiting, form: Posted) -> Response:
    me = visit.me

    def record(connection: Connection) -> None:
        members.full_member(connection, me.id)
        for purpose in consents.PURPOSES:
            given = bool(form[purpose])
            consents.record_consent(connection, me.id, purpose, given, by=me.id, now=now_ms())

    visit.site.own_change_rate.spend(me.id)
    await visit.office.write(record)
    return redirect(_SAVED)


@router.post("/requests")
async def make_request(visit: Visiting, form: Posted) -> Response:
    me = visit.me
    with form.attempt():
        kind = form.choice("kind", data_requests.KINDS)
        required = kind == "objection"
        text = form.line("text", "A message", data_requests.MAX_LENGTH, required=required)
        await visit.office.write(data_requests.ask, me.id, kind, text, now_ms())
        return redirect(_SAVED)
    return await _page(visit, request=form)


@router.post("/download")
async def download(visit: Visiting) -> Response:
    return await archive_of(visit, visit.me.id)


async def archive_of(visit: Visit, member: int) -> Response:
    visit.site.archive_rate.spend(visit.me.id)
    folder, staff_reads = visit.office.database.folder, member != visit.me.id
    async with visit.site.writing_archive:
        archive = await apart(own_data.archive_from, folder, member, staff_reads=staff_reads)
    return Response(archive, 200, saved_as(f"member-{member}", ".zip"), "application/zip")


def _fixed(connection: Connection, member: int, given: Details) -> dict[str, object]:
    """What only staff can correct: a date of birth once it is given, and what a document shows."""
    if documents.documents_of(connection, member):
        shown = {"full_name": given.full_name, "born": given.born, "birthplace": given.birthplace}
        return {name: value for name, value in shown.items() if value}
    return {"born": given.born} if given.born else {}


async def _page(visit: Visit, **refused: Form) -> Response:
    me = visit.me

    def read(connection: Connection) -> dict[str, object]:
        given = details.details_of(connection, me.id)
        answers = consents.consents_of(connection, me.id).items()
        forms = {
            "details": Form({name: value or "" for name, value in asdict(given).items()}),
            "consents": Form({purpose: "on" for purpose, consent in answers if consent.given}),
            "request": Form({"kind": "objection"}),
        }
        return {
            "forms": forms | refused,
            "fixed": _fixed(connection, me.id, given),
            "documents": documents.documents_of(connection, me.id),
            "notes": staff_notes.notes_on(connection, me.id),
            "requests": data_requests.requests_of(connection, me.id),
        }

    return visit.page(
        "membership/data.html",
        form=next(iter(refused.values()), None),
        DOCUMENT_KINDS=documents.KINDS,
        **await visit.office.read(read),
    )
