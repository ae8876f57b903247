from collections.abc import Iterator
from pathlib import Path

import pytest
from sqlalchemy import Connection

from floorman.store.database import Database
from tests import on_postgres


@pytest.fixture
def database(tmp_path: Path) -> Iterator[Database]:
    database = Database(
        on_postgres.server.new_database() if on_postgres.server else tmp_path / "room.db"
    )
    yield database
    database.close()


@pytest.fixture
def connection(database: Database) -> Iterator[Connection]:
    with database.write() as connection:
        yield connection
