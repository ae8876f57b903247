"""What SQLite is asked to do about its disk, and how its troubles are told."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from floorman.refusal import Outage
from floorman.store import wal_reset
from floorman.store.database import Database

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def database(tmp_path, empty_room):
    with closing(Database(shutil.copytree(empty_room, tmp_path / "room") / "room.db")) as database:
        yield database


def run(database, *statements):
    with database.write() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement).close()


def test_a_commit_asks_for_the_drives_cache_to_be_emptied(database):
    with database.write() as connection:
        asked = [connection.exec_driver_sql(f"PRAGMA {p}") for p in ("synchronous", "fullfsync")]
        assert [each.scalar() for each in asked] == [2, 1]


def test_the_wal_shrinks_again(database):
    wal = database.path.with_name("room.db-wal")
    run(database, "CREATE TABLE filler AS SELECT zeroblob(70000000)")
    grown = wal.stat().st_size
    run(database, "CREATE TABLE small (a)")
    assert wal.stat().st_size <= 2**26 < grown


def test_a_full_disk_or_a_writer_that_never_ends_is_an_outage(database):
    with pytest.raises(Outage, match="disk is full"):
        run(database, "PRAGMA max_page_count=1", "CREATE TABLE filler AS SELECT zeroblob(999999)")
    run(database, "PRAGMA busy_timeout=0")
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Outage, match="locked"):
            run(database)
    run(database)


def test_in_an_older_sqlite_no_write_begins_until_the_last_has_checkpointed(database, monkeypatch):
    monkeypatch.setattr(wal_reset, "HAS_THE_BUG", True)
    monkeypatch.setattr(wal_reset, "PATIENCE_SECONDS", 0)
    with wal_reset.sole_writer(database.path), pytest.raises(Outage, match="locked"):
        run(database)
    run(database)
