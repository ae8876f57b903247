"""Changing pages of a database file, all or none, whenever the power or the drive goes.

The new pages are written as a rollback journal (sqlite.org/fileformat2.html). Whichever SQLite
next opens the file "rolls back" to them, so a copy needs no repair before it is used.
"""

import os
import secrets
import sqlite3
import struct
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import IO

from floorman.store.files import sync, sync_folder

_MAGIC = bytes.fromhex("d9d505f920a163d7")
_SECTOR_BYTES = 4096
_BUFFER_BYTES = 2**20


def replace_pages(path: Path, numbers: Sequence[int], images: IO[bytes], page_size: int) -> None:
    """`numbers` starts with page 1, which says how long the file is to be."""
    nonce, length = secrets.randbits(31), 0
    handle = os.open(journal_of(path), os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o600)
    with os.fdopen(handle, "r+b", _BUFFER_BYTES) as journal:
        journal.write(bytes(_SECTOR_BYTES))
        for number in numbers:
            image = images.read(page_size)
            length = length or int.from_bytes(image[28:32])
            checksum = nonce + sum(image[page_size - 200 : 0 : -200])
            journal.write(number.to_bytes(4) + image + checksum.to_bytes(4))
        journal.truncate()
        sync(journal)
        sync_folder(path.parent)
        # Only a journal with a header counts, so this one small write is the commit.
        journal.seek(0)
        journal.write(
            _MAGIC + struct.pack(">5I", len(numbers), nonce, length, _SECTOR_BYTES, page_size)
        )
        sync(journal)
    play_journal(path)


def play_journal(path: Path) -> None:
    """Finish a change that was committed. It must be done before the next is begun."""
    address = f"{path.absolute().as_uri()}?mode=rw"
    with closing(sqlite3.connect(address, uri=True, timeout=1)) as connection:
        # Otherwise SQLite maps a file into memory, and pulling the drive would kill the process.
        connection.execute("PRAGMA locking_mode=EXCLUSIVE")
        connection.execute("PRAGMA fullfsync=ON")
        connection.execute("PRAGMA schema_version").fetchall()


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")
