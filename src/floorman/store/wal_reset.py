"""Keeping clear of the WAL-reset bug, in every SQLite before 3.51.3 (sqlite.org/wal.html).

A checkpoint that begins while another connection's commit restarts the WAL can later lose a commit.
SQLite checkpoints after a commit has let go of its lock, so writers hold one of ours until then.
"""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from floorman.refusal import Outage

HAS_THE_BUG = sqlite3.sqlite_version_info < (3, 51, 3)
PATIENCE_SECONDS = 10


@contextmanager
def sole_writer(database: Path) -> Iterator[None]:
    """Among processes. The lock is on the folder, because SQLite's own are on the file."""
    if sys.platform == "win32" or not HAS_THE_BUG:
        yield
        return
    import fcntl

    folder, until = os.open(database.parent, os.O_RDONLY), time.monotonic() + PATIENCE_SECONDS
    try:
        while True:
            try:
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if time.monotonic() > until:
                    raise Outage(f"{database} cannot be written: it is locked.") from None
                time.sleep(0.001)
                continue
            except OSError:
                pass  # Some file systems cannot lock a folder.
            break
        yield
    finally:
        os.close(folder)
