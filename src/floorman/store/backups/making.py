"""Making a backup of a room that may be running."""

import hashlib
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from floorman.refusal import Refusal
from floorman.store.backups import archive, keys
from floorman.store.backups.archive import Manifest, Progress
from floorman.store.backups.disk import disk_full, writing_in
from floorman.store.database import Database
from floorman.store.files import private_file, sync_folder
from floorman.store.folder import (
    DATABASE_FILE,
    KEY_FILE,
    check_holds_room,
    existing_database,
    remembered_url,
)
from floorman.store.moving import copy_room
from floorman.store.releases import is_file_current

WORK_PREFIX = ".floorman-backup-"
SPARE_BYTES = 2**25
"""Left free, so that a backup never takes the last of the disk from the tables."""

_OF_RUNNING_NODES = ("leases", "nodes")
_STEPS_BETWEEN_REPORTS = 20_000


def make_backup(room: Path, out: Path, passphrase: str | None, progress: Progress) -> Manifest:
    """With a passphrase the key goes inside. `out` is whole or as it was, whatever happens."""
    check_holds_room(room)
    is_file_current(room / DATABASE_FILE)
    _check_place(out)
    key, locked = keys.read_key(room / KEY_FILE), None
    if passphrase is not None:
        if key is None:
            raise Refusal("not_found", f"{room / KEY_FILE} is missing or damaged.")
        locked = keys.lock(key, passphrase)
    if remembered_url(room):
        with closing(existing_database(room)) as database:
            return write_backup(database, out, key, locked, progress)
    return write_backup(room / DATABASE_FILE, out, key, locked, progress)


def write_backup(
    source: Path | Database,
    out: Path,
    key: bytes | None,
    locked: keys.LockedKey | None,
    progress: Progress,
) -> Manifest:
    with writing_in(out.parent), TemporaryDirectory(prefix=WORK_PREFIX, dir=out.parent) as work:
        copy, draft = Path(work, archive.DATABASE), Path(work, "draft")
        taken_at = time.time_ns() // 1_000_000
        if isinstance(source, Path):
            _snapshot(source, copy, progress)
        else:
            with closing(Database(copy)) as target:
                copy_room(source, target, lambda *rows: progress("Copying", *rows))
        _forget_nodes(copy)
        with copy.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        check = keys.check_of(key) if key else ""
        manifest = Manifest(archive.FORMAT, taken_at, copy.stat().st_size, digest, check, locked)
        with private_file(draft, "xb") as packed:
            archive.write(packed, manifest, copy, progress)
        for _ in archive.read_database(draft, manifest, progress):
            pass
        draft.replace(out)
        sync_folder(out.parent)
    return manifest


def _check_place(out: Path) -> None:
    if out.is_dir():
        raise Refusal("malformed", f"{out} is a folder, and --out takes a file.")
    if not out.parent.is_dir():
        raise Refusal("not_found", f"There is no folder {out.parent}.")
    if out.exists() and not (out.is_file() and _may_be_replaced(out)):
        raise Refusal("illegal", f"{out} exists, and is not a backup. Choose another name.")


def _may_be_replaced(file: Path) -> bool:
    is_a_rooms = file.name.startswith(("room.db", "room.lock"))
    return archive.begins_as_backup(file) or not (file.stat().st_size or is_a_rooms)


def _snapshot(database: Path, copy: Path, progress: Progress) -> None:
    """One read transaction, in the format that the room has. It leaves out what was deleted."""
    try:
        with closing(sqlite3.connect(database, timeout=10, isolation_level=None)) as source:
            [[size]] = source.execute(
                "SELECT (page_count - freelist_count) * page_size"
                " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            )
            if shutil.disk_usage(copy.parent).free < 2 * size + SPARE_BYTES:
                raise disk_full(copy.parent.parent)
            copy.touch(0o600)
            source.set_progress_handler(
                lambda: progress("Copying", copy.stat().st_size, size), _STEPS_BETWEEN_REPORTS
            )
            source.execute("PRAGMA synchronous=OFF")
            source.execute("VACUUM INTO ?", [str(copy.absolute())])
    except sqlite3.OperationalError as error:
        # That is all that SQLite passes on of a signal in the progress handler.
        if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
            raise KeyboardInterrupt from None
        raise
    except sqlite3.DatabaseError as error:
        raise Refusal("unavailable", f"{database} is damaged: {error}.") from error


def _forget_nodes(copy: Path) -> None:
    with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
        for pragma in "synchronous=OFF", "journal_mode=DELETE", "secure_delete=ON":
            connection.execute(f"PRAGMA {pragma}")
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        for table in filter(tables.__contains__, _OF_RUNNING_NODES):
            connection.execute(f"DELETE FROM {table}")
