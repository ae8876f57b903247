"""The tables of the log and the ledger. Each change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    text,
)

from floorman.hand.habits import Habits

metadata = MetaData()

# SQLite makes a column its row id only if the type is exactly INTEGER.
RowId = BigInteger().with_variant(Integer, "sqlite")


def _place(*, key: bool) -> list[Column[int]]:
    return [
        Column("game", Integer, primary_key=key, nullable=False),
        Column("table_no", Integer, primary_key=key, nullable=False),
    ]


games = Table(
    "games",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("kind", String, nullable=False),
    Column("opened_at", BigInteger, nullable=False),
    Column("closed_at", BigInteger),
)

# One command's events at one table. Rows stay here only until they fold into a record.
entries = Table(
    "entries",
    metadata,
    *_place(key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("body", LargeBinary, nullable=False),
    Column("hash", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

# A run of entries, compressed, ending at `seq`. It holds at most one hand, and that one whole.
records = Table(
    "records",
    metadata,
    Column("id", RowId, primary_key=True),
    *_place(key=False),
    Column("seq", BigInteger, nullable=False),
    Column("hand", BigInteger),
    Column("at", BigInteger, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("hash", LargeBinary, nullable=False),
    Index("records_in_order", "game", "table_no", "seq", unique=True),
)

_LUCK_DUE = text("luck IS NULL")

# Each player's part in a recorded hand: an index into `records`, and whose rake it was. A member's
# rows lie together in order of time, so a search needs no second index for each commit to write.
# Join it to `records` on `SAME_HAND`.
hand_players = Table(
    "hand_players",
    metadata,
    Column("member", Integer, primary_key=True),
    Column("at", BigInteger, primary_key=True),
    *_place(key=True),
    Column("seq", BigInteger, primary_key=True),
    *(Column(name, String, nullable=False) for name in ("book", "variant")),
    *(Column(name, BigInteger, nullable=False) for name in ("big_blind", "pot", "company")),
    *(Column(name, Integer, nullable=False) for name in Habits.__struct_fields__),
    Column("net", BigInteger, nullable=False),
    Column("rake", BigInteger, nullable=False),
    # What an all-in won above its fair share. Empty until that has been worked out.
    Column("luck", BigInteger),
    Index("luck_due", "at", sqlite_where=_LUCK_DUE, postgresql_where=_LUCK_DUE),
    sqlite_with_rowid=False,
)
SAME_HAND = [hand_players.c[name] == records.c[name] for name in ("at", "game", "table_no", "seq")]

# A table's state after its last record. Disposable: without it, the records are replayed.
snapshots = Table(
    "snapshots",
    metadata,
    *_place(key=True),
    Column("seq", BigInteger, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("hash", LargeBinary, nullable=False),
)

receipts = Table(
    "receipts",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("game", Integer, nullable=False),
    Column("member", Integer, nullable=False),
    Column("command", String, nullable=False),
    Column("at", BigInteger, nullable=False),
)

# Why the floor acted. Free text may name people, so it stays out of the log and can be erased.
remarks = Table(
    "remarks",
    metadata,
    *_place(key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("member", Integer, nullable=False),
    Column("text", String, nullable=False),
)

# From one game to another. Written with the sender's events, deleted with the receiver's.
letters = Table(
    "letters",
    metadata,
    Column("id", String, primary_key=True),
    Column("game", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

# These two are an index into the logs of tournaments that are over.
tournaments = Table(
    "tournaments",
    metadata,
    Column("game", Integer, primary_key=True),
    *(Column(name, String, nullable=False) for name in ("name", "book", "stage")),
    Column("private", Boolean, nullable=False),
    *(
        Column(name, BigInteger, nullable=False)
        for name in ("series", "buy_in", "entries", "pool", "ended_at")
    ),
    Index("tournaments_in_order", "ended_at"),
)

# The place is 0 for one who had none: out in a flight, or still in when it was cancelled.
finishes = Table(
    "finishes",
    metadata,
    Column("game", Integer, primary_key=True),
    Column("member", Integer, primary_key=True),
    *(
        Column(name, BigInteger, nullable=False)
        for name in ("place", "prize", "bounties", "knockouts")
    ),
    Column("disqualified", Boolean, nullable=False),
    Index("finishes_of_member", "member", "game"),
    sqlite_with_rowid=False,
)

accounts = Table(
    "accounts",
    metadata,
    Column("book", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("balance", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

IN_CASH = text("(source LIKE 'till:%' OR target LIKE 'till:%')")
"""A query must repeat this to use its index."""

# Never updated or deleted (MEM-2). A game's transfers name the entry that caused them.
transfers = Table(
    "transfers",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("book", String, nullable=False),
    Column("source", String, nullable=False),
    Column("target", String, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("reason", String, nullable=False),
    Column("member", Integer),
    Column("game", Integer),
    Column("table_no", Integer),
    Column("seq", BigInteger),
    Index("transfers_of_member", "member", "book", "id"),
    Index("transfers_of_game", "game", "table_no", "seq"),
    Index("transfers_in_cash", "book", "id", sqlite_where=IN_CASH, postgresql_where=IN_CASH),
)

# The hash of the ledger up to `transfer`, which is the last of `size` that were posted together.
ledger_links = Table(
    "ledger_links",
    metadata,
    Column("transfer", RowId, primary_key=True, autoincrement=False),
    Column("size", Integer, nullable=False),
    Column("hash", LargeBinary, nullable=False),
)

# One row: see `log_tally.py`.
log_tally = Table(
    "log_tally",
    metadata,
    *(Column(name, BigInteger, nullable=False) for name in ("entries", "games", "tables")),
)
