"""The store in a database."""

from collections.abc import Collection

from sqlalchemy import Connection, Select, Table, bindparam, delete, func, insert, select, update

from floorman.money.transfers import MONEY
from floorman.store import ledger, log_tally, schema
from floorman.store.acceptances import record_acceptances
from floorman.store.batch import RECEIPT_LIFE_MS, Batch, Fold, Letter, Receipt, StoredPart
from floorman.store.cashier_schema import new_shares
from floorman.store.codec import Codec, decode_snapshot, encode_snapshot, first_link, unfold
from floorman.store.database import Database
from floorman.store.hand_index import index_rows
from floorman.store.happenings import announce_end
from floorman.store.inserting import insert_rows
from floorman.store.schema import accounts, entries, games, letters, receipts, records, snapshots
from floorman.store.seal import Seal

_DROP_FOLDED = [
    delete(table).where(
        table.c.game == bindparam("g"),
        table.c.table_no == bindparam("t"),
        table.c.seq <= bindparam("s"),
    )
    for table in (entries, snapshots)
]
_OLDEST_RECEIPTS = select(receipts.c.id).order_by(receipts.c.id).limit(bindparam("most"))
_DROP_EXPIRED = delete(receipts).where(
    receipts.c.id.in_(_OLDEST_RECEIPTS), receipts.c.at < bindparam("before")
)


class SqlStore:
    def __init__(self, database: Database, seal: Seal | None) -> None:
        self.database = database
        self.codec = Codec(seal)
        self._receipts_expired_at = self._receipts_since = 0

    def new_game(self, kind: str, at: int) -> int:
        with self.database.write() as connection:
            return self._write_game(connection, kind, at)

    def _write_game(self, connection: Connection, kind: str, at: int) -> int:
        row = insert(games).values(kind=kind, opened_at=at).returning(games.c.id)
        return int(connection.execute(row).scalar_one())

    def commit(self, batch: Batch) -> list[bool]:
        with self.database.write() as connection:
            return self._write(connection, batch)

    def _write(self, connection: Connection, batch: Batch) -> list[bool]:
        # A second writer would fail here, on the entries' numbers.
        insert_rows(connection, entries, batch.entries)
        if batch.entries:
            log_tally.add(connection, batch.entries)
        if batch.folds:
            _fold(connection, batch.folds)
        if batch.postings:
            ledger.post(connection, batch.postings)
        insert_rows(connection, receipts, batch.receipts)
        insert_rows(connection, schema.remarks, batch.remarks)
        insert_rows(connection, letters, batch.letters_sent)
        if batch.joinings:
            record_acceptances(connection, batch.joinings)
        if batch.letters_read:
            connection.execute(delete(letters).where(letters.c.id.in_(batch.letters_read)))
        for outcome, finishes in batch.results:
            insert_rows(connection, schema.tournaments, [outcome])
            insert_rows(connection, schema.finishes, finishes)
            announce_end(connection, outcome)
        for game, at in batch.games_closed:
            connection.execute(update(games).where(games.c.id == game).values(closed_at=at))
        if batch.receipts:
            self._expire_receipts(connection, batch.receipts)
        return [_hold(connection, hold) for hold in batch.holds]

    def _expire_receipts(self, connection: Connection, new: list[Receipt]) -> None:
        """A few at a time, but faster than they come."""
        now = new[-1].at
        self._receipts_since += len(new)
        if abs(now - self._receipts_expired_at) > 1000:
            most = self._receipts_since + 500
            connection.execute(_DROP_EXPIRED, {"most": most, "before": now - RECEIPT_LIFE_MS})
            self._receipts_expired_at, self._receipts_since = now, 0

    def open_games(self) -> list[int]:
        with self.database.read() as connection:
            still_open = select(games.c.id).where(games.c.closed_at.is_(None)).order_by(games.c.id)
            return list(connection.scalars(still_open))

    def load(self, game: int) -> list[StoredPart]:
        with self.database.read() as connection:
            stake = load_part(connection, self.codec, game, 0)
            if not stake.seq:
                return []
            tables = range(1, last_table(connection, game) + 1)
            return [stake, *(load_part(connection, self.codec, game, no) for no in tables)]

    def receipts(self, since: int, of: Collection[int] | None = None) -> list[Receipt]:
        columns = [receipts.c[name] for name in Receipt._fields]
        with self.database.read() as connection:
            rows = select(*columns).where(receipts.c.at >= since).order_by(receipts.c.id)
            rows = rows if of is None else rows.where(receipts.c.game.in_(of))
            return list(map(Receipt._make, connection.execute(rows).all()))

    def letters(self) -> list[Letter]:
        with self.database.read() as connection:
            return [Letter(*row) for row in connection.execute(select(letters).order_by("id"))]

    def holds(self) -> list[tuple[str, str, int]]:
        held = select(accounts).where(accounts.c.name.startswith("hold:"), accounts.c.balance > 0)
        with self.database.read() as connection:
            return [(row.book, row.name, row.balance) for row in sorted(connection.execute(held))]


def _fold(connection: Connection, folds: list[Fold]) -> None:
    latest = {(fold.game, fold.table_no): fold for fold in folds}.values()
    for drop in _DROP_FOLDED:
        connection.execute(drop, [{"g": f.game, "t": f.table_no, "s": f.seq} for f in latest])
    insert_rows(connection, records, folds)
    insert_rows(connection, snapshots, [fold._replace(body=fold.snapshot) for fold in latest])
    players = [
        row
        for fold in folds
        if fold.filed
        for row in index_rows(fold.filed, fold.game, fold.table_no, fold.seq, fold.book)
    ]
    insert_rows(connection, schema.hand_players, players)
    insert_rows(connection, new_shares, [row for row in players if row.rake and row.book == MONEY])


def _hold(connection: Connection, hold: ledger.Posting) -> bool:
    transfer = hold.transfer
    covered = ledger.balance(connection, transfer.book, transfer.source) >= transfer.amount
    if covered:
        ledger.post(connection, [hold])
    return covered


def last_table(connection: Connection, game: int) -> int:
    return max(
        connection.scalar(select(func.max(table.c.table_no)).where(table.c.game == game)) or 0
        for table in (entries, records)
    )


def _rows_of(table: Table) -> Select[int, bytes, bytes]:
    return select(table.c.seq, table.c.body, table.c.hash).where(
        table.c.game == bindparam("g"), table.c.table_no == bindparam("t")
    )


ENTRIES = _rows_of(entries).order_by(entries.c.seq)
RECORDS = _rows_of(records).order_by(records.c.seq)
SNAPSHOT = _rows_of(snapshots)
_LAST_RECORD = _rows_of(records).add_columns(records.c.at).order_by(records.c.seq.desc()).limit(1)


def load_part(connection: Connection, codec: Codec, game: int, table_no: int) -> StoredPart:
    place = {"g": game, "t": table_no}
    stored = StoredPart(table_no, 0, first_link(game, table_no), None, [])
    if record := connection.execute(_LAST_RECORD, place).first():
        stored.seq, stored.hash, stored.folded_at = record.seq, record.hash, record.at
        snapshot = connection.execute(SNAPSHOT, place).first()
        if snapshot and snapshot.hash == record.hash and decode_snapshot(snapshot.body):
            stored.snapshot = snapshot.body
        else:
            for record in connection.execute(RECORDS, place):
                part = codec.rebuild(table_no, stored.snapshot, unfold(record.body))
                stored.snapshot = encode_snapshot(part)
    for entry in connection.execute(ENTRIES, place):
        stored.seq, stored.hash = entry.seq, entry.hash
        stored.entries.append(entry.body)
    return stored
