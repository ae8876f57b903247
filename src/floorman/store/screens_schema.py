"""The TVs that have been paired, and the logo that they show."""

from sqlalchemy import Column, Integer, LargeBinary, String, Table

from floorman.store.schema import metadata

screens = Table(
    "screens",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key_hash", String, nullable=False, unique=True),
    # The home host whose screen it is, or 0 for the room's own.
    Column("host", Integer, nullable=False, index=True),
    Column("game", Integer, nullable=False),
    Column("name", String, nullable=False),
)

logos = Table(
    "logos",
    metadata,
    Column("token", String, primary_key=True),
    Column("image", LargeBinary, nullable=False),
)
