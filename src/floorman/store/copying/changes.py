"""Which pages of the database have changed, and what they now hold, read from SQLite's WAL.

The formats are those of sqlite.org/fileformat2.html and sqlite.org/walformat.html.
"""

import sqlite3
import struct
import threading
import time
from collections.abc import Iterable
from contextlib import nullcontext
from typing import IO

from floorman.store.database import Database
from floorman.store.wal_reset import HAS_THE_BUG

_WAL_HEADER_BYTES = 32
_FRAME_HEADER_BYTES = 24
_INDEX_HEADER = struct.Struct("=16xI12x8s8x")
"""The number of committed frames, and the salt that changes when the WAL starts again."""
_LOCK_BYTE = 2**30
_LONG_WAL_FRAMES = 1000
_FRAMES_A_READ = 256
_MOST_IMAGES_KEPT = 8192
_MOST_TRIES = 1000


class Changes:
    """Touches only the room's own disk. Call `follow` often, or the WAL grows.

    A read transaction is always open, and the next begins before the last ends. SQLite moves no
    frame past a reader into the database file, so none is overwritten before it has been seen.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._reader, self._spare = (
            sqlite3.connect(database.path, isolation_level=None, check_same_thread=False)
            for _ in range(2)
        )
        for connection in self._reader, self._spare:
            connection.execute("PRAGMA fullfsync=ON")
        self.page_size: int = self._reader.execute("PRAGMA page_size").fetchone()[0]
        self._salt, self._frames_seen = b"", 0
        self._images: dict[int, bytes] = {}
        """The latest of every page in the WAL. Any other is up to date in the database file."""
        self._changed: set[int] = set()
        with database.write():
            _begin_reading(self._reader)
            self._file, self._wal, self._index = (
                database.path.with_name(database.path.name + ending).open("rb", buffering=0)
                for ending in ("", "-wal", "-shm")
            )
            self._scan()

    def close(self) -> None:
        """Closes the database first: closing a file drops every lock that the process has on it."""
        with self._lock:
            self._reader.close()
            self._spare.close()
            self._database.close()
            for file in self._file, self._wal, self._index:
                file.close()

    def follow(self) -> bool:
        """Whether anything has changed since the last `take`."""
        with self._lock:
            seen_before = self._frames_seen
            self._advance()
            if self._frames_seen >= _LONG_WAL_FRAMES:
                self._let_wal_restart(min(seen_before, self._frames_seen))
            return bool(self._changed)

    def take(self, spool: IO[bytes]) -> list[int]:
        """Write out the changed pages as one commit left them. Gives their numbers, in order."""
        with self._lock:
            self._advance()
            last = int.from_bytes(self._page(1)[28:32])
            unused = _LOCK_BYTE // self.page_size + 1
            numbers = sorted(n for n in self._changed | {1} if n <= last and n != unused)
            for number in numbers:
                spool.write(self._page(number))
            self._changed.clear()
            return numbers

    def owe(self, numbers: Iterable[int]) -> None:
        """Have the next `take` give these pages too."""
        with self._lock:
            self._changed.update(numbers)

    def owe_the_wal(self) -> None:
        """From now on, a page that `read_file` gives out of date is one that `take` will give."""
        with self._lock:
            self._changed.update(self._images)

    def read_file(self, offset: int, size: int) -> bytes:
        with self._lock:
            return _read(self._file, offset, size)

    def _page(self, number: int) -> bytes:
        size = self.page_size
        image = self._images.get(number) or _read(self._file, (number - 1) * size, size)
        return image.ljust(size, b"\0")

    def _advance(self) -> None:
        _begin_reading(self._spare)
        try:
            self._scan()
            self._reader, self._spare = self._spare, self._reader
        finally:
            self._spare.rollback()

    def _let_wal_restart(self, least_moved: int) -> None:
        """It needs a moment with no commit, so most of the checkpoint is done before that."""
        with self._database.write() if HAS_THE_BUG else nullcontext():
            _, _, moved = self._spare.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        if moved < least_moved:
            return  # Someone else is reading or checkpointing, and the wait would be for nothing.
        with self._database.write():
            self._advance()
            self._spare.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            self._advance()

    def _scan(self) -> None:
        frames, salt = self._committed()
        if salt != self._salt:
            self._salt, self._frames_seen = salt, 0
            wanted = self._changed if len(self._changed) <= _MOST_IMAGES_KEPT else set()
            self._images = {n: image for n, image in self._images.items() if n in wanted}
        size = _FRAME_HEADER_BYTES + self.page_size
        while count := min(frames - self._frames_seen, _FRAMES_A_READ):
            block = _read(self._wal, _WAL_HEADER_BYTES + self._frames_seen * size, count * size)
            for start in range(0, count * size, size):
                number = int.from_bytes(block[start : start + 4])
                self._images[number] = block[start + _FRAME_HEADER_BYTES : start + size]
                self._changed.add(number)
            self._frames_seen += count

    def _committed(self) -> tuple[int, bytes]:
        """The index keeps its header twice, and the two differ while a commit is writing them."""
        size = _INDEX_HEADER.size
        for _ in range(_MOST_TRIES):
            both = _read(self._index, 0, 2 * size)
            if both[:size] == both[size:]:
                frames, salt = _INDEX_HEADER.unpack_from(both)
                return frames, salt
            time.sleep(0.001)
        raise sqlite3.OperationalError("the WAL's index is unreadable")


def _begin_reading(connection: sqlite3.Connection) -> None:
    connection.rollback()
    connection.execute("BEGIN")
    connection.execute("PRAGMA schema_version").fetchall()


def _read(file: IO[bytes], offset: int, size: int) -> bytes:
    file.seek(offset)
    return file.read(size)
