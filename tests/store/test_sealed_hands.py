"""Whoever has the database or a backup, and not the key, learns no card of a hand in play."""

import shutil
import zipfile
from hashlib import sha256

import pytest

from floorman.cards import secret
from floorman.cards.deck import DECK, UNKNOWN
from floorman.store.backups.making import make_backup
from floorman.store.sql import SqlStore
from floorman.table.events import HandStarted
from tests.cardroom import CardRoom


def files_of(club, tmp_path, passphrase=None):
    """The database, its WAL, and a backup both packed and unpacked."""
    out = tmp_path / "backup.zip"
    make_backup(club.folder.path, out, passphrase, lambda *_: None)
    with zipfile.ZipFile(out) as backup:
        unpacked = [backup.read(name) for name in backup.namelist()]
    database, wal = ((club.folder.path / name).read_bytes() for name in ("room.db", "room.db-wal"))
    assert wal
    return b"".join([database, wal, out.read_bytes(), *unpacked])


def stored_events(club):
    keyless = SqlStore(club.folder.database, seal=None)
    table = keyless.load(club.game_id)[1]
    return [event for body in table.entries for event in keyless.codec.decode_entry(body).events]


@pytest.mark.parametrize("passphrase", [None, "a long passphrase"])
def test_no_file_holds_the_key_the_secret_or_a_salt(club, tmp_path, passphrase):
    club.open()
    club.start(1, 2, 3)
    club.act("call", "call", "check")
    seed, key = club.table.deal.secret.seed, (club.folder.path / "room.key").read_bytes()
    files = files_of(club, tmp_path, passphrase)
    assert secret.commitment(seed) in files
    for hidden in seed, key[:32], key[32:], bytes(club.hand.deck[-20:]), *secret.salts(seed):
        assert hidden not in files
        assert hidden.hex().encode() not in files


def test_other_hidden_cards_leave_every_stored_row_as_it_was(tmp_path, empty_room):
    """But for the sealed secret, the commitment, and the chain's hashes over them."""

    def deal(name, burned):
        club = CardRoom(shutil.copytree(empty_room, tmp_path / name))
        club.open()
        club.start(1, 2, 3)
        club.finish()
        club.random.randbytes(burned)
        club.deal()
        club.act(30, "call")
        [start] = [event for event in stored_events(club) if type(event) is HandStarted]
        sealed = club.folder.seal.close(club.table.deal.secret.seed)
        with club.folder.database.read() as connection:
            tables = connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE type='table'")
            rows = {
                table: connection.exec_driver_sql(f"SELECT * FROM {table}").all()
                for table in tables.scalars().all()
            }
        rows["entries"] = [
            row.body.replace(start.commitment, b"").replace(sealed, b"") for row in rows["entries"]
        ]
        holes = club.hand.holes
        club.close()
        return holes, rows

    (holes, rows), (other_holes, other_rows) = deal("one", 0), deal("other", 4)
    assert all(mine != theirs for mine, theirs in zip(holes, other_holes, strict=True))
    assert rows == other_rows


def test_the_commitment_cannot_be_searched_for_a_card(club, tmp_path):
    """It is one hash of 52 others, each salted, and none of those is stored."""
    club.open()
    club.start(1, 2, 3)
    seed, files = club.table.deal.secret.seed, files_of(club, tmp_path)
    seals, salts = secret.seals(seed), secret.salts(seed)
    [start] = [event for event in stored_events(club) if type(event) is HandStarted]
    assert start.secret.seed is None
    assert start.commitment == sha256(b"".join(seals)).digest()
    assert not any(seal in files for seal in seals)
    assert len(set(salts)) == len(DECK)
    assert min(map(len, salts)) >= 16
    assert not set(salts) & set(secret.salts(bytes(len(seed))))
    assert not set(seals) & {secret.seal(b"", card) for card in DECK}

    keyless = SqlStore(club.folder.database, seal=None)
    stored = keyless.load(club.game_id)[1]
    hand = keyless.codec.rebuild(1, stored.snapshot, stored.entries).deal.hand
    assert {card for cards in (*hand.holes, hand.deck) for card in cards} == {UNKNOWN}
