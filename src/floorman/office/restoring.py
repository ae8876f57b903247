"""Putting a backup back. All is made ready beside the room, and takes its place in one step."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from secrets import token_bytes
from typing import NamedTuple

from sqlalchemy.exc import DatabaseError

from floorman.office import rollback
from floorman.office.settings import Restoration
from floorman.refusal import Outage, Refusal
from floorman.runtime.live import now_ms
from floorman.store import swapping
from floorman.store.audit import Report, audit
from floorman.store.backups import archive, keys
from floorman.store.backups.archive import Manifest, Progress
from floorman.store.backups.disk import disk_full, writing_in
from floorman.store.backups.making import write_backup
from floorman.store.database import Database
from floorman.store.files import private_file
from floorman.store.folder import (
    DATABASE_FILE,
    KEY_FILE,
    holds_room,
    lock_folder,
    remember_url,
    remembered_url,
)
from floorman.store.seal import KEY_BYTES

OLD_ROOM_FILE = "old-room.zip"
"""A room in PostgreSQL is kept aside as a backup."""
_STAGE = "room.restoring"


class Restored(NamedTuple):
    restoration: Restoration
    audit: Report
    changes: rollback.Changes
    aside: Path | None
    """Where what the folder held has gone."""


def key_for(
    manifest: Manifest, folder: Path, given: Path | None, passphrase: Callable[[], str]
) -> bytes | None:
    """The one that is given, or else the folder's own if it fits, or else the backup's."""
    if given:
        key = keys.read_key(given)
        if key is None:
            raise Refusal("malformed", f"{given} is missing, or is not a room's key.")
        if manifest.key_check not in ("", keys.check_of(key)):
            raise Refusal("malformed", f"{given} is not the key of the room in this backup.")
        return key
    own = keys.read_key(folder / KEY_FILE)
    if own and manifest.key_check == keys.check_of(own):
        return own
    return keys.unlock(manifest.key, passphrase()) if manifest.key else None


def restore(
    file: Path,
    manifest: Manifest,
    folder: Path,
    key: bytes | None,
    *,
    database_url: str | None,
    replace: bool,
    progress: Progress,
) -> Restored:
    with writing_in(folder), _locked(folder), ExitStack() as held:
        swapping.finish_swap(folder)
        if holds_room(folder) and not replace:
            raise _holds_a_room(folder)
        url, target, is_taken = database_url or remembered_url(folder), None, False
        if url:
            from floorman.store.backups import into_postgres

            target = held.enter_context(closing(into_postgres.connect(url)))
            if (is_taken := into_postgres.has_room(target)) and not replace:
                raise _holds_a_room(target.name)
        stage, aside = folder / _STAGE, swapping.new_aside(folder)
        shutil.rmtree(stage, ignore_errors=True)
        stage.mkdir(mode=0o700)
        held.callback(shutil.rmtree, stage, ignore_errors=True)
        if shutil.disk_usage(stage).free < manifest.size:
            raise disk_full(folder)
        with private_file(stage / DATABASE_FILE, "xb") as unpacked:
            unpacked.writelines(archive.read_database(file, manifest, progress))
        restoration = Restoration(manifest.taken_at, now_ms(), with_key=key is not None)
        key = key or token_bytes(KEY_BYTES)
        with private_file(stage / KEY_FILE, "xb") as key_file:
            key_file.write(key)
        with _opened(stage / DATABASE_FILE, file) as database:
            changes = _settle(database, restoration, file)
            progress("Auditing", 0, 0)
            report = audit(database)
            if target:
                if is_taken:
                    aside.mkdir(mode=0o700)
                    write_backup(target, aside / OLD_ROOM_FILE, None, None, progress)
                into_postgres.load(database, target, key, progress, replace=is_taken)
        if url:
            (stage / DATABASE_FILE).unlink()
            remember_url(stage, url)
        swapping.commit_swap(folder, stage, aside)
        swapping.finish_swap(folder)
    return Restored(restoration, report, changes, aside if aside.exists() else None)


def _settle(database: Database, restoration: Restoration, backup: Path) -> rollback.Changes:
    try:
        return rollback.settle(database, restoration)
    except (Refusal, DatabaseError, Outage):
        raise
    except Exception as error:
        if faults := audit(database).faults:
            reason = f"The room in {backup} cannot start. Try an earlier backup. {faults[0]}"
            raise Refusal("malformed", reason) from error
        raise


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(lock_folder(folder)):
        yield


@contextmanager
def _opened(path: Path, backup: Path) -> Iterator[Database]:
    """It is brought up to this release's schema. Refusals name the backup, not the draft."""
    try:
        with closing(Database(path)) as database:
            yield database
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.reason.replace(str(path), str(backup))) from None
    except DatabaseError as error:
        if type(error) is not DatabaseError:
            raise
        raise Refusal("malformed", f"The room in {backup} is damaged: {error.orig}.") from error


def _holds_a_room(place: object) -> Refusal:
    return Refusal(
        "illegal", f"{place} holds a room already. With --replace it is kept aside, and replaced."
    )
