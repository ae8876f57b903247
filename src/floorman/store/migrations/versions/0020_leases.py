"""The nodes that share a room, and their leases."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_table(
        "nodes",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("place", sa.String, nullable=False),
        sa.Column("connections", sa.String, nullable=False),
        sa.Column("formats", sa.String, nullable=False),
        sa.Column("alone", sa.Boolean, nullable=False),
        sa.Column("stage", sa.String, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "leases",
        sa.Column("game", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("node", sa.BigInteger),
        sa.Column("epoch", sa.BigInteger, nullable=False),
        sa.Column("cut", sa.Boolean, nullable=False),
    )
