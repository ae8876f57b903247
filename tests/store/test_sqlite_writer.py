"""The one connection that SQLite's writes share."""

import sqlite3
from contextlib import closing, suppress

import pytest
from sqlalchemy.exc import IntegrityError

from floorman.refusal import Outage
from floorman.store.sqlite import Sqlite


@pytest.fixture
def path(tmp_path):
    return tmp_path / "room.db"


@pytest.fixture
def sqlite(path):
    with closing(Sqlite(path)) as opened:
        with opened.write() as connection:
            connection.exec_driver_sql(
                "CREATE TABLE t (id INTEGER PRIMARY KEY, body, "
                "parent REFERENCES t DEFERRABLE INITIALLY DEFERRED)"
            )
        yield opened


def write(sqlite, *statements, then=lambda: None):
    with sqlite.write() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)
        then()


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("row", "then", "fault"),
    [
        ("(1, '', 99)", lambda: None, IntegrityError),
        ("(1, '', NULL), (1, '', NULL)", lambda: None, IntegrityError),
        ("(1, '', NULL)", interrupt, KeyboardInterrupt),
    ],
    ids=["at its commit", "in a statement", "by an interruption"],
)
def test_a_write_that_fails_leaves_no_row_and_no_lock(sqlite, path, row, then, fault):
    with pytest.raises(fault):
        write(sqlite, "INSERT INTO t (id) VALUES (5)", f"INSERT INTO t VALUES {row}", then=then)
    with closing(sqlite3.connect(path, timeout=0)) as other:
        with other:
            other.execute("INSERT INTO t (id) VALUES (2)")
        write(sqlite, "INSERT INTO t (id) SELECT max(id) + 1 FROM t")
        assert other.execute("SELECT id FROM t").fetchall() == [(2,), (3,)]


def test_a_half_read_result_that_is_kept_fails_one_write_at_most(sqlite, path):
    with sqlite.write() as connection:
        connection.exec_driver_sql("INSERT INTO t (id) VALUES (1), (2), (3)")
        half_read = connection.exec_driver_sql("SELECT id FROM t")
        assert half_read.fetchone() == (1,)
    with closing(sqlite3.connect(path)) as other:
        with other:
            other.execute("INSERT INTO t (id) VALUES (4)")
        with suppress(Outage):
            write(sqlite, "UPDATE t SET body = 1")
        write(sqlite, "INSERT INTO t (id) VALUES (5)")
        assert other.execute("SELECT count(*) FROM t").fetchone() == (5,)


def test_a_checkpoint_follows_the_last_of_several_large_commits(sqlite, path):
    many = "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 1000)"
    empty = path.stat().st_size
    for _ in range(2):
        write(sqlite, f"{many} INSERT INTO t (body) SELECT zeroblob(4000) FROM n")
    assert path.stat().st_size == empty
    write(sqlite, "INSERT INTO t (body) VALUES (1)")
    assert path.stat().st_size > 8_000_000
