"""Paired TVs, and the room's logo."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "screens",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key_hash", sa.String, nullable=False, unique=True),
        sa.Column("host", sa.Integer, nullable=False, index=True),
        sa.Column("game", sa.Integer, nullable=False),
        sa.Column("name", sa.String, nullable=False),
    )
    op.create_table(
        "logos",
        sa.Column("token", sa.String, primary_key=True),
        sa.Column("image", sa.LargeBinary, nullable=False),
    )
