"""The nodes that share a room, and which of them runs each game. No backup holds these rows."""

from sqlalchemy import BigInteger, Boolean, Column, String, Table

from floorman.store.schema import metadata

# A row is one life of a process: after any failure it joins again under a new id.
nodes = Table(
    "nodes",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("place", String, nullable=False),
    # The name that its connections to the database go by.
    Column("connections", String, nullable=False),
    Column("formats", String, nullable=False),
    Column("alone", Boolean, nullable=False),
    Column("stage", String, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
)

leases = Table(
    "leases",
    metadata,
    Column("game", BigInteger, primary_key=True, autoincrement=False),
    Column("node", BigInteger),
    Column("epoch", BigInteger, nullable=False),
    # Whether its last owner stopped without handing it over.
    Column("cut", Boolean, nullable=False),
)
