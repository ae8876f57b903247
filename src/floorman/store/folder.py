"""A room's folder: its database, its key, and the lock that keeps a second server out."""

import os
import secrets
import sqlite3
from pathlib import Path

from floorman.refusal import Refusal
from floorman.store.database import Database
from floorman.store.seal import KEY_BYTES, Seal

DATABASE_FILE = "room.db"
KEY_FILE = "room.key"
COPY_MARK_FILE = "room.copy"
"""While a folder has it, the room that it names may overwrite the folder."""


class Folder:
    """Held by the one process that runs the room's games. Creates the room if there is none."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = lock_folder(path)
            self.was_copy = _take_over(path)
            self.seal = Seal(_key(path / KEY_FILE))
        except OSError as error:
            raise Refusal("unavailable", f"{path} cannot be used: {error.strerror}.") from error
        self.database = Database(path / DATABASE_FILE)

    def close(self) -> None:
        self.database.close()
        self._lock.close()


def existing_database(path: Path) -> Database:
    """The database of a room that may be running. It needs neither the lock nor the key."""
    if not (path / DATABASE_FILE).is_file():
        raise Refusal("not_found", f"There is no room in {path}: it has no {DATABASE_FILE}.")
    return Database(path / DATABASE_FILE)


def _take_over(path: Path) -> bool:
    if not (path / COPY_MARK_FILE).exists():
        return False
    if not (path / DATABASE_FILE).exists():
        raise Refusal("unavailable", f"The first copy into {path} was never finished.")
    (path / COPY_MARK_FILE).unlink()
    return True


def lock_folder(path: Path) -> sqlite3.Connection:
    # SQLite's file lock works on every system, and goes when its process does.
    try:
        lock = sqlite3.connect(path / "room.lock", timeout=1, check_same_thread=False)
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Refusal("unavailable", f"Another Floorman is running in {path}.") from error
        raise Refusal("unavailable", f"{path} cannot be used: {error}.") from error
    return lock


def _key(path: Path) -> bytes:
    if not path.exists():
        draft = path.with_suffix(".new")
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(secrets.token_bytes(KEY_BYTES))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    key = path.read_bytes()
    if len(key) != KEY_BYTES:
        raise Refusal(
            "unavailable",
            f"{path} is damaged. Put back a copy, or remove it to make a new key; hands in play "
            "will then be void, and identity documents unreadable.",
        )
    return key
