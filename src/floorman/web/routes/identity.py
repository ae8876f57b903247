"""Recording and viewing identity documents, and the log of who did."""

import asyncio
from base64 import b64encode

from fastapi import APIRouter, Request
from starlette.datastructures import FormData, UploadFile
from starlette.responses import Response

from floorman.office import members, pictures
from floorman.office.register import details, documents
from floorman.office.register.documents import KINDS, MAX_NUMBER_LENGTH, Contents
from floorman.runtime.live import now_ms
from floorman.web.forms import Form, Posted
from floorman.web.member_file import member_page, saved
from floorman.web.paging import PageNumber
from floorman.web.visit import Id, Visit, Visiting, needs, own_path

router = APIRouter(prefix="/office/members/documents")

LOG_LINES = 100
_IDENTITY = [needs("identity")]


@router.post("", dependencies=_IDENTITY)
async def record_document(visit: Visiting, request: Request, form: Posted) -> Response:
    """The member is a field, so that this one path can be allowed large uploads."""
    office = visit.office
    member = (await office.read(members.full_member, form.whole("member", 1, 2**31))).id
    async with request.form() as fields:
        with form.attempt():
            kind = form.choice("kind", KINDS)
            contents = Contents(
                form.line("series", "A series", MAX_NUMBER_LENGTH, required=False),
                form.line("number", "A number", MAX_NUMBER_LENGTH),
                await _picture(visit, form, fields, "scan"),
                await _picture(visit, form, fields, "photo"),
            )
            await office.write(
                documents.record_document,
                office.seal,
                member,
                kind,
                contents,
                by=visit.me,
                now=now_ms(),
            )
            return saved(form, member)
    return await member_page(visit, member, document=form)


@router.post("/{number}/view", dependencies=_IDENTITY)
async def view_document(visit: Visiting, number: Id, form: Posted) -> Response:
    """The pictures are inside the page. They have no address at which to be seen unlogged."""
    office = visit.office
    document, contents = await office.write(
        documents.view_document, office.seal, number, by=visit.me, now=now_ms()
    )
    return visit.page(
        "office/members/document.html",
        document=document,
        kind=KINDS[document.kind],
        contents=contents,
        details=await office.read(details.details_of, document.member),
        back=own_path(form["next"], f"/office/members/{document.member}"),
        pictures={
            name: f"data:{pictures.MEDIA_TYPE};base64,{b64encode(picture).decode()}"
            for name, picture in (("Scan", contents.scan), ("Photo", contents.photo))
            if picture
        },
    )


@router.post("/{number}/false", dependencies=_IDENTITY)
async def judge_document(visit: Visiting, number: Id, form: Posted) -> Response:
    false = form.choice("answer", ("false", "genuine")) == "false"
    member = await visit.office.write(
        documents.mark_false, number, false, by=visit.me, now=now_ms()
    )
    return saved(form, member)


@router.post("/{number}/erase", dependencies=_IDENTITY)
async def erase_document(visit: Visiting, number: Id, form: Posted) -> Response:
    rules = visit.office.settings.rules.members
    member = await visit.office.write(
        documents.erase_document,
        number,
        rules,
        by=visit.me,
        today=visit.office.today(),
        now=now_ms(),
    )
    return saved(form, member)


@router.get("/log", dependencies=[needs("identity", "manage")])
async def log_page(visit: Visiting, page: PageNumber = 1) -> Response:
    skip = (page - 1) * LOG_LINES
    lines = await visit.office.read(documents.log_lines, LOG_LINES + 1, skip=skip)
    return visit.page(
        "office/members/log.html",
        lines=lines[:LOG_LINES],
        older=page + 1 if len(lines) > LOG_LINES else None,
        person=visit.office.directory.person,
    )


async def _picture(visit: Visit, form: Form, fields: FormData, name: str) -> bytes:
    upload = fields.get(name)
    if not (isinstance(upload, UploadFile) and upload.filename):
        return b""
    with form.blaming(name):
        async with visit.site.decoding_picture:
            return await asyncio.to_thread(pictures.page_from, upload.file)
