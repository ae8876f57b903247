"""The register: who members are in real life, their documents, consents and sponsors."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Integer,
    LargeBinary,
    String,
    Table,
)

from floorman.store.members_schema import members
from floorman.store.schema import metadata


def _member(*, key: bool = False) -> Column[int]:
    return Column(
        "member", Integer, ForeignKey(members.c.id), primary_key=key, nullable=False, index=not key
    )


def _recorded() -> tuple[Column[int], Column[int]]:
    return Column("at", BigInteger, nullable=False), Column("by", Integer, nullable=False)


member_details = Table(
    "member_details",
    metadata,
    _member(key=True),
    Column("born", Date),
    *(
        Column(name, String, nullable=False)
        for name in ("full_name", "birthplace", "city", "email", "phone")
    ),
    # A digest of the row that was imported, which is known again after the details are corrected.
    Column("imported_as", LargeBinary),
    Column("opening_balance_due", Boolean, nullable=False),
)

# What a search reads. It is apart from the details so that reading all of it is quick.
member_words = Table(
    "member_words", metadata, _member(key=True), Column("words", String, nullable=False)
)

# Only added to: the latest row for a member and purpose stands.
consents = Table(
    "consents",
    metadata,
    Column("id", Integer, primary_key=True),
    _member(),
    Column("purpose", String, nullable=False),
    Column("given", Boolean, nullable=False),
    *_recorded(),
)

# The same: the latest row for a member stands.
house_ties = Table(
    "house_ties",
    metadata,
    Column("id", Integer, primary_key=True),
    _member(),
    Column("tie", String, nullable=False),
    Column("approved", Boolean, nullable=False),
    *_recorded(),
)

sponsors = Table(
    "sponsors",
    metadata,
    _member(key=True),
    Column("game", Integer, primary_key=True, index=True),
    Column("brand", String, nullable=False),
    *_recorded(),
)

# `numbers`, `scan` and `photo` are sealed. The pictures come last, so that a list skips them.
identity_documents = Table(
    "identity_documents",
    metadata,
    Column("id", Integer, primary_key=True),
    _member(),
    Column("kind", String, nullable=False),
    *_recorded(),
    Column("marked_false", Boolean, nullable=False),
    *(Column(name, LargeBinary) for name in ("numbers", "scan", "photo")),
    sqlite_autoincrement=True,
)

# It outlives the document.
identity_log = Table(
    "identity_log",
    metadata,
    Column("id", Integer, primary_key=True),
    _member(),
    Column("document", Integer, nullable=False),
    Column("deed", String, nullable=False),
    *_recorded(),
)
