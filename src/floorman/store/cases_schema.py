"""The integrity desk's cases, and the stops of the room that a claim is checked against."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    String,
    Table,
)

from floorman.store.schema import RowId, metadata


def _case(*, key: bool) -> Column[int]:
    return Column(
        "case_id", Integer, ForeignKey("cases.id"), primary_key=key, index=not key, nullable=False
    )


# While a case is open, anything more on its `subject` joins it. `slip` is its decision's form.
cases = Table(
    "cases",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("kind", String, nullable=False),
    Column("subject", String, nullable=False, index=True),
    Column("finding", Integer, index=True),
    Column("opened_at", BigInteger, nullable=False),
    Column("closed_at", BigInteger, index=True),
    Column("upheld", Boolean, nullable=False),
    *(Column(name, String, nullable=False) for name in ("clause", "reason", "slip")),
)

case_suspects = Table(
    "case_suspects",
    metadata,
    _case(key=True),
    Column("member", Integer, primary_key=True),
)

# One that is taken out keeps its row: whoever played in it still has an interest in the case.
# `flows` lists [loser, winner, amount].
case_hands = Table(
    "case_hands",
    metadata,
    _case(key=True),
    Column("game", Integer, primary_key=True),
    Column("table_no", Integer, primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    *(Column(name, BigInteger, nullable=False) for name in ("number", "at", "pot")),
    Column("book", String, nullable=False),
    Column("flows", JSON, nullable=False),
    Column("removed", Boolean, nullable=False),
)

# Triggers refuse every change but an erasure's blotting of `text`.
case_history = Table(
    "case_history",
    metadata,
    Column("id", RowId, primary_key=True),
    _case(key=False),
    Column("at", BigInteger, nullable=False),
    Column("by", Integer, nullable=False),
    Column("deed", String, nullable=False),
    *(Column(name, Integer, nullable=False) for name in ("member", "game")),
    Column("text", String, nullable=False),
)

case_reports = Table(
    "case_reports",
    metadata,
    Column("id", RowId, primary_key=True),
    _case(key=False),
    Column("member", Integer, nullable=False, index=True),
    Column("at", BigInteger, nullable=False),
    Column("text", String, nullable=False),
)

# A copy of a chat line or of a picture. `source` is the line's id or the picture's token.
case_evidence = Table(
    "case_evidence",
    metadata,
    Column("id", RowId, primary_key=True),
    _case(key=False),
    Column("member", Integer, nullable=False),
    Column("source", String, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("text", String, nullable=False),
    Column("image", LargeBinary),
    Column("taken_down", Boolean, nullable=False),
)

case_notices = Table(
    "case_notices",
    metadata,
    Column("id", RowId, primary_key=True),
    _case(key=False),
    Column("member", Integer, nullable=False, index=True),
    Column("at", BigInteger, nullable=False),
    Column("message", String, nullable=False),
    Column("read", Boolean, nullable=False),
)

case_transfers = Table(
    "case_transfers",
    metadata,
    _case(key=True),
    Column("transfer", BigInteger, primary_key=True),
)

dismissals = Table(
    "dismissals",
    metadata,
    Column("finding", Integer, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("by", Integer, nullable=False),
    Column("reason", String, nullable=False),
)

room_starts = Table(
    "room_starts",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("at", BigInteger, nullable=False),
)

maintenances = Table(
    "maintenances",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("starts_at", BigInteger, nullable=False),
    Column("ends_at", BigInteger, nullable=False),
)
