"""Members' requests to the cashier, tickets that staff grant, rakeback, and the day books."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    text,
)

from floorman.store.schema import RowId, metadata

_UNPAID = text("transfer IS NULL")

# `entry` is the cashier's entry that an approval made.
cashier_requests = Table(
    "cashier_requests",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("slip", String, nullable=False, unique=True),
    Column("member", Integer, nullable=False),
    Column("kind", String, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("note", String, nullable=False),
    Column("asked_at", BigInteger, nullable=False),
    Column("state", String, nullable=False),
    Column("answer", String, nullable=False),
    Column("ended_by", Integer),
    Column("ended_at", BigInteger),
    Column("entry", BigInteger),
    Index("cashier_requests_of_member", "member", "id"),
    Index("cashier_requests_by_state", "state", "id"),
    Index("cashier_requests_in_order", "ended_at"),
)

# Who granted or withdrew tickets, and why.
ticket_entries = Table(
    "ticket_entries",
    metadata,
    Column("transfer", RowId, ForeignKey("transfers.id"), primary_key=True),
    Column("slip", String, nullable=False, unique=True),
    Column("cashier", Integer, nullable=False),
    Column("note", String, nullable=False),
)

# In hundredths of a percent. Member 0 stands for everyone who has no rate of their own.
rakeback_rates = Table(
    "rakeback_rates",
    metadata,
    Column("member", Integer, primary_key=True),
    Column("rate", Integer, nullable=False),
)

rakeback_periods = Table(
    "rakeback_periods",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("first_day", Integer, nullable=False, unique=True),
    *(Column(name, Integer, nullable=False) for name in ("last_day", "members", "paid_by")),
    *(Column(name, BigInteger, nullable=False) for name in ("amount", "paid_at")),
)

# Fixed with their period. `transfer` is filled in by the commit that pays one.
rakeback_payments = Table(
    "rakeback_payments",
    metadata,
    Column("period", Integer, ForeignKey("rakeback_periods.id"), primary_key=True),
    Column("member", Integer, primary_key=True),
    *(Column(name, BigInteger, nullable=False) for name in ("rake", "rate", "amount")),
    Column("transfer", BigInteger),
    Index("rakeback_unpaid", "period", "member", sqlite_where=_UNPAID, postgresql_where=_UNPAID),
    sqlite_with_rowid=False,
)

# The rest are running totals of the room's money. A day is a date's ordinal.

# From `since` on, days follow this zone, and none is before `least_day`.
day_zones = Table(
    "day_zones",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("since", BigInteger, nullable=False),
    Column("zone", String, nullable=False),
    Column("least_day", Integer, nullable=False),
)

# One row: the last transfer that the totals include.
day_mark = Table("day_mark", metadata, Column("transfer", BigInteger, nullable=False))

# What reached and what left each kind of account.
day_flows = Table(
    "day_flows",
    metadata,
    Column("day", Integer, primary_key=True),
    *(Column(name, String, primary_key=True) for name in ("kind", "reason")),
    *(Column(name, BigInteger, nullable=False) for name in ("credit", "debit")),
    sqlite_with_rowid=False,
)

# Rake and fees taken, and overlays paid, by game and table.
day_takings = Table(
    "day_takings",
    metadata,
    Column("account", String, primary_key=True),
    *(Column(name, Integer, primary_key=True) for name in ("day", "game", "table_no")),
    Column("live", Boolean, primary_key=True),
    *(Column(name, BigInteger, nullable=False) for name in ("count", "amount")),
    sqlite_with_rowid=False,
)

day_shares = Table(
    "day_shares",
    metadata,
    *(Column(name, Integer, primary_key=True) for name in ("member", "day")),
    *(Column(name, BigInteger, nullable=False) for name in ("hands", "rake")),
    sqlite_with_rowid=False,
)

# Players' shares of the rake, on their way to `day_shares`. A table's commit only appends here.
new_shares = Table(
    "new_shares",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("member", Integer, nullable=False),
    *(Column(name, BigInteger, nullable=False) for name in ("at", "rake")),
)
