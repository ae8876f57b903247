"""Careful tampering, which leaves the balances in agreement, on both kinds of database."""

import json
import shutil
from contextlib import closing

import msgspec
import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import text

from floorman.cli import run
from floorman.store import codec, ledger_chain
from floorman.store.audit import audit
from floorman.store.database import MIGRATIONS, Database
from floorman.store.folder import DATABASE_FILE
from floorman.store.moving import copy_room
from tests.cardroom import CardRoom

LAST_ENTRY = "game = 1 AND table_no = 1 AND seq = (SELECT MAX(seq) FROM entries)"
DEPOSIT = "reason = 'deposit' AND member = 4"
"""Of 500, and never spent."""


@pytest.fixture(scope="module")
def folder(tmp_path_factory, empty_room):
    """Game 1 has two hands in records and a third in play. Nobody has sat down in game 2."""
    club = CardRoom(shutil.copytree(empty_room, tmp_path_factory.mktemp("played") / "room"))
    club.fund(4, 500)
    club.open("casino")
    club.start(1, 2, 3)
    for _ in range(2):
        club.act(100, "call", "call")
        club.deal()
    club.act("call", "call")
    club.open()
    club.fund(5, 70)
    club.close()
    return club.folder.path


@pytest.fixture
def sqlite(folder, tmp_path):
    with closing(Database(shutil.copytree(folder, tmp_path / "room") / DATABASE_FILE)) as database:
        yield database


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, sqlite):
    if request.param == "sqlite":
        yield sqlite
        return
    with closing(Database(request.getfixturevalue("postgres").new_database())) as moved:
        copy_room(sqlite, moved)
        yield moved


def edit(database, *statements, **values):
    with database.write() as connection:
        for statement in statements:
            assert connection.execute(text(statement), values).rowcount, statement


def row(database, query):
    with database.read() as connection:
        return connection.execute(text(query)).one()


def shift(member, amount):
    return [
        f"UPDATE accounts SET balance = balance + ({change}) WHERE name = '{name}'"
        for name, change in ((f"member:{member}", amount), ("outside", -amount))
    ]


def forged(id):
    return (
        "INSERT INTO transfers (id, at, book, source, target, amount, reason, member) "
        f"VALUES ({id}, 0, 'money', 'outside', 'member:4', 9, 'deposit', 4)"
    )


def with_an_event_changed(body):
    """It can still be read, and moves no money."""
    *before, events = msgspec.msgpack.decode(body)
    [clock] = [event for event in events if event[0] == "clock"]
    clock[2] += 1
    return msgspec.msgpack.encode([*before, events])


def test_untouched_books_pass_and_progress_reaches_the_end(database, monkeypatch):
    monkeypatch.setattr(ledger_chain, "PAGE", 3)
    shares = []
    assert audit(database, on_progress=shares.append).faults == []
    assert (shares[0] < 0.5, shares[-1], shares) == (True, 1, sorted(shares))


LEDGER = {
    "altered": (
        [f"UPDATE transfers SET amount = 600 WHERE {DEPOSIT}", *shift(4, 100)],
        "transfer 1 (outside to member:4 in money) has been changed",
    ),
    "backdated": ([f"UPDATE transfers SET at = 5 WHERE {DEPOSIT}"], "transfer 1 (outside to"),
    "dropped": ([f"DELETE FROM transfers WHERE {DEPOSIT}", *shift(4, -500)], "1 is missing"),
    "the last dropped": (["DELETE FROM transfers WHERE member = 5", *shift(5, -70)], "is missing"),
    "dropped with its link": (
        [
            f"DELETE FROM transfers WHERE {DEPOSIT}",
            "DELETE FROM ledger_links WHERE transfer = 1",
            *shift(4, -500),
        ],
        "transfer 2 (outside to member:1 in money) has been changed, or those just before",
    ),
    "added": ([forged(99), *shift(4, 9)], "did not post transfer 99 (outside to member:4"),
    "slipped in": ([forged(0), *shift(4, 9)], "did not post transfer 0 (outside to member:4"),
}


@pytest.mark.parametrize(("statements", "named"), LEDGER.values(), ids=LEDGER)
def test_mem_2_a_cashiers_transfer_is_named_though_the_balances_match(sqlite, statements, named):
    edit(sqlite, *statements)
    [fault] = audit(sqlite).faults
    assert named in fault


def dropped(where, *tables):
    return [f"DELETE FROM {table} WHERE {where}" for table in tables]


TABLE_1 = "game = 1 AND table_no = 1"
LOG = {
    "the last entry": (dropped(LAST_ENTRY, "entries"), "Table 1-1: the log ends at entry"),
    "the hand in play": (dropped(TABLE_1, "entries"), "Table 1-1: the log ends at entry"),
    "the last record": (dropped("hand = 2", "records"), "Table 1-1: the log has a gap"),
    "the last record and all after": (
        [*dropped("hand = 2", "records"), *dropped(TABLE_1, "entries", "snapshots")],
        "Table 1-1: the log ends at entry",
    ),
    "a table": (dropped("game = 2 AND table_no = 1", "entries"), "Table 2-1: its log is missing"),
    "a head": (dropped("game = 2 AND table_no = 0", "entries"), "Table 2-0: its log is missing"),
    "a game's log": (dropped("game = 2", "entries"), "Game 2: 2 of its entries are missing"),
    "a game's row": (dropped("id = 2", "games"), "Game 2 has a log, but is missing"),
    "a game": (dropped("game = 2", "entries") + dropped("id = 2", "games"), "Game 2: 2 of its"),
    "parts of two games": (dropped(f"game = 2 OR {LAST_ENTRY}", "entries"), "several games"),
    "the count": (dropped("1 = 1", "log_tally"), "count of the log's entries is missing"),
}


@pytest.mark.parametrize(("statements", "named"), LOG.values(), ids=LOG)
def test_what_is_dropped_from_the_log_is_named(sqlite, statements, named):
    edit(sqlite, *statements)
    assert named in " ".join(audit(sqlite).faults)


def test_an_altered_event_in_an_entry_is_named(sqlite):
    seq, body = row(sqlite, f"SELECT seq, body FROM entries WHERE {LAST_ENTRY}")
    edit(sqlite, f"UPDATE entries SET body = :b WHERE {LAST_ENTRY}", b=with_an_event_changed(body))
    assert audit(sqlite).faults == [
        f"Table 1-1: the log was altered between entries {seq} and {seq}."
    ]


@pytest.mark.parametrize("drops", [False, True])
def test_an_altered_or_dropped_event_inside_a_record_is_named(sqlite, drops):
    bodies = codec.unfold(row(sqlite, "SELECT body FROM records WHERE hand = 2").body)
    bodies[1:2] = [] if drops else [with_an_event_changed(bodies[1])]
    edit(sqlite, "UPDATE records SET body = :b WHERE hand = 2", b=codec.fold(bodies))
    before = row(sqlite, "SELECT seq FROM records WHERE hand = 1").seq
    named = f"has a gap after entry {before}" if drops else f"altered between entries {before + 1}"
    fault = audit(sqlite).faults[0]
    assert fault.startswith("Table 1-1:")
    assert named in fault


def test_several_faults_are_all_named_and_a_fingerprint_survives_a_move(database, sqlite):
    noted = audit(sqlite, with_fingerprint=True).fingerprint
    assert audit(database, since=noted).ok
    edit(database, *LEDGER["altered"][0], *LEDGER["added"][0], *LOG["the last entry"][0])
    edit(database, "UPDATE accounts SET balance = 1 WHERE name = 'member:5'")
    report = audit(database, with_fingerprint=True)
    named = "Account member:5", "transfer 1 (", "transfer 99 (", "Table 1-1"
    assert [name in fault for name, fault in zip(named, report.faults, strict=True)] == [True] * 4
    assert report.fingerprint == ""


def chain_afresh(database):
    """As the migration does for an older room, and as a thorough forger would."""
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS))
    [migration] = (MIGRATIONS / "versions").glob("*_audit_chains.py")
    with database.write() as connection:
        config.attributes["connection"] = connection
        for table in "ledger_links", "log_tally":
            connection.execute(text(f"DROP TABLE {table}"))
        command.stamp(config, f"{int(migration.name[:4]) - 1:04}")
        command.upgrade(config, migration.name[:4])
        command.stamp(config, "head")


def test_a_room_from_before_the_chain_passes_once_it_is_migrated(database):
    chain_afresh(database)
    assert audit(database).faults == []


@pytest.mark.parametrize(
    "statements", [LEDGER["altered"][0], ["UPDATE records SET hand = 7 WHERE hand = 2"]]
)
def test_only_a_fingerprint_shows_books_that_were_chained_afresh(sqlite, statements):
    chain_afresh(sqlite)
    noted = audit(sqlite, with_fingerprint=True).fingerprint
    edit(sqlite, *statements)
    chain_afresh(sqlite)
    assert audit(sqlite).ok
    [fault] = audit(sqlite, since=noted).faults
    assert "are not those of the fingerprint" in fault


def test_a_fingerprint_holds_as_play_goes_on_and_not_for_an_older_copy(folder, tmp_path, capsys):
    def audited(path, *flags):
        code = run(["audit", "--data", str(path), "--json", *flags])
        return code, json.loads(capsys.readouterr().out).get("fingerprint")

    _, first = audited(folder, "--fingerprint")
    club = CardRoom(shutil.copytree(folder, tmp_path / "later"))
    club.game_id = 1
    club.finish()
    club.fund(6)
    club.close()
    code, second = audited(club.folder.path, "--since", first.upper(), "--fingerprint")
    assert (code, second != first) == (0, True)
    assert audited(folder, "--since", second) == (1, None)
    assert run(["audit", "--data", str(folder), "--since", first[:-1]]) == 2
    assert "not a fingerprint" in capsys.readouterr().err
