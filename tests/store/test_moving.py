"""Copying a room between databases, and `floorman move`."""

import shutil
from contextlib import closing
from datetime import date

import pytest
from sqlalchemy import delete, insert, select, update

from floorman.cli import run
from floorman.office.members import add_member
from floorman.refusal import Refusal
from floorman.store import folder, moving, staff_log
from floorman.store.cases_schema import case_hands, cases
from floorman.store.database import Database
from floorman.store.folder import Folder, existing_database, remembered_url
from floorman.store.members_schema import members
from floorman.store.moving import all_tables, copy_room, is_empty
from floorman.store.postgres import key_mark, move
from floorman.store.register_schema import member_details
from floorman.store.schema import accounts
from tests.cardroom import CardRoom

pytestmark = pytest.mark.sqlite_only

SAMPLES = {int: 1, str: "\0\1\t\\N é", bytes: b"\0\xff", bool: True, date: date(1990, 2, 1)}


@pytest.fixture
def room(tmp_path, empty_room):
    """On SQLite and stopped, with a hand in play and a value of each type."""
    club = CardRoom(shutil.copytree(empty_room, tmp_path / "room"))
    club.open("casino")
    club.start(1, 2, 3)
    club.act(100, "call", "call")
    club.deal()
    with club.folder.database.write() as connection:
        for name in "Ann", "Gone":
            add_member(connection, "guest", name, 0)
        connection.execute(delete(members).filter_by(name="Gone"))
        staff_log.append(connection, staff_log.Deed(0, 1, "owner", "staff", "hire", "/", "\0"))
        for table in member_details, cases, case_hands:
            row = {c.name: SAMPLES.get(c.type.python_type, [[1, "é", None]]) for c in table.c}
            connection.execute(insert(table), row)
    club.folder.close()
    return club.folder.path


def contents(database):
    with closing(database), database.read() as connection:
        in_order = {
            table.name: select(table).order_by(*table.primary_key) for table in all_tables()
        }
        return {name: connection.execute(rows).all() for name, rows in in_order.items()}


def floorman_move(room, url):
    return run(["move", "--data", str(room), "--database", url])


def test_a_room_goes_there_and_back_unchanged(room, url, tmp_path, monkeypatch):
    monkeypatch.setattr(moving, "ROWS_AT_ONCE", 3)
    databases, heard = [existing_database(room), Database(url), Database(tmp_path / "back.db")], []
    rows = copy_room(*databases[:2], lambda *figures: heard.append(figures))
    assert copy_room(*databases[1:]) == rows
    assert heard[-1] == (rows, rows)
    with pytest.raises(Refusal, match="holds a room already"):
        copy_room(*databases[:2])
    for database in databases:
        with database.write() as connection:
            assert add_member(connection, "guest", "Bob", 0) == 3
    first, second, third = map(contents, databases)
    assert first == second == third
    assert sum(map(len, first.values())) > rows > 30


def test_a_copy_that_loses_a_row_is_undone(room, url, monkeypatch):
    add = moving._add
    monkeypatch.setattr(moving, "_add", lambda to, table, rows: add(to, table, rows[:2]))
    with closing(existing_database(room)) as source, closing(Database(url)) as target:
        with pytest.raises(Refusal, match="took 2 of the"):
            copy_room(source, target)
        with target.read() as connection:
            assert is_empty(connection)


def test_a_moved_room_finishes_its_hand(room, url, capsys):
    before = contents(existing_database(room))
    assert floorman_move(room, url) == 0
    assert "Hands checked: 1" in capsys.readouterr().out
    assert contents(existing_database(room)) == contents(Database(room / move.OLD_FILE)) == before
    assert not (room / "room.db").exists()
    assert floorman_move(room, url) == 2
    assert "in PostgreSQL already" in capsys.readouterr().err
    club = CardRoom(room)
    club.game_id = 1
    club.finish()
    club.close()
    assert len(contents(existing_database(room))["hand_players"]) == 6


@pytest.mark.parametrize("step", ["audit", "switch", "mark"])
def test_a_move_that_was_cut_short_is_run_again(room, url, monkeypatch, step):
    put, key = key_mark.put, folder.room_key(room)

    def stop(*_):
        raise Refusal("unavailable", "The power is off.")

    def stop_at_the_last_mark(connection, mark):
        (stop if mark == key_mark.mark_of(key) else put)(connection, mark)

    cuts = {
        "audit": (move, "audit", stop),
        "switch": (folder, "remember_url", stop),
        "mark": (key_mark, "put", stop_at_the_last_mark),
    }
    with monkeypatch.context() as patch:
        patch.setattr(*cuts[step])
        assert floorman_move(room, url) == 2
    if step == "mark":
        with pytest.raises(Refusal, match="cut short"):
            Folder(room)
    else:
        with closing(Folder(room)) as served, served.database.write() as connection:
            add_member(connection, "guest", "Late", 0)
    before = contents(existing_database(room))
    assert floorman_move(room, url) == 0
    with closing(Folder(room)) as served:
        assert served.database.is_postgres
        assert contents(served.database) == before


def test_a_copy_that_fails_the_audit_is_not_used(room, url, monkeypatch, capsys):
    def spoil(connection):
        connection.execute(update(accounts).values(balance=1))

    monkeypatch.setattr(move, "copy_room", lambda *arguments: copy_room(*arguments, spoil))
    assert floorman_move(room, url) == 2
    assert "stays in SQLite" in capsys.readouterr().err
    assert remembered_url(room) is None


def test_a_running_room_or_a_database_in_use_is_refused(room, url, tmp_path, capsys):
    with closing(Folder(room)):
        assert floorman_move(room, url) == 2
    assert "is running" in capsys.readouterr().err
    stale = shutil.copytree(room, tmp_path / "stale")
    assert floorman_move(room, url) == 0
    assert floorman_move(stale, url) == 2
    assert "holds a room already" in capsys.readouterr().err
