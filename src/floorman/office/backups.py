"""Backups on a schedule. Each is `floorman backup` at low priority, so no table waits for it."""

import asyncio
import logging
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from floorman.office.chores import run_chore
from floorman.office.office import Office
from floorman.office.settings import BackupTry, RoomSettings
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store.backups.making import WORK_PREFIX

log = logging.getLogger(__name__)

HOUR_MS = 3_600_000
RETRY_MS = HOUR_MS // 4
LOOK_EVERY_SECONDS = 1
MOST_KEPT = 500

_AFTER_A_FAULT_SECONDS = 60
_NAME = "floorman-%Y%m%d-%H%M%S.zip"
_OWN_NAME = re.compile(r"floorman-[0-9]{8}-[0-9]{6}\.zip")
_ABANDONED_MS = 24 * HOUR_MS


class Kept(NamedTuple):
    path: Path
    at: int
    size: int


def kept_in(folder: Path) -> list[Kept]:
    """The newest first. Files with other names are never listed, sent or removed."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            if _OWN_NAME.fullmatch(path.name) and path.is_file() and not path.is_symlink():
                with suppress(OSError, ValueError):
                    at = datetime.strptime(path.name, _NAME).replace(tzinfo=UTC)
                    found.append(Kept(path, int(at.timestamp()) * 1000, path.stat().st_size))
    return sorted(found, reverse=True)


def use_folder(office: Office, folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise Refusal("unavailable", f"{folder} cannot hold backups: {error.strerror}.") from error
    office.backups_folder = folder.absolute()


def last_due(settings: RoomSettings, now: int) -> int:
    """When a backup last fell due by the room's clock, or 0 if there is no schedule."""
    plan = settings.backups
    if not plan.every_hours:
        return 0
    local = datetime.fromtimestamp(now / 1000, ZoneInfo(settings.time_zone))
    hours_ago = timedelta(hours=(local.hour - plan.hour) % plan.every_hours)
    due = local.replace(minute=0, second=0, microsecond=0) - hours_ago
    return min(now, int(due.timestamp()) * 1000)


def is_asked_for(settings: RoomSettings) -> bool:
    return settings.backup_asked_at > settings.last_backup.at


def is_due(settings: RoomSettings, now: int) -> bool:
    last = settings.last_backup
    may_try = not last.failure or now >= last.at + RETRY_MS
    return is_asked_for(settings) or (may_try and last_due(settings, now) > last.good_at)


def warning(settings: RoomSettings, now: int) -> str:
    last = settings.last_backup
    if last.failure:
        return f"The last backup failed. {last.failure}"
    overdue = last_due(settings, now - HOUR_MS) > max(last.good_at, settings.backups.since)
    return "A scheduled backup is more than an hour late." if overdue else ""


async def keep_backups(office: Office) -> None:
    """Runs until it is cancelled."""
    while True:
        await asyncio.sleep(LOOK_EVERY_SECONDS)
        try:
            if is_due(office.settings, now_ms()):
                await _back_up(office, office.settings)
        except Exception:
            log.exception("The schedule of backups could not be kept, and will be tried again")
            await asyncio.sleep(_AFTER_A_FAULT_SECONDS)


async def _back_up(office: Office, settings: RoomSettings) -> None:
    folder, now = office.backups_folder, now_ms()
    out = folder / datetime.fromtimestamp(now / 1000, UTC).strftime(_NAME)
    try:
        await asyncio.to_thread(_clear_abandoned_work, folder, now)
        # Any other that is missing may be on a drive that is not mounted.
        if folder.parent == office.database.folder.absolute():
            folder.mkdir(mode=0o700, exist_ok=True)
        _, failure = await run_chore("backup", f"--data={office.database.folder}", f"--out={out}")
        if not failure:
            await asyncio.to_thread(_thin_out, out, settings.backups.keep)
    except OSError as error:
        failure = f"{error.filename or folder}: {error.strerror}."
    if failure:
        log.error("The backup failed. %s", failure)
    good_at = settings.last_backup.good_at if failure else now
    await office.change_settings(last_backup=BackupTry(now, failure, good_at))


def _thin_out(newest: Path, keep: int) -> None:
    """The one just made stays, even if a wrong clock has named others later."""
    for old in [each for each in kept_in(newest.parent) if each.path != newest][keep - 1 :]:
        old.path.unlink(missing_ok=True)


def _clear_abandoned_work(folder: Path, now: int) -> None:
    for work in folder.glob(f"{WORK_PREFIX}*"):
        if work.stat().st_mtime * 1000 < now - _ABANDONED_MS:
            shutil.rmtree(work, ignore_errors=True)
