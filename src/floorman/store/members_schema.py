"""The office's tables: people, their sessions, who is let in where, and the cashier's entries."""

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    text,
)

from floorman.store.schema import RowId, metadata

_NO_GUEST = text("kind != 'guest'")

# The log knows people by id alone, so an id is never given out twice.
members = Table(
    "members",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", String, nullable=False),
    Column("role", String, nullable=False),
    Column("name", String, nullable=False),
    Column("name_key", String, nullable=False),
    Column("avatar", String, nullable=False),
    Column("password_hash", String),
    Column("joined_at", BigInteger, nullable=False),
    Index("members_by_name", "name_key"),
    Index(
        "members_own_their_name",
        "name_key",
        unique=True,
        sqlite_where=_NO_GUEST,
        postgresql_where=_NO_GUEST,
    ),
    sqlite_autoincrement=True,
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", LargeBinary, primary_key=True),
    Column("member", Integer, ForeignKey("members.id"), nullable=False, index=True),
    Column("expires_at", BigInteger, nullable=False, index=True),
    Column("opened_at", BigInteger),
    Column("device", String),
    Column("address", String),
)

room_settings = Table(
    "room_settings",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", LargeBinary, nullable=False),
)

# The unguessable part of a private game's link.
game_links = Table(
    "game_links",
    metadata,
    Column("game", Integer, primary_key=True),
    Column("token", String, nullable=False, unique=True),
)

admissions = Table(
    "admissions",
    metadata,
    Column("member", Integer, ForeignKey("members.id"), primary_key=True),
    Column("game", Integer, primary_key=True),
)

# Who recorded a transfer at the cashier's desk, and why. Never updated or deleted (MEM-2).
cashier_entries = Table(
    "cashier_entries",
    metadata,
    Column("transfer", RowId, ForeignKey("transfers.id"), primary_key=True),
    Column("slip", String, nullable=False, unique=True),
    Column("cashier", Integer, ForeignKey("members.id"), nullable=False),
    Column("note", String, nullable=False),
    Column("corrects", BigInteger, unique=True),
)
