"""Writing a large file that is whole, private and on the disk, or a refusal that says why not."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from sqlalchemy.exc import OperationalError

from floorman.refusal import Refusal
from floorman.store.copying.journal import sync


@contextmanager
def new_file(path: Path) -> Iterator[IO[bytes]]:
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        yield file
        sync(file)


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise disk_full(folder) from error
        raise _unwritable(error.filename or folder, error.strerror) from error
    except (sqlite3.OperationalError, OperationalError) as error:
        cause = getattr(error, "orig", error)
        if getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
            raise disk_full(folder) from error
        raise _unwritable(folder, cause) from error


def disk_full(folder: Path) -> Refusal:
    return Refusal("unavailable", f"The disk that holds {folder} is too full. Nothing was changed.")


def _unwritable(place: object, cause: object) -> Refusal:
    return Refusal("unavailable", f"The work in {place} failed: {cause}.")
