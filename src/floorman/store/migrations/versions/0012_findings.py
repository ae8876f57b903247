"""Integrity scans, their findings, and members' devices and addresses."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

ROW_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "scans",
        sa.Column("id", ROW_ID, primary_key=True),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("ended_at", sa.BigInteger, nullable=False),
        sa.Column("hands", sa.BigInteger, nullable=False),
        sa.Column("pairs", sa.BigInteger, nullable=False),
        sa.Column("failed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "findings",
        sa.Column("id", ROW_ID, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("first", sa.Integer, nullable=False),
        sa.Column("second", sa.Integer, nullable=False, index=True),
        sa.Column("score", sa.Float, nullable=False),
        sa.Column("shared_hands", sa.BigInteger, nullable=False),
        sa.Column("measure", sa.String, nullable=False),
        sa.Column("comparison", sa.String, nullable=False),
        sa.Column("rarity", sa.String, nullable=False),
        sa.Column("found_at", sa.BigInteger, nullable=False),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
        sa.Column("stands", sa.Boolean, nullable=False),
    )
    op.create_index("findings_once", "findings", ["first", "second", "kind"], unique=True)
    op.create_table(
        "finding_hands",
        sa.Column("finding", sa.Integer, sa.ForeignKey("findings.id"), primary_key=True),
        sa.Column("place", sa.Integer, primary_key=True),
        sa.Column("record", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "traces",
        sa.Column("member", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String, primary_key=True),
        sa.Column("mark", sa.LargeBinary, primary_key=True),
        sa.Column("day", sa.Integer, primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
