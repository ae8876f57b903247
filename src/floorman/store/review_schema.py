"""Links by which members share their hands."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, String, Table

from floorman.store.schema import metadata

shared_hands = Table(
    "shared_hands",
    metadata,
    Column("token", String, primary_key=True),
    Column("member", Integer, nullable=False, index=True),
    Column("game", Integer, nullable=False),
    Column("table_no", Integer, nullable=False),
    Column("seq", BigInteger, nullable=False),
    Column("hide_names", Boolean, nullable=False),
    Column("hide_cards", Boolean, nullable=False),
    Column("at", BigInteger, nullable=False),
)
