"""The names by which hand histories know people."""

from sqlalchemy import Column, ForeignKey, Integer, String, Table

from floorman.store.schema import metadata

screen_names = Table(
    "screen_names",
    metadata,
    Column("member", Integer, ForeignKey("members.id"), primary_key=True),
    Column("name", String, nullable=False),
    Column("name_key", String, nullable=False, unique=True),
)
