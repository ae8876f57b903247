"""With FLOORMAN_TEST_DATABASE=postgres, each `CardRoom` and `Server` runs on PostgreSQL.

A test that is about SQLite's own files is marked `sqlite_only`, and stays there.
"""

import os
from contextlib import closing
from pathlib import Path

from floorman.store.database import Database
from floorman.store.folder import (
    DATABASE_FILE,
    existing_database,
    holds_room,
    remember_url,
    remembered_url,
)
from floorman.store.moving import all_tables, copy_room
from tests.services import Postgres

WANTED = os.environ.get("FLOORMAN_TEST_DATABASE") == "postgres"

server: Postgres | None = None
"""Where rooms go, while they are to go anywhere."""
folders: dict[str, Path] = {}
"""By the URL of each database that was made."""


def put(path: Path, postgres: Postgres) -> Path:
    """Gives the folder a database of its own, with whatever room it has."""
    url = postgres.new_database()
    if holds_room(path):
        with closing(existing_database(path)) as source, closing(Database(url)) as target:
            copy_room(source, target)
        for file in path.glob(f"{DATABASE_FILE}*"):
            file.unlink()
    path.mkdir(parents=True, exist_ok=True)
    remember_url(path, url)
    folders[url] = path
    return path


def put_if_wanted(path: Path) -> None:
    url = remembered_url(path)
    # A copy of a folder would share the first one's database.
    if server and (url is None or folders.get(url, path) != path):
        put(path, server)


def every_value(path: Path) -> bytes:
    with closing(existing_database(path)) as database, database.read() as connection:
        rows = [row for table in all_tables() for row in connection.execute(table.select())]
    values = (value for row in rows for value in row)
    return b" ".join(each if isinstance(each, bytes) else str(each).encode() for each in values)
