"""The second folder: whose it is, and bringing it up to date."""

import secrets
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import SpooledTemporaryFile

from floorman.refusal import Refusal
from floorman.store.copying import journal
from floorman.store.copying.changes import Changes
from floorman.store.files import private_file, put, sync_folder
from floorman.store.folder import COPY_MARK_FILE, DATABASE_FILE, KEY_FILE, lock_folder

_NAME_FILE = "room.id"
"""It is not copied, so a room that has taken over is another room from then on."""
_STAMP_FILE = "room.stamp"
_BLOCK_BYTES = 2**20
_SPOOL_IN_MEMORY_BYTES = 2**25


class Copy:
    """Nothing in the folder stays open between updates, so that the drive can be ejected."""

    def __init__(self, room: Path, path: Path, *, may_begin: bool) -> None:
        self.path = path
        self._room = room
        self._may_begin = may_begin
        """Only once: an empty folder later on may be the place where the drive was mounted."""
        if not (room / _NAME_FILE).exists():
            put(room / _NAME_FILE, secrets.token_hex(16).encode())
        self._name = (room / _NAME_FILE).read_bytes()
        self._stamps: set[bytes] = set()
        """A copy with one of these lacks only the pages that have changed since."""

    def check(self) -> None:
        """Refuse a folder in which something would be overwritten."""
        if self.path.resolve() == self._room.resolve():
            raise _refused(f"{self.path} is the room's own folder.")
        if self.path.is_file():
            raise _refused(f"{self.path} is a file, not a folder.")
        if mark := _contents(self.path / COPY_MARK_FILE):
            if mark != self._name:
                raise _refused(f"{self.path} holds the copy of another room.")
        elif (self.path / DATABASE_FILE).exists() or (self.path / KEY_FILE).exists():
            raise _refused(
                f"{self.path} holds another room, or a copy that has since been run as a room."
            )

    def update(self, changes: Changes) -> None:
        """Afterwards the folder holds every commit made before the call."""
        self._claim()
        if not changes.follow() and self._is_known():
            return
        with closing(lock_folder(self.path)):
            self.check()
            database = self.path / DATABASE_FILE
            if not database.exists():
                self._make(database, changes)
            else:
                journal.play_journal(database)
                if not self._is_known():
                    self._copy_key()
                    changes.owe(list(_differences(database, changes)))
                self._send(database, changes)

    def _claim(self) -> None:
        self.check()
        if not (self.path / COPY_MARK_FILE).exists():
            if not self._may_begin or not self.path.parent.is_dir():
                raise Refusal("unavailable", f"The copy in {self.path} is missing.")
            self.path.mkdir(mode=0o700, exist_ok=True)
            put(self.path / COPY_MARK_FILE, self._name)
        self._may_begin = False

    def _is_known(self) -> bool:
        whole = (self.path / DATABASE_FILE).exists() and (self.path / KEY_FILE).exists()
        return whole and _contents(self.path / _STAMP_FILE) in self._stamps

    def _copy_key(self) -> None:
        key = (self._room / KEY_FILE).read_bytes()
        if _contents(self.path / KEY_FILE) != key:
            put(self.path / KEY_FILE, key)

    def _make(self, database: Path, changes: Changes) -> None:
        """The file changes while it is being read, and what changed is then sent after it."""
        draft = database.with_name(f"{database.name}.new")
        for left_over in journal.journal_of(draft), journal.journal_of(database):
            left_over.unlink(missing_ok=True)
        self._copy_key()
        with private_file(draft) as file:
            for block in _blocks(changes):
                file.write(block)
        self._send(draft, changes)
        draft.replace(database)
        journal.journal_of(draft).unlink(missing_ok=True)
        sync_folder(self.path)

    def _send(self, database: Path, changes: Changes) -> None:
        # By way of a spool, so that a slow drive never keeps the WAL from being followed.
        with SpooledTemporaryFile(_SPOOL_IN_MEMORY_BYTES, dir=str(self._room)) as spool:
            numbers = changes.take(spool)
            try:
                spool.seek(0)
                journal.replace_pages(database, numbers, spool, changes.page_size)
                stamp = secrets.token_hex(16).encode()
                self._stamps.add(stamp)
                with private_file(self.path / _STAMP_FILE) as file:
                    file.write(stamp)
            except BaseException:
                changes.owe(numbers)
                raise
            self._stamps = {stamp}


def _blocks(changes: Changes) -> Iterator[bytes]:
    changes.owe_the_wal()
    offset = 0
    while block := changes.read_file(offset, _BLOCK_BYTES):
        yield block
        offset += len(block)


def _differences(database: Path, changes: Changes) -> Iterator[int]:
    size, offset = changes.page_size, 0
    with database.open("rb") as file:
        for ours in _blocks(changes):
            theirs = file.read(len(ours))
            if ours != theirs:
                for at in range(0, len(ours), size):
                    if ours[at : at + size] != theirs[at : at + size]:
                        yield (offset + at) // size + 1
            offset += len(ours)


def _contents(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return b""


def _refused(reason: str) -> Refusal:
    return Refusal("illegal", f"{reason} Copy to an empty folder.")
