"""One-time links, authenticators, and the log of what staff did."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, LargeBinary, String, Table

from floorman.store.schema import RowId, metadata

claims = Table(
    "claims",
    metadata,
    Column("member", Integer, ForeignKey("members.id"), primary_key=True),
    Column("token_hash", LargeBinary, nullable=False, unique=True),
    Column("made_by", Integer, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("drops_authenticator", Boolean, nullable=False),
    Column("api_token", Integer),
)

# Both secrets are sealed under the room's key. A draft becomes the secret with its first code.
authenticators = Table(
    "authenticators",
    metadata,
    Column("member", Integer, ForeignKey("members.id"), primary_key=True),
    Column("secret", LargeBinary),
    Column("draft", LargeBinary),
    Column("last_step", BigInteger, nullable=False),
)

recovery_codes = Table(
    "recovery_codes",
    metadata,
    Column("member", Integer, ForeignKey("members.id"), primary_key=True),
    Column("code_hash", LargeBinary, primary_key=True),
)

# Triggers refuse every change but a new last line.
staff_log = Table(
    "staff_log",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("at", BigInteger, nullable=False, index=True),
    Column("member", Integer, nullable=False, index=True),
    Column("role", String, nullable=False),
    Column("area", String, nullable=False, index=True),
    Column("action", String, nullable=False),
    Column("place", String, nullable=False),
    Column("details", String, nullable=False),
    Column("hash", LargeBinary, nullable=False),
)
