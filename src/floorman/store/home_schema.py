"""The tables of home groups and their evenings, and of chat, notes and avatars.

None of it is in the log, so any row can be erased without breaking a hash.
"""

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

from floorman.store.members_schema import members
from floorman.store.schema import metadata

# A group's id names its tab in the ledger, so an id is never given out twice.
home_groups = Table(
    "home_groups",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", String, nullable=False),
    Column("token", String, nullable=False, unique=True),
    Column("symbol", String, nullable=False),
    Column("decimals", Integer, nullable=False),
    Column("season", Integer, nullable=False),
    sqlite_autoincrement=True,
)

# `counted_as` joins two people's results, and gives neither anything else of the other's.
group_members = Table(
    "group_members",
    metadata,
    Column("group_id", Integer, ForeignKey(home_groups.c.id), primary_key=True),
    Column("member", Integer, ForeignKey(members.c.id), primary_key=True, index=True),
    Column("has_hosted", Boolean, nullable=False),
    Column("counted_as", Integer),
)

evenings = Table(
    "evenings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("group_id", Integer, ForeignKey(home_groups.c.id), nullable=False, index=True),
    Column("season", Integer, nullable=False),
    Column("token", String, nullable=False, unique=True),
    Column("began_at", BigInteger, nullable=False),
)

evening_games = Table(
    "evening_games",
    metadata,
    Column("game", Integer, primary_key=True),
    Column("evening", Integer, ForeignKey(evenings.c.id), nullable=False, index=True),
)

# `said_id` is the sender's own id for the line.
chat_lines = Table(
    "chat_lines",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game", Integer, nullable=False),
    Column("table_no", Integer, nullable=False),
    Column("member", Integer, ForeignKey(members.c.id), nullable=False),
    Column("said_id", String, nullable=False),
    Column("text", String, nullable=False),
    Column("at", BigInteger, nullable=False),
    Index("chat_at_table", "game", "table_no", "id"),
    Index("chat_posts_once", "member", "game", "table_no", "said_id", unique=True),
    sqlite_autoincrement=True,
)

notes = Table(
    "notes",
    metadata,
    Column("writer", Integer, ForeignKey(members.c.id), primary_key=True),
    Column("subject", Integer, ForeignKey(members.c.id), primary_key=True),
    Column("text", String, nullable=False),
)

avatars = Table(
    "avatars",
    metadata,
    Column("member", Integer, ForeignKey(members.c.id), primary_key=True),
    Column("token", String, nullable=False, unique=True),
    Column("image", LargeBinary, nullable=False),
)
