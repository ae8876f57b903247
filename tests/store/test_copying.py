import errno
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, suppress

import pytest

from floorman.refusal import Refusal
from floorman.store.copying import copy as copy_module
from floorman.store.copying import journal
from floorman.store.copying.changes import Changes
from floorman.store.copying.copy import Copy
from floorman.store.folder import Folder


class Room:
    """A folder whose every commit keeps the sum of `scraps.amount` at nothing."""

    def __init__(self, path):
        self.path, self.drive = path / "room", path / "drive"
        self.drive.mkdir()
        self.random = random.Random(1)
        self.open(may_begin=True)
        with self.folder.database.write() as connection:
            connection.exec_driver_sql("CREATE TABLE scraps (id INTEGER PRIMARY KEY, amount, pad)")

    def open(self, may_begin=False):
        self.folder = Folder(self.path)
        self.changes = Changes(self.folder.database)
        self.copy = Copy(self.path, self.drive / "copy", may_begin=may_begin)

    def close(self):
        self.changes.close()
        self.folder.close()

    def write(self, size=3000):
        with self.folder.database.write() as connection:
            run = connection.exec_driver_sql
            run("INSERT INTO scraps VALUES (NULL, 1, randomblob(?))", (size,))
            last = run("SELECT max(id) FROM scraps").scalar()
            run(
                "UPDATE scraps SET amount = amount - 1 WHERE id = ?",
                (self.random.randint(1, last),),
            )

    def update(self):
        self.copy.update(self.changes)

    def rows(self):
        with self.folder.database.read() as connection:
            return [tuple(row) for row in connection.exec_driver_sql("SELECT * FROM scraps")]

    def copied_rows(self):
        """As another computer would find them, were the drive pulled now."""
        elsewhere = self.path.with_name("elsewhere")
        shutil.rmtree(elsewhere, ignore_errors=True)
        shutil.copytree(self.copy.path, elsewhere)
        with closing(sqlite3.connect(elsewhere / "room.db")) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return connection.execute("SELECT * FROM scraps").fetchall()


@pytest.fixture
def room(tmp_path):
    with closing(Room(tmp_path)) as room:
        room.write()
        room.update()
        yield room


@pytest.fixture
def sent(monkeypatch):
    """The number of pages in each update."""
    counts, replace_pages = [], journal.replace_pages

    def counting(path, numbers, *rest):
        counts.append(len(numbers))
        replace_pages(path, numbers, *rest)

    monkeypatch.setattr(journal, "replace_pages", counting)
    return counts


def test_the_copy_is_whole_under_steady_writes_and_the_wal_starts_again(room):
    def write():
        for _ in range(1200):
            room.write(9000)

    writer = threading.Thread(target=write)
    writer.start()
    salts, updates = set(), 0
    while writer.is_alive():
        room.update()
        with (room.path / "room.db-wal").open("rb") as wal:
            salts.add(wal.read(24)[16:])
        updates += 1
        if updates % 10 == 0:
            assert sum(amount for _, amount, _ in room.copied_rows()) == 0
    room.update()
    assert room.copied_rows() == room.rows()
    assert len(salts) > 1


def test_a_change_that_is_undone_is_not_copied(room):
    with suppress(ZeroDivisionError), room.folder.database.write() as connection:
        # Too large for SQLite's cache, so it reaches the WAL before it is undone.
        connection.exec_driver_sql("INSERT INTO scraps VALUES (NULL, 7, randomblob(6000000))")
        raise ZeroDivisionError
    room.write()
    room.update()
    assert room.copied_rows() == room.rows()


def test_another_process_writing_and_shrinking_the_file_is_copied(room):
    room.write(2_000_000)
    room.update()
    script = "import sqlite3,sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])"
    shrink = "UPDATE scraps SET pad = 0; VACUUM"
    subprocess.run([sys.executable, "-c", script, room.path / "room.db", shrink], check=True)
    room.update()
    assert room.copied_rows() == room.rows()
    assert (room.copy.path / "room.db").stat().st_size < 2_000_000


def test_the_cost_follows_what_changed(room, sent, monkeypatch):
    for _ in range(10):
        room.write(1_000_000)
    room.update()
    with monkeypatch.context() as patch:
        patch.delattr(copy_module, "_blocks")  # Nothing may read the whole file.
        room.update()
        room.drive.rename(room.drive.with_name("pocket"))
        with room.folder.database.write() as connection:
            connection.exec_driver_sql("INSERT INTO scraps VALUES (NULL, 0, 0)")
        with pytest.raises(Refusal, match="is missing"):
            room.update()
        room.drive.with_name("pocket").rename(room.drive)
        room.update()
    room.close()
    room.open()
    room.update()
    large, back_in, restarted = sent
    assert large > 2400
    assert max(back_in, restarted) < 10
    assert room.copied_rows() == room.rows()


@pytest.mark.parametrize("failing", range(4))
def test_an_update_that_is_cut_short_leaves_the_old_room_or_the_new(room, monkeypatch, failing):
    before, syncs = room.rows(), iter(range(100))
    room.write(50_000)

    def fsync(_):
        if next(syncs) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(OSError, match="No space"):
            room.update()
    assert room.copied_rows() == (before if failing < 2 else room.rows())
    room.write()
    room.update()
    assert room.copied_rows() == room.rows()


def test_pages_torn_in_the_middle_of_an_update_are_made_good(room, monkeypatch):
    def tear(path):
        if journal.journal_of(path).exists() and journal.journal_of(path).read_bytes()[:1].strip(
            b"\0"
        ):
            with path.open("r+b") as file:
                file.write(b"torn" * 500)

    room.write(50_000)
    monkeypatch.setattr(journal, "play_journal", tear)
    room.update()
    assert (room.copy.path / "room.db").read_bytes().startswith(b"torn")
    assert room.copied_rows() == room.rows()


def test_a_long_absence_and_an_older_drive_are_caught_up_with(room):
    older = shutil.copytree(room.copy.path, room.drive / "older")
    for _ in range(12):
        room.write(4_000_000)
        room.changes.follow()
    assert (room.path / "room.db-wal").stat().st_size < 20_000_000
    room.update()
    assert room.copied_rows() == room.rows()
    room.write()
    room.update()
    shutil.rmtree(room.copy.path)
    older.rename(room.copy.path)
    room.update()
    assert room.copied_rows() == room.rows()


def test_a_reader_of_the_copy_only_delays_it(room):
    with closing(sqlite3.connect(room.copy.path / "room.db")) as reader:
        reader.execute("SELECT * FROM scraps").fetchall()
        room.write()
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            room.update()
    room.update()
    assert room.copied_rows() == room.rows()


def test_nothing_is_written_where_the_drive_was_mounted(room):
    shutil.rmtree(room.copy.path)
    room.copy.path.mkdir()
    with pytest.raises(Refusal, match="is missing"):
        room.update()
    assert not list(room.copy.path.iterdir())


def test_a_copy_that_has_been_run_is_left_alone(room):
    with closing(Folder(room.copy.path)) as taken:
        assert taken.was_copy
        assert taken.seal.open(room.folder.seal.close(b"deck")) == b"deck"
    before = room.copied_rows()
    room.write()
    with pytest.raises(Refusal, match="since been run as a room"):
        room.update()
    assert room.copied_rows() == before


def test_a_folder_that_is_not_ours_is_refused(room, tmp_path):
    Folder(tmp_path / "other").close()
    for source, target, reason in (
        (room.path, tmp_path / "other", "holds another room"),
        (tmp_path / "other", room.copy.path, "the copy of another room"),
        (room.path, room.drive / ".." / "room", "own folder"),
        (room.path, room.path / "room.key", "is a file"),
    ):
        with pytest.raises(Refusal, match=reason):
            Copy(source, target, may_begin=True).check()


def test_an_unfinished_first_copy_does_not_open_as_an_empty_room(room):
    (room.copy.path / "room.db").rename(room.copy.path / "room.db.new")
    with pytest.raises(Refusal, match="never finished"):
        Folder(room.copy.path)
