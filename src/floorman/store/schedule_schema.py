"""The tables of standing orders and leaderboards."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, String, Table

from floorman.store.schema import metadata

# An order's id is its tournaments' `series`, so an id is never given out twice.
standing_orders = Table(
    "standing_orders",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("body", LargeBinary, nullable=False),
    Column("opened_up_to", String, nullable=False),
    Column("stopped", Boolean, nullable=False),
    sqlite_autoincrement=True,
)

leaderboards = Table(
    "leaderboards",
    metadata,
    Column("id", Integer, primary_key=True),
    *(Column(name, String, nullable=False) for name in ("name", "book", "formula")),
    *(Column(name, BigInteger, nullable=False) for name in ("series", "begins_at", "ends_at")),
    sqlite_autoincrement=True,
)
