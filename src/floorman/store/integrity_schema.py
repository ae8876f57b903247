"""What scans have found, and the devices and addresses that members have used."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
)

from floorman.store.schema import RowId, metadata

scans = Table(
    "scans",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("started_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    Column("hands", BigInteger, nullable=False),
    Column("pairs", BigInteger, nullable=False),
    Column("failed", Boolean, nullable=False),
)

# `second` is 0 in a finding about one member. A row is never deleted, so a case may name it.
findings = Table(
    "findings",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("kind", String, nullable=False),
    Column("first", Integer, nullable=False),
    Column("second", Integer, nullable=False, index=True),
    Column("score", Float, nullable=False),
    Column("shared_hands", BigInteger, nullable=False),
    *(Column(name, String, nullable=False) for name in ("measure", "comparison", "rarity")),
    Column("found_at", BigInteger, nullable=False),
    Column("seen_at", BigInteger, nullable=False),
    Column("stands", Boolean, nullable=False),
    Index("findings_once", "first", "second", "kind", unique=True),
)

finding_hands = Table(
    "finding_hands",
    metadata,
    Column("finding", Integer, ForeignKey("findings.id"), primary_key=True),
    Column("place", Integer, primary_key=True),
    Column("record", BigInteger, nullable=False),
)

# `mark` is a keyed hash of a device's cookie or of an address.
traces = Table(
    "traces",
    metadata,
    Column("member", Integer, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("mark", LargeBinary, primary_key=True),
    Column("day", Integer, primary_key=True, index=True),
    sqlite_with_rowid=False,
)
