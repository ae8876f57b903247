"""Each published version of the house rules, and who has accepted which (MEM-5)."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, String, Table

from floorman.store.schema import metadata

rule_versions = Table(
    "rule_versions",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("by", Integer, nullable=False),
    Column("note", String, nullable=False),
    Column("edition", LargeBinary, nullable=False),
    # Whether the open stakes have taken it. A start finishes what a crash cut short.
    Column("applied", Boolean, nullable=False),
)

acceptances = Table(
    "rule_acceptances",
    metadata,
    Column("member", Integer, primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("game", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
)
