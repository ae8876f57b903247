"""Versions of the house rules, and their acceptance."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "rule_versions",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("by", sa.Integer, nullable=False),
        sa.Column("note", sa.String, nullable=False),
        sa.Column("edition", sa.LargeBinary, nullable=False),
        sa.Column("applied", sa.Boolean, nullable=False),
    )
    op.create_table(
        "rule_acceptances",
        sa.Column("member", sa.Integer, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("game", sa.Integer, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
