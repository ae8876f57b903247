"""The owner's page of backups. Where they go is for `serve` to say, and never for a form."""

import asyncio
import shlex

from fastapi import APIRouter
from msgspec.structs import asdict, replace
from starlette.responses import FileResponse, Response

from floorman.office import backups
from floorman.office.settings import BackupPlan
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.web.forms import Form, Posted
from floorman.web.visit import Visit, Visiting, needs, redirect

PAGE = "/office/backups"
SCHEDULES = {"0": "Never", "24": "Every day", "6": "Every 6 hours", "1": "Every hour"}

router = APIRouter(prefix=PAGE, dependencies=[needs("own")])


@router.get("")
async def backups_page(visit: Visiting) -> Response:
    return await _page(visit, Form(asdict(visit.office.settings.backups)))


@router.post("")
async def schedule_backups(visit: Visiting, form: Posted) -> Response:
    with form.attempt():
        every_hours = int(form.choice("every_hours", SCHEDULES))
        hour, keep = form.whole("hour", 0, 23), form.whole("keep", 1, backups.MOST_KEPT)
        await visit.office.change_settings(backups=BackupPlan(every_hours, hour, keep, now_ms()))
        return redirect(PAGE)
    return await _page(visit, form)


@router.post("/now")
async def back_up_now(visit: Visiting) -> Response:
    await visit.office.change_settings(backup_asked_at=now_ms())
    return redirect(PAGE)


@router.post("/download")
async def download_backup(visit: Visiting, form: Posted) -> Response:
    """A POST, so that the staff log has it."""
    for kept in await asyncio.to_thread(backups.kept_in, visit.office.backups_folder):
        if kept.path.name == form["name"]:
            return FileResponse(kept.path, filename=kept.path.name)
    raise Refusal("not_found", "There is no such backup.")


@router.post("/checked")
async def dismiss_restore_notice(visit: Visiting) -> Response:
    if restored := visit.office.settings.restored:
        await visit.office.change_settings(restored=replace(restored, checked=True))
    return redirect(PAGE)


async def _page(visit: Visit, form: Form) -> Response:
    office = visit.office
    return visit.page(
        "office/backups.html",
        form=form,
        schedules=SCHEDULES.items(),
        hours=[(hour, f"{hour:02}:00") for hour in range(24)],
        data=shlex.quote(str(office.database.folder.absolute())),
        folder=office.backups_folder,
        kept=await asyncio.to_thread(backups.kept_in, office.backups_folder),
        under_way=backups.is_due(office.settings, now_ms()),
        warning=backups.warning(office.settings, now_ms()),
    )
