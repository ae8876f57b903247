"""Joining the room, what is decided about a member, their own limits, and their data rights."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, String, Table

from floorman.store.members_schema import members
from floorman.store.schema import metadata


def _member(name: str = "member", *, key: bool = False) -> Column[int]:
    return Column(
        name, Integer, ForeignKey(members.c.id), primary_key=key, nullable=False, index=not key
    )


def _recorded() -> tuple[Column[int], Column[int]]:
    return Column("at", BigInteger, nullable=False), Column("by", Integer, nullable=False)


# A row is never deleted. `game` and `table_no` are 0 except in a bar, and no `until` is for good.
sanctions = Table(
    "sanctions",
    metadata,
    Column("id", Integer, primary_key=True),
    _member(),
    *(Column(name, String, nullable=False) for name in ("kind", "reason")),
    *_recorded(),
    Column("until", BigInteger),
    *(Column(name, Integer, nullable=False) for name in ("game", "table_no")),
    Column("read", Boolean, nullable=False),
    Column("lifted_at", BigInteger),
    Column("lifted_by", Integer),
    Column("lifted_because", String, nullable=False),
)

# Each pair is stored both ways round.
kept_apart = Table(
    "kept_apart",
    metadata,
    _member(key=True),
    _member("other", key=True),
    Column("reason", String, nullable=False),
    *_recorded(),
)

staff_notes = Table(
    "staff_notes",
    metadata,
    Column("id", Integer, primary_key=True),
    _member(),
    Column("text", String, nullable=False),
    *_recorded(),
)

invitations = Table(
    "invitations",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("token", String, nullable=False, unique=True),
    Column("label", String, nullable=False),
    *(Column(name, Integer, nullable=False) for name in ("uses", "used")),
    Column("expires_at", BigInteger, nullable=False),
    *_recorded(),
)

# `decided_by` is empty while it waits.
applications = Table(
    "applications",
    metadata,
    _member(key=True),
    Column("message", String, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("decided_by", Integer),
    Index("applications_waiting", "decided_by", "at"),
)

# Of a member's rows for a period, the latest that has begun stands. No `amount` is no limit.
deposit_limits = Table(
    "deposit_limits",
    metadata,
    Column("id", Integer, primary_key=True),
    _member(),
    Column("period", String, nullable=False),
    Column("amount", BigInteger),
    Column("begins_at", BigInteger, nullable=False),
)

# `answered_by` is empty while it waits.
data_requests = Table(
    "data_requests",
    metadata,
    Column("id", Integer, primary_key=True),
    _member(),
    *(Column(name, String, nullable=False) for name in ("kind", "text", "answer")),
    Column("at", BigInteger, nullable=False),
    Column("answered_by", Integer, index=True),
)

# `finished` is false while something is still kept under MEM-6.
erasures = Table(
    "erasures",
    metadata,
    _member(key=True),
    *_recorded(),
    Column("finished", Boolean, nullable=False),
)
