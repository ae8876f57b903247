"""Taking a stopped room from SQLite to PostgreSQL.

The copy bears a mark that no server accepts until it has passed the audit and the folder names it.
A move that was cut short is run again.
"""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from floorman.refusal import Refusal
from floorman.store import folder as folders
from floorman.store.audit import Report, audit
from floorman.store.database import Database
from floorman.store.moving import copy_room, empty, is_empty
from floorman.store.postgres import key_mark
from floorman.store.releases import is_file_current

OLD_FILE = "room.before-move.db"


class Moved(NamedTuple):
    database: str
    report: Report | None
    """None if only the last step of an earlier move was left. Its faults were in SQLite too."""


def move_room(path: Path, url: str, progress: Callable[[int, int], None]) -> Moved:
    is_file_current(path / folders.DATABASE_FILE)
    folders.check_holds_room(path)
    with closing(folders.lock_folder(path)):
        if not (path / folders.KEY_FILE).exists() or (path / folders.COPY_MARK_FILE).exists():
            raise Refusal("unavailable", f"Serve {path} once, and stop it, before you move it.")
        key, found = folders.room_key(path), key_mark.look_at(url)
        unfinished = found.mark == key_mark.moving_mark_of(key)
        named = folders.remembered_url(path) is not None
        if named and not unfinished:
            raise Refusal("unavailable", f"The room in {path} is in PostgreSQL already.")
        if found.mark and not unfinished:
            raise Refusal("unavailable", f"{found.name} holds a room already.")
        if not named and (path / OLD_FILE).exists():
            raise Refusal("unavailable", f"Take {path / OLD_FILE} out of the way first.")
        with closing(Database(url)) as target:
            report = None if named else _copy(path, target, key, progress)
            folders.remember_url(path, url)
            for ending in "-wal", "-shm", "":
                if (file := path / (folders.DATABASE_FILE + ending)).exists():
                    file.rename(path / (OLD_FILE + ending))
            with target.write() as connection:
                key_mark.put(connection, key_mark.mark_of(key))
    return Moved(found.name, report)


def _copy(path: Path, target: Database, key: bytes, progress: Callable[[int, int], None]) -> Report:
    mark = key_mark.moving_mark_of(key)
    with target.write(patient=True) as connection:
        if key_mark.stored(connection) == mark:
            # The room may have been played in since.
            empty(connection)
        elif key_mark.stored(connection) or not is_empty(connection):
            raise Refusal("unavailable", f"{target.name} holds a room already.")
        key_mark.put(connection, mark)
    # The write keeps out commands that need no lock on the folder, such as an import of members.
    with closing(Database(path / folders.DATABASE_FILE)) as source, source.write():
        copy_room(source, target, progress)
        report = audit(target)
        if not report.ok and sorted(report.faults) != sorted(audit(source).faults):
            raise Refusal(
                "unavailable",
                f"The copy failed the audit, so the room stays in SQLite. {report.faults[0]}",
            )
    return report
