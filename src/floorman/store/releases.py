"""Telling a room that a newer release has written to, without writing to it."""

import sqlite3
import zlib
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError
from sqlalchemy import (
    Connection,
    LargeBinary,
    NullPool,
    create_engine,
    inspect,
    literal_column,
    select,
)
from sqlalchemy.exc import DatabaseError, OperationalError

from floorman.refusal import Refusal
from floorman.store import codec
from floorman.store.schema import entries, records

MIGRATIONS = Path(__file__).parent / "migrations"


def known_schemas() -> list[str]:
    return sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def schema_version(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT * FROM alembic_version").scalar()


def is_current(connection: Connection, name: object) -> bool:
    """False if it needs migrating. A newer schema or log is refused."""
    found, known = schema_version(connection), known_schemas()
    if found is not None and (found not in known or _has_newer_events(connection)):
        raise Refusal(
            "unavailable",
            f"{name} was written by a newer Floorman. Upgrade this one; nothing was changed.",
        )
    return found == known[-1]


def has_live_node(connection: Connection) -> bool:
    """In PostgreSQL, at any schema."""
    live = "SELECT 1 FROM nodes WHERE expires_at > extract(epoch FROM clock_timestamp()) * 1000"
    return inspect(connection).has_table("nodes") and bool(connection.exec_driver_sql(live).first())


def is_file_current(path: Path) -> bool:
    """The same of a SQLite file, which stays as it is, byte for byte."""
    if not path.is_file():
        return False
    try:
        if not path.with_name(f"{path.name}-wal").exists():
            return _look(path, "mode=rw")
        # A writer would fold a crashed room's WAL into the database as it closed.
        with suppress(OperationalError):
            return _look(path, "mode=ro&readonly_shm=1")
        return _look(path, "mode=ro")
    except DatabaseError as error:
        raise Refusal("unavailable", f"{path} cannot be opened: {error.orig}.") from error


def _look(path: Path, how: str) -> bool:
    def connect() -> sqlite3.Connection:
        return sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True, timeout=10)

    with create_engine("sqlite://", creator=connect, poolclass=NullPool).connect() as connection:
        return is_current(connection, path)


def _has_newer_events(connection: Connection) -> bool:
    """What was written last is still an entry, or is in the last record."""
    # An entry is an array, and the byte after its header is its format.
    format_byte = literal_column("substr(body, 2, 1)", LargeBinary)
    suspects = select(entries.c.body).where(format_byte > bytes([codec.FORMAT])).limit(1)
    last = select(records.c.body).order_by(records.c.id.desc()).limit(1)
    # Damage is for the audit to name.
    bad_pages = [DatabaseError] if connection.dialect.name == "sqlite" else []
    with suppress(DecodeError, zlib.error, TypeError, *bad_pages):
        bodies = list(connection.scalars(suspects))
        for record in connection.scalars(last).all():
            bodies += codec.unfold(record)[-1:]
        return any(codec.format_of(body) > codec.FORMAT for body in bodies)
    return False
