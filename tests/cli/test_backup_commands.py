import errno
import io
import json
import random
import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlalchemy import select
from sqlalchemy.exc import DatabaseError

from floorman.cli import backup as commands
from floorman.cli import run
from floorman.office import authenticators, claims, members, sessions
from floorman.office.api import tokens
from floorman.office.settings import load_settings, save_settings
from floorman.office.webhooks import hooks
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store import swapping
from floorman.store.backups import archive
from floorman.store.folder import Folder, existing_database
from floorman.store.leases import Badge, LeasedStore
from floorman.store.moving import all_tables
from tests.cardroom import MINUTE, STAFF
from tests.store.stored_rooms import OWNER, PLAYERS, Reopened, contents, unpack

BADGE = Badge("another machine", "node", "", alone=True)
PASSPHRASE = "señor, a long passphrase"


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """The stored room, migrated once, and a backup of it."""
    room = tmp_path_factory.mktemp("stored")
    facts = unpack(room)
    Folder(room).close()
    assert run(["backup", "--data", str(room), "--out", str(room / "backup.zip")]) == 0
    return SimpleNamespace(room=room, file=room / "backup.zip", key=room / "room.key", **facts)


@pytest.fixture
def room(stored, tmp_path):
    return shutil.copytree(stored.room, tmp_path / "room")


@pytest.fixture
def new(tmp_path):
    return tmp_path / "new"


@pytest.fixture
def floorman(capsys, monkeypatch):
    """Gives what the command printed, having checked its status."""
    monkeypatch.delenv(commands.PASSPHRASE_VARIABLE, raising=False)

    def give(*words, status=0):
        capsys.readouterr()
        found, (out, err) = run(list(map(str, words))), capsys.readouterr()
        assert found == status, out + err
        assert err.count("\n") == (status == 2)
        return json.loads(out) if "--json" in words else out + err

    return give


def rows_of(room, *names):
    with closing(existing_database(room)) as database, database.read() as connection:
        tables = (table for table in all_tables() if table.name in names)
        return {
            t.name: connection.execute(select(t).order_by(*t.primary_key)).all() for t in tables
        }


def test_a_restored_room_has_the_books_and_uploads_and_its_open_hand_is_void(stored, new, floorman):
    said = floorman("restore", stored.file, "--data", new, "--key", stored.key, "--json")
    assert (said["ok"], said["key"], said["hands_voided"], said["old_room"]) == (
        True,
        True,
        2,
        None,
    )
    kept = ("avatars", "logos", "identity_documents", "members", "accounts", "cashier_entries")
    assert rows_of(new, *kept) == rows_of(stored.room, *kept)
    assert all(rows_of(new, *kept).values())

    club = Reopened(new, now_ms(), stored.cash)
    assert club.passport().number == "1234567"
    club.wait(10 * MINUTE)
    assert club.table.deal is None
    assert [club.seat(member).stack for member in PLAYERS] == stored.stacks
    for member in PLAYERS:
        assert club.you(member)["sitting_out"]
        club.do(member, "sit_in")
    club.deal()
    club.check_down()
    club.close()


def test_a_tournament_waits_for_the_floor_through_any_number_of_starts(stored, new, floorman):
    assert "paused until the floor resumes them: 1" in floorman(
        "restore", stored.file, "--data", new
    )
    club = Reopened(new, now_ms(), stored.tournament)
    for _ in range(2):
        for member in PLAYERS:
            club.screen(member)
        club.wait(60 * MINUTE)
        club.restart()
    assert (club.table.hands, club.table.deal, club.game.director.level) == (1, None, 1)
    assert [club.seat(member).stack for member in PLAYERS] == [1000] * 3
    club.do(STAFF, "pause", at=0, paused=False)
    club.run_clock()
    assert club.table.in_play
    club.close()


def test_what_may_have_been_ended_since_is_ended(room, new, tmp_path, floorman):
    now = now_ms()
    with closing(Folder(room)) as folder, folder.database.write() as connection:
        players, owners = (sessions.open_session(connection, who, now) for who in (1, OWNER))
        token = tokens.make(connection, "Till", ["balances:write"], 60, OWNER, now)
        wishes = hooks.Wishes("http://127.0.0.1/hook", True, ["member.joined"])
        hook = hooks.add(connection, wishes, folder.seal)
        imported = members.add_member(connection, "member", "Dora", now)
        for member in 1, imported:
            claims.make_link(connection, member, None, now)
        save_settings(connection, copy_to=str(tmp_path / "drive"))
    floorman("backup", "--data", room, "--out", room / "backup.zip")
    floorman("restore", room / "backup.zip", "--data", new)
    with closing(existing_database(new)) as database, database.read() as connection:
        assert sessions.find_session(connection, players, now)
        assert not sessions.find_session(connection, owners, now)
        assert not tokens.find(connection, token)
        assert hooks.one(connection, hook).paused
        assert not load_settings(connection).copy_to
    assert [row.member for row in rows_of(new, "claims")["claims"]] == [imported]


def test_without_its_key_a_room_says_what_is_lost_and_lets_staff_back_in(room, new, floorman):
    now = now_ms()
    with closing(Folder(room)) as folder, folder.database.write() as connection:
        authenticators.begin(connection, folder.seal, OWNER, "session")
        phone = authenticators._generator(
            authenticators.draft_of(connection, folder.seal, OWNER, "session")
        )
        code = phone.generate(now // 1000).decode()
        recovery = authenticators.confirm(connection, folder.seal, OWNER, "session", code, now)
    assert "It holds no key" in floorman("backup", "--data", room, "--out", room / "backup.zip")
    assert "identity documents" in floorman("restore", room / "backup.zip", "--data", new)

    link = floorman("reset-password", "Olive", "--lost-phone", "--data", new).split("/claim/")[1]
    club = Reopened(new, now, 0)
    with pytest.raises(Refusal, match=r"sealed under another room\.key"):
        club.passport()
    with club.folder.database.write() as connection:
        with pytest.raises(Refusal, match="Use a recovery code"):
            authenticators.spend_code(connection, club.folder.seal, OWNER, code, now)
        authenticators.spend_code(connection, club.folder.seal, OWNER, recovery[0], now)
        claims.redeem(connection, link.split()[0], "a hash", now)
        assert not authenticators.in_use(connection, OWNER)
    club.close()


def test_the_key_travels_under_a_passphrase(stored, new, tmp_path, floorman, monkeypatch):
    out, file = tmp_path / "out.zip", tmp_path / "passphrase"
    backup = ("backup", "--data", stored.room, "--out", out, "--with-key")
    restore = ("restore", out, "--data", new)
    assert "needs a passphrase" in floorman(*backup, status=2)
    file.write_text("short\n")
    assert "12 characters" in floorman(*backup, "--passphrase-file", file, status=2)
    file.write_bytes(f"{PASSPHRASE}\r\n".encode())
    assert floorman(*backup, "--passphrase-file", file, "--json")["key"]

    assert "--without-key" in floorman(*restore, status=2)
    monkeypatch.setenv(commands.PASSPHRASE_VARIABLE, "another passphrase")
    assert "passphrase is wrong" in floorman(*restore, status=2)
    assert not new.exists()
    assert not floorman(*restore, "--without-key", "--json")["key"]

    monkeypatch.delenv(commands.PASSPHRASE_VARIABLE)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(commands, "getpass", lambda _: PASSPHRASE.replace("ñ", "n\u0303"))
    floorman(*restore, "--replace")
    assert (new / "room.key").read_bytes() == stored.key.read_bytes()


def test_a_key_that_is_not_the_rooms_is_refused(stored, new, empty_room, floorman):
    restore = ("restore", stored.file, "--data", new, "--key")
    assert "not the key of the room" in floorman(*restore, empty_room / "room.key", status=2)
    assert "not a room's key" in floorman(*restore, stored.file, status=2)


def test_a_room_is_replaced_only_when_asked_and_stopped_and_is_kept(stored, room, floorman):
    restore, before = ("restore", stored.file, "--data", room), contents(room)
    assert "holds a room already" in floorman(*restore, status=2)
    with closing(Folder(room)):
        assert "Another Floorman is running" in floorman(*restore, "--replace", status=2)
    assert contents(room) == before
    first, second = (floorman(*restore, "--replace", "--json") for _ in range(2))
    assert first["key"]
    assert first["old_room"] != second["old_room"]
    assert contents(Path(first["old_room"])) == {n: before[n] for n in ("room.db", "room.key")}


@pytest.mark.parametrize("renames", range(5))
def test_a_crash_in_the_swap_leaves_the_old_room_or_the_new(tmp_path, monkeypatch, renames):
    old, new = {"room.db": b"old", "room.db-wal": b"wal"}, {"room.db": b"new", "room.key": b"key"}
    (tmp_path / "stage").mkdir()
    for folder, files in (tmp_path, old), (tmp_path / "stage", new):
        for name, content in files.items():
            (folder / name).write_bytes(content)
    rename, left = Path.rename, iter(range(renames))
    with monkeypatch.context() as crashing:
        crashing.setattr(Path, "rename", lambda *paths: (next(left), rename(*paths)))
        with pytest.raises(StopIteration):  # noqa: PT012
            swapping.commit_swap(tmp_path, tmp_path / "stage", tmp_path / "aside")
            swapping.finish_swap(tmp_path)
    swapping.finish_swap(tmp_path)
    live, other, where = (new, old, "aside") if renames else (old, new, "stage")
    assert contents(tmp_path) == live | {f"{where}/{name}": other[name] for name in other}


def test_a_start_finishes_a_swap(stored, room, floorman, monkeypatch):
    with monkeypatch.context() as crashing:
        crashing.setattr(swapping, "finish_swap", lambda _: None)
        floorman("restore", stored.file, "--data", room, "--replace")
    with closing(Folder(room)) as folder, folder.database.read() as connection:
        assert load_settings(connection).restored


def repacked(file, manifest=(), **members):
    with zipfile.ZipFile(file) as backup:
        changed = json.loads(backup.read(archive.MANIFEST)) | dict(manifest)
        held = {archive.MANIFEST: json.dumps(changed), "room.db": backup.read("room.db")}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as forged:
        for name, content in (held | members).items():
            forged.writestr(name, content)
    return packed.getvalue()


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :]


BAD_FILES = {
    "empty": (lambda file: b"", "not a Floorman backup"),
    "a database": (lambda file: file.with_name("room.db").read_bytes(), "not a Floorman backup"),
    "another zip": (lambda file: b"PK\x05\x06" + bytes(18), "not a Floorman backup"),
    "half": (lambda file: file.read_bytes()[:9000], "cut short"),
    "a byte short": (lambda file: file.read_bytes()[:-1], "cut short"),
    "a changed byte": (lambda file: flipped(file.read_bytes(), 9000), "damaged"),
    "another checksum": (lambda file: repacked(file, {"sha256": "00"}), "damaged"),
    "larger than it says": (lambda file: repacked(file, {"size": 4096}), "damaged"),
    "newer": (lambda file: repacked(file, {"format": 2, "size": "?"}, more=""), "newer Floorman"),
    "a way out": (lambda file: repacked(file, **{"../room.key": "x"}), "which no backup does"),
    "a greedy lock": (
        lambda file: repacked(
            file,
            {"key": {"salt": "A" * 24, "passes": 1, "kibibytes": 2**31, "lanes": 1, "sealed": ""}},
        ),
        "damaged",
    ),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_refused_by_its_cause_and_nothing_changes(stored, room, floorman, kind):
    make, cause = BAD_FILES[kind]
    (bad := room.parent / "bad.zip").write_bytes(make(stored.file))
    before = contents(room.parent)
    assert cause in floorman("restore", bad, "--data", room, "--replace", status=2)
    assert contents(room.parent) == before


def test_no_changed_byte_of_a_header_gives_another_room_or_a_traceback(stored, tmp_path):
    good, bad = stored.file.read_bytes(), tmp_path / "bad.zip"
    manifest = archive.read_manifest(stored.file)
    for at in random.Random(1).sample([*range(350), *range(len(good) - 170, len(good))], 80):
        bad.write_bytes(flipped(good, at))
        with suppress(Refusal):
            assert archive.read_manifest(bad) == manifest
            list(archive.read_database(bad, manifest, lambda *_: None))


def tampered(room, statement):
    with closing(sqlite3.connect(room / "room.db", isolation_level=None)) as connection:
        connection.execute(statement)


def test_books_that_were_wrong_are_restored_with_their_faults(room, new, floorman):
    tampered(room, "UPDATE accounts SET balance = balance + 1 WHERE name = 'member:1'")
    floorman("backup", "--data", room, "--out", room / "backup.zip")
    assert "member:1" in floorman("restore", room / "backup.zip", "--data", new, status=1)


def test_a_backup_with_a_broken_log_is_refused_with_the_audits_words(room, new, floorman):
    tampered(room, "UPDATE entries SET body = x'9401' WHERE game = 3 AND table_no = 1")
    floorman("backup", "--data", room, "--out", room / "backup.zip")
    assert "3-1" in floorman("restore", room / "backup.zip", "--data", new, status=2)
    assert contents(new) == {}


def test_a_backup_of_a_newer_room_is_refused(room, new, floorman):
    tampered(room, "UPDATE alembic_version SET version_num = '9999'")
    newer, file = (room / "room.db").read_bytes(), room / "backup.zip"
    manifest = {"size": len(newer), "sha256": sha256(newer).hexdigest()}
    file.write_bytes(repacked(file, manifest, **{"room.db": newer}))
    assert f"{file} was written by a newer" in floorman("restore", file, "--data", new, status=2)
    assert contents(new) == {}


def test_a_backup_overwrites_only_a_backup(room, floorman):
    before, backup = contents(room), ("backup", "--data", room, "--out")
    for name in "room.db", "room.key", "room.lock":
        assert "is not a backup" in floorman(*backup, room / name, status=2)
    assert "takes a file" in floorman(*backup, room, status=2)
    assert "no folder" in floorman(*backup, room / "nowhere" / "out.zip", status=2)
    assert "no room" in floorman("backup", "--data", room.parent, "--out", "out.zip", status=2)
    assert contents(room) == before
    floorman(*backup, room / "backup.zip")
    assert (room / "backup.zip").stat().st_mode & 0o077 == 0


def test_a_full_disk_leaves_the_last_backup_and_the_room(room, floorman, monkeypatch):
    def fill(file, *_):
        file.write(b"PK")
        raise OSError(errno.ENOSPC, "No space left on device")

    before, backup = contents(room), ("backup", "--data", room, "--out", room / "backup.zip")
    monkeypatch.setattr(archive, "write", fill)
    assert "too full" in floorman(*backup, status=2)
    monkeypatch.undo()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100_000))
    assert "too full" in floorman(*backup, status=2)
    restore = ("restore", room / "backup.zip", "--data", room, "--replace")
    assert "too full" in floorman(*restore, status=2)
    assert contents(room) == before


def on_database(room, statement):
    with closing(existing_database(room)) as database, database.write() as connection:
        connection.exec_driver_sql(statement)


def test_a_room_goes_into_postgresql_and_comes_back(stored, new, tmp_path, postgres, floorman):
    url, out = postgres.new_database(), tmp_path / "out.zip"
    into = ("restore", stored.file, "--database", url, "--data")
    floorman(*into, new, "--key", stored.key)
    assert sorted(contents(new)) == ["room.key", "room.url"]
    assert "holds a room already" in floorman(*into, tmp_path / "other", status=2)
    with closing(Folder(new)) as folder:
        with folder.database.write() as connection:
            members.add_member(connection, "member", "Dora", now_ms())
        assert "Stop every node" in floorman(*into, tmp_path / "other", "--replace", status=2)
        LeasedStore(folder.database, folder.seal).join(1, BADGE, after_restart=True)
        on_database(new, "UPDATE nodes SET expires_at = expires_at + 3600000")
    assert "Stop every node" in floorman(*into, new, "--replace", status=2)
    floorman("backup", "--data", new, "--out", out)
    with zipfile.ZipFile(out) as backup:
        assert BADGE.place.encode() not in backup.read("room.db")
    on_database(new, "UPDATE nodes SET expires_at = 0")
    floorman("restore", out, "--data", tmp_path / "back")
    assert rows_of(new, "leases")["leases"]
    assert not any(rows_of(tmp_path / "back", "nodes", "leases").values())
    kept = ("avatars", "identity_documents", "members", "accounts", "transfers", "records")
    assert rows_of(tmp_path / "back", *kept) == rows_of(new, *kept)

    again = ("restore", stored.file, "--data", new, "--replace", "--without-key", "--json")
    old = Path(floorman(*again)["old_room"])
    assert rows_of(new, "members") == rows_of(stored.room, "members")
    Folder(new).close()
    with pytest.raises(DatabaseError, match="staff log cannot be changed"):
        on_database(new, "DELETE FROM staff_log")
    floorman("restore", old / "old-room.zip", "--data", tmp_path / "old")
    assert rows_of(tmp_path / "old", "members")["members"][-1].name == "Dora"
