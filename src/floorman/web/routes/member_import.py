"""Importing a member list: choose the file, read the preview, confirm."""

from fastapi import APIRouter, Request
from starlette.datastructures import UploadFile
from starlette.responses import Response

from floorman.office.member_lists.dates import Order
from floorman.office.member_lists.encodings import CODE_PAGES
from floorman.office.member_lists.grids import MAX_FILE_MB, MAX_ROWS
from floorman.office.member_lists.uploads import Reading, Upload
from floorman.web.forms import Form, Posted
from floorman.web.visit import Visit, Visiting, needs

router = APIRouter(prefix="/office/members/import", dependencies=[needs("manage", "cash")])

_ORDERS: tuple[Order, ...] = ("day-first", "month-first")


@router.get("")
async def choose(visit: Visiting) -> Response:
    return _page(visit, Form())


@router.post("")
async def preview_list(visit: Visiting, request: Request, form: Posted) -> Response:
    imports = visit.site.imports
    with form.attempt(), form.blaming("list"):
        if form["upload"]:
            return await _run(visit, form, imports.kept(visit.me, form["upload"]), save=False)
        async with request.form() as fields:
            file = fields.get("list")
            name, data = "", b""
            if isinstance(file, UploadFile):
                name, data = file.filename or "", await file.read()
        return await _run(visit, form, imports.keep(visit.me, name[:100], data), save=False)
    return _page(visit, form)


@router.post("/confirm")
async def import_list(visit: Visiting, form: Posted) -> Response:
    with form.attempt():
        return await _run(visit, form, visit.site.imports.kept(visit.me, form["upload"]), save=True)
    return _page(visit, form)


async def _run(visit: Visit, form: Form, upload: Upload, *, save: bool) -> Response:
    reading = Reading(
        form.choice("dates", _ORDERS) if form["dates"] else None,
        form.choice("code_page", CODE_PAGES) if form["code_page"] else None,
    )
    summary = await visit.site.imports.run(visit.me, upload, reading, save=save)
    return visit.page(
        "office/members/imported.html",
        form=form,
        upload=upload,
        summary=summary,
        done=save,
        code_pages=CODE_PAGES,
    )


def _page(visit: Visit, form: Form) -> Response:
    return visit.page("office/members/import.html", form=form, most=(MAX_FILE_MB, MAX_ROWS))
