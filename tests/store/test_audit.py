"""The audit must be able to fail."""

import json

import pytest
from sqlalchemy import text

from floorman.cli import run
from floorman.hand import events, showdown
from floorman.store import codec
from floorman.store.audit import audit
from tests.cardroom import CardRoom


@pytest.fixture
def played(room_path):
    """Two raked hands in records, and a third in play."""
    club = CardRoom(room_path)
    club.open("casino")
    club.start(1, 2, 3)
    for _ in range(2):
        club.act(100, "call", "call")
        club.deal()
    club.act("call", "call")
    yield club
    club.folder.close()


def faults_after(club, statement, **parameters):
    with club.folder.database.write() as connection:
        assert connection.execute(text(statement), {"nul": b"\0"} | parameters).rowcount
    return " ".join(audit(club.folder.database).faults)


def test_clean_books_pass(played, capsys):
    assert run(["audit", "--data", str(played.folder.path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"ok": True, "hands": 2, "faults": []}


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("UPDATE accounts SET balance = balance + 1 WHERE name = 'member:2'", "member:2"),
        ("DELETE FROM accounts WHERE name = 'rake'", "Account rake"),
        ("UPDATE transfers SET amount = 14 WHERE reason = 'rake'", "the log calls for 15"),
        ("DELETE FROM transfers WHERE reason = 'buy_in' AND member = 3", "hold:1:member:3"),
        ("UPDATE transfers SET game = 7 WHERE reason = 'rake'", "Table 7-1 has transfers"),
        ("DELETE FROM records WHERE hand = 1", "gap after entry 0"),
        ("UPDATE records SET body = :nul WHERE hand = 2", "cannot be read"),
        ("UPDATE entries SET body = substr(body, 2) WHERE table_no > 0", "altered"),
        ("DELETE FROM entries WHERE seq = (SELECT MAX(seq) - 1 FROM entries)", "gap"),
        ("UPDATE hand_players SET rake = 0 WHERE member = 1", "member 1's rake"),
        ("UPDATE hand_players SET pot = 1 WHERE member = 2", "2's hands are wrongly indexed"),
        ("UPDATE hand_players SET at = 0 WHERE member = 3", "3's hands are wrongly indexed"),
    ],
)
def test_tampering_is_named(played, statement, named, capsys):
    assert named in faults_after(played, statement)
    assert run(["audit", "--data", str(played.folder.path)]) == 1
    assert named in capsys.readouterr().out


def test_a_forged_snapshot_is_named(played):
    table = codec.decode_snapshot(played.store.load(1)[1].snapshot)
    table.seat(0).stack += 5
    table.seat(1).stack -= 5
    forged = codec.encode_snapshot(table)
    assert "snapshot differs" in faults_after(
        played, "UPDATE snapshots SET body = :body", body=forged
    )


def test_an_engine_that_loses_a_chip_is_named(played, monkeypatch):
    def short(player, amount, *place):
        return events.Awarded(player, amount - 1, *place)

    monkeypatch.setattr(showdown, "Awarded", short)
    played.finish()
    assert "hand 3 do not add up" in audit(played.folder.database).faults[0]


def test_cards_that_are_not_the_decks_are_named(played):
    played.rig({1: "AsAd", 2: "AhAc", 3: "KsKd"}, "2c 3c 4c 5c 6c")
    played.finish()
    assert "not the deck's" in audit(played.folder.database).faults[0]


def test_a_folder_with_no_room_is_bad_input(tmp_path, capsys):
    assert run(["audit", "--data", str(tmp_path)]) == 2
    assert "no room" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
