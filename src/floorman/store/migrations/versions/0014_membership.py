"""Sanctions, members kept apart, staff notes, joining, deposit limits and data rights."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True)


def _member(name: str = "member", *, key: bool = False) -> sa.Column[int]:
    return sa.Column(
        name,
        sa.Integer,
        sa.ForeignKey("members.id"),
        primary_key=key,
        nullable=False,
        index=not key,
    )


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.String, nullable=False)


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, nullable=False)


def _time(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False)


def upgrade() -> None:
    op.create_table(
        "sanctions",
        *(_id(), _member(), _text("kind"), _text("reason"), _time("at"), _number("by")),
        sa.Column("until", sa.BigInteger),
        *(_number("game"), _number("table_no")),
        sa.Column("read", sa.Boolean, nullable=False),
        sa.Column("lifted_at", sa.BigInteger),
        sa.Column("lifted_by", sa.Integer),
        _text("lifted_because"),
    )
    op.create_table(
        "kept_apart",
        *(_member(key=True), _member("other", key=True)),
        *(_text("reason"), _time("at"), _number("by")),
    )
    op.create_table("staff_notes", _id(), _member(), _text("text"), _time("at"), _number("by"))
    op.create_table(
        "invitations",
        _id(),
        sa.Column("token", sa.String, nullable=False, unique=True),
        *(_text("label"), _number("uses"), _number("used"), _time("expires_at")),
        *(_time("at"), _number("by")),
    )
    op.create_table(
        "applications",
        *(_member(key=True), _text("message"), _time("at")),
        sa.Column("decided_by", sa.Integer),
    )
    op.create_index("applications_waiting", "applications", ["decided_by", "at"])
    op.create_table(
        "deposit_limits",
        *(_id(), _member(), _text("period")),
        sa.Column("amount", sa.BigInteger),
        _time("begins_at"),
    )
    op.create_table(
        "data_requests",
        *(_id(), _member(), _text("kind"), _text("text"), _text("answer"), _time("at")),
        sa.Column("answered_by", sa.Integer, index=True),
    )
    op.create_table(
        "erasures",
        *(_member(key=True), _time("at"), _number("by")),
        sa.Column("finished", sa.Boolean, nullable=False),
    )
