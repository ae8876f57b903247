"""A room's folder: its database, its key, and the lock that keeps a second server out."""

import secrets
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from floorman.refusal import Refusal, naming
from floorman.store.database import Database, opening
from floorman.store.files import put
from floorman.store.releases import is_file_current
from floorman.store.seal import KEY_BYTES, Seal
from floorman.store.swapping import READY, finish_swap

DATABASE_FILE = "room.db"
KEY_FILE = "room.key"
URL_FILE = "room.url"
"""While a folder has it, the room is in the PostgreSQL database that it names."""
COPY_MARK_FILE = "room.copy"
"""While a folder has it, the room that it names may overwrite the folder."""


class Folder:
    """Held by the one process that runs the room's games. Creates the room if there is none."""

    def __init__(self, path: Path, database_url: str | None = None) -> None:
        self.path = path
        with ExitStack() as opened:
            try:
                path.mkdir(mode=0o700, parents=True, exist_ok=True)
                opened.callback(lock_folder(path).close)
                finish_swap(path)
                is_file_current(path / DATABASE_FILE)
                url = _checked_url(path, database_url)
                self.was_copy = _take_over(path)
                key = room_key(path)
                self.seal = Seal(key)
                self.database = Database(url or path / DATABASE_FILE, path)
                opened.callback(self.database.close)
                if url:
                    _claim(self.database, key)
                    remember_url(path, url)
            except OSError as error:
                raise Refusal("unavailable", f"{path} cannot be used: {error.strerror}.") from error
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()


def holds_room(path: Path) -> bool:
    return (path / DATABASE_FILE).is_file() or (path / URL_FILE).is_file()


def check_holds_room(path: Path) -> None:
    if (path / READY).exists():
        with closing(lock_folder(path)):
            finish_swap(path)
    if not holds_room(path):
        raise Refusal("not_found", f"There is no room in {path}: it has no {DATABASE_FILE}.")


def existing_database(path: Path) -> Database:
    """The database of a room that may be running. It needs neither the lock nor the key."""
    check_holds_room(path)
    if url := remembered_url(path):
        from floorman.store.postgres.key_mark import look_at

        if not (found := look_at(url)).has_tables:
            raise _no_room(found.name, path)
    elif not is_file_current(path / DATABASE_FILE):
        # An older release that is still serving must not have its tables changed under it.
        with naming("The room needs upgrading"), closing(lock_folder(path)):
            return Database(path / DATABASE_FILE, path)
    return Database(url or path / DATABASE_FILE, path)


def remembered_url(path: Path) -> str | None:
    if not (path / URL_FILE).exists():
        return None
    if url := (path / URL_FILE).read_text("utf-8", "replace").strip():
        return url
    raise Refusal("unavailable", f"{path / URL_FILE} is empty. Put the database's URL in it.")


def remember_url(path: Path, url: str) -> None:
    if url != remembered_url(path):
        put(path / URL_FILE, f"{url}\n".encode())


def _checked_url(path: Path, given: str | None) -> str | None:
    """Refuses a database that is not this folder's, before anything in either has changed."""
    remembered = remembered_url(path)
    url = remembered if given is None else given
    if url is None:
        return None
    if remembered is None and holds_room(path):
        raise Refusal(
            "unavailable",
            f"{path} holds a room in SQLite. To take it to PostgreSQL, run: "
            f"floorman move --data {path} --database URL",
        )
    from floorman.store.postgres.key_mark import look_at, mark_of, moving_mark_of

    found = look_at(url)
    if found.mark is None:
        if remembered and not (found.has_tables and url == remembered):
            raise _no_room(found.name, path)
    elif not (path / KEY_FILE).exists():
        raise _other_key(found.name, path)
    elif found.mark == moving_mark_of(room_key(path)):
        raise Refusal("unavailable", f"The move to {found.name} was cut short. Run it again.")
    elif found.mark != mark_of(room_key(path)):
        raise _other_key(found.name, path)
    return url


def _claim(database: Database, key: bytes) -> None:
    from floorman.store.postgres.key_mark import claim

    with opening(database.name), database.write() as connection:
        if not claim(connection, key):
            raise _other_key(database.name, database.folder)


def _no_room(database: str, path: Path) -> Refusal:
    return Refusal(
        "not_found",
        f"{database} does not hold the room of {path}. "
        "Give that room's URL with --database, or a new folder with --data.",
    )


def _other_key(database: str, path: Path) -> Refusal:
    return Refusal(
        "unavailable",
        f"{database} holds a room whose key is not in {path}. To serve that room, copy {KEY_FILE} "
        "from its folder into a new one. For any other room, check the URL.",
    )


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


def room_key(folder: Path) -> bytes:
    """Made if there is none."""
    path = folder / KEY_FILE
    if not path.exists():
        put(path, secrets.token_bytes(KEY_BYTES))
    key = path.read_bytes()
    if len(key) != KEY_BYTES:
        raise Refusal(
            "unavailable",
            f"{path} is damaged. Put back a copy, or remove it to make a new key; hands in play "
            "will then be void, and identity documents unreadable.",
        )
    return key
