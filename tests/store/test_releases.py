"""Rooms of earlier releases open, and those of later ones are left alone."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic import command
from msgspec import msgpack

from floorman.cli import run
from floorman.refusal import Refusal
from floorman.store import codec
from floorman.store.audit import audit
from floorman.store.backups import archive
from floorman.store.database import Database
from floorman.store.folder import Folder, lock_folder
from tests.store.stored_rooms import PLAYERS, STORED, Reopened, contents, unpack


def test_a_room_of_the_present_formats_is_stored():
    """If not, run `python -m scripts.store_room`."""
    name = f"log-{codec.FORMAT}-snapshot-{codec.SNAPSHOT_FORMAT}-backup-{archive.FORMAT}.tar.xz"
    assert name in [stored.name for stored in STORED]


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored.name)
def test_a_stored_room_opens_with_its_books_and_plays_on(tmp_path, stored):
    facts = unpack(tmp_path, stored)
    club = Reopened(tmp_path, facts["now"], facts["cash"])
    report = audit(club.folder.database)
    assert (report.faults, report.hands) == ([], facts["hands"])
    assert [club.balance(member) for member in PLAYERS] == facts["balances"]
    assert [club.you(member)["cards"] for member in PLAYERS] == facts["cards"]
    assert club.passport().number == "1234567"
    [live_event] = club.room.venue.values()
    assert live_event.director.left == 2
    for game in facts["cash"], facts["tournament"]:
        club.game_id = game
        for member in PLAYERS:
            club.screen(member)
        club.check_down()
        club.deal()
        club.finish()
    assert audit(club.folder.database).hands >= facts["hands"] + 4
    club.close()
    assert run(["restore", str(tmp_path / "backup.zip"), "--data", str(tmp_path / "again")]) == 0


NEWER_ENTRY = msgpack.encode([codec.FORMAT + 1, 0, 0, [["of a later release"]]])
NEWER = {
    "schema": ("UPDATE alembic_version SET version_num = ?", "9999"),
    "entry": ("INSERT INTO entries VALUES (3, 0, 999, ?, x'00')", NEWER_ENTRY),
    "record": (
        "UPDATE records SET body = ? WHERE id = (SELECT max(id) FROM records)",
        codec.fold([NEWER_ENTRY]),
    ),
}


@pytest.mark.parametrize("crashed", [False, True], ids=["stopped", "crashed"])
@pytest.mark.parametrize("newer", NEWER)
def test_every_command_refuses_a_newer_room_and_changes_no_byte(tmp_path, capsys, newer, crashed):
    room, names = tmp_path / "room", tmp_path / "names.csv"
    unpack(tmp_path / "running")
    with closing(sqlite3.connect(tmp_path / "running" / "room.db", isolation_level=None)) as theirs:
        theirs.execute(NEWER[newer][0], NEWER[newer][1:])
        if crashed:
            shutil.copytree(tmp_path / "running", room)
    if not crashed:
        shutil.copytree(tmp_path / "running", room)
    # A start would otherwise make the one, and remove the other.
    (room / "room.key").unlink()
    (room / "room.copy").write_text("of a room")
    names.write_text("name\nDora\n")
    before = contents(room)
    assert ("room.db-wal" in before) == crashed

    with pytest.raises(Refusal, match="newer Floorman"):
        Folder(room)
    for words in (
        ["audit"],
        ["backup", "--out", tmp_path / "out.zip"],
        ["export", "--format", "phh", "--out", tmp_path / "hands"],
        ["members", "import", names],
        ["reset-password", "Ann"],
        ["move", "--database", f"postgresql:///unused?host={tmp_path}"],
    ):
        assert run([*map(str, words), "--data", str(room)]) == 2
        assert "newer Floorman" in capsys.readouterr().err, words
    assert contents(room) == before


@pytest.fixture
def older_room(tmp_path):
    """As it was before its latest migration, as far as the version tells."""
    unpack(tmp_path)
    with closing(sqlite3.connect(tmp_path / "room.db", isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '0017'")
    return tmp_path


def test_a_migration_that_fails_half_way_changes_nothing(older_room, monkeypatch):
    def upgrade(config, _):
        config.attributes["connection"].exec_driver_sql("DROP TABLE entries")
        config.attributes["connection"].exec_driver_sql("ALTER TABLE nowhere ADD x")

    before = contents(older_room)
    monkeypatch.setattr(command, "upgrade", upgrade)
    with pytest.raises(Refusal, match="nowhere"):
        Database(older_room / "room.db")
    assert contents(older_room) == before


def test_postgresql_is_not_migrated_under_a_node_nor_opened_if_newer(postgres):
    url = postgres.new_database()
    with closing(Database(url)) as database:
        for changes, cause in (
            (
                "INSERT INTO nodes VALUES (1, '', '', '', true, 'serving', 9e15);"
                "UPDATE alembic_version SET version_num = '0017'",
                "Stop every node",
            ),
            (f"INSERT INTO entries VALUES (1, 0, 1, '\\x{NEWER_ENTRY.hex()}', '')", "newer"),
        ):
            with database.write() as connection:
                connection.exec_driver_sql(changes)
            with pytest.raises(Refusal, match=cause):
                Database(url)


def test_a_running_older_room_is_backed_up_but_not_migrated(older_room, capsys):
    before = (older_room / "room.db").read_bytes()
    with closing(lock_folder(older_room)):
        assert run(["audit", "--data", str(older_room)]) == 2
        assert "needs upgrading: Another Floorman is running" in capsys.readouterr().err
        assert run(["backup", "--data", str(older_room), "--out", str(older_room / "b.zip")]) == 0
    assert (older_room / "room.db").read_bytes() == before
