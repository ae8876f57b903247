"""The refusal that says why a large file could not be written."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import OperationalError

from floorman.refusal import Outage, Refusal


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise disk_full(folder) from error
        raise _unwritable(error.filename or folder, error.strerror) from error
    except (sqlite3.OperationalError, OperationalError) as error:
        raise _refused_by_sqlite(folder, getattr(error, "orig", error)) from error
    except Outage as outage:
        if isinstance(outage.__cause__, sqlite3.Error):
            raise _refused_by_sqlite(folder, outage.__cause__) from outage
        raise


def _refused_by_sqlite(folder: Path, cause: object) -> Refusal:
    is_full = getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return disk_full(folder) if is_full else _unwritable(folder, cause)


def disk_full(folder: Path) -> Refusal:
    return Refusal("unavailable", f"The disk that holds {folder} is too full. Nothing was changed.")


def _unwritable(place: object, cause: object) -> Refusal:
    return Refusal("unavailable", f"The work in {place} failed: {cause}.")
