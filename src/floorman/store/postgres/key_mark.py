"""The fingerprint of a room's key, by which a folder and a database know that they belong together.

Its table is outside the schema, so that it can be read before any migration and is never copied.
"""

import hashlib
from contextlib import closing
from typing import NamedTuple

from sqlalchemy import Connection, inspect, text

from floorman.store.database import opening
from floorman.store.postgres.server import Postgres
from floorman.store.releases import schema_version


class Found(NamedTuple):
    name: str
    has_tables: bool
    mark: bytes | None


def mark_of(key: bytes) -> bytes:
    return hashlib.sha256(b"floorman key mark" + key).digest()


def moving_mark_of(key: bytes) -> bytes:
    return hashlib.sha256(b"floorman moving mark" + key).digest()


def look_at(url: str) -> Found:
    """It changes nothing."""
    with closing(Postgres(url)) as server, opening(server.name), server.read() as connection:
        return Found(server.name, schema_version(connection) is not None, stored(connection))


def claim(connection: Connection, key: bytes) -> bool:
    """Marks a database that has no mark. Gives whether the mark is this key's."""
    if stored(connection) is None:
        put(connection, mark_of(key))
    return stored(connection) == mark_of(key)


def put(connection: Connection, mark: bytes) -> None:
    connection.execute(text("CREATE TABLE IF NOT EXISTS key_mark (mark BYTEA PRIMARY KEY)"))
    connection.execute(text("DELETE FROM key_mark"))
    connection.execute(text("INSERT INTO key_mark VALUES (:mark)"), {"mark": mark})


def stored(connection: Connection) -> bytes | None:
    if not inspect(connection).has_table("key_mark"):
        return None
    mark: bytes | None = connection.scalar(text("SELECT mark FROM key_mark"))
    return mark
