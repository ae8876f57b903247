"""The API's tokens, the answers that it has given to writes, and webhooks."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
)

from floorman.store.schema import RowId, metadata

api_tokens = Table(
    "api_tokens",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("token_hash", LargeBinary, nullable=False, unique=True),
    *(Column(name, String, nullable=False) for name in ("name", "scopes")),
    *(Column(name, Integer, nullable=False) for name in ("per_minute", "made_by")),
    Column("made_at", BigInteger, nullable=False),
    *(Column(name, BigInteger) for name in ("used_at", "revoked_at")),
)

# The answer is sealed, as it may hold a claim link. It is empty while a game decides.
api_answers = Table(
    "api_answers",
    metadata,
    Column("token", Integer, ForeignKey("api_tokens.id"), primary_key=True),
    Column("key_hash", LargeBinary, primary_key=True),
    Column("request_hash", LargeBinary, nullable=False),
    Column("member", Integer, nullable=False, index=True),
    Column("entries_before", Integer),
    Column("answer", LargeBinary),
)

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("url", String, nullable=False),
    *(Column(name, Boolean, nullable=False) for name in ("own_network", "paused")),
    Column("secret", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)

webhook_topics = Table(
    "webhook_topics",
    metadata,
    Column("topic", String, primary_key=True),
    Column("webhook", Integer, ForeignKey("webhooks.id"), primary_key=True),
)

# `subject` is the member, transfer or game. `due_at` is empty once no further try is planned.
deliveries = Table(
    "deliveries",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("webhook", Integer, ForeignKey("webhooks.id"), nullable=False),
    Column("topic", String, nullable=False),
    *(Column(name, BigInteger, nullable=False) for name in ("subject", "at")),
    *(Column(name, BigInteger) for name in ("due_at", "tried_at")),
    Column("failures", Integer, nullable=False),
    Column("outcome", String, nullable=False),
    Index("deliveries_due", "webhook", "due_at"),
    Index("deliveries_in_order", "webhook", "id"),
    sqlite_autoincrement=True,
)
