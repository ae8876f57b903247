"""Home groups and their evenings; chat, notes and avatars."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "home_groups",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("token", sa.String, nullable=False, unique=True),
        sa.Column("symbol", sa.String, nullable=False),
        sa.Column("decimals", sa.Integer, nullable=False),
        sa.Column("season", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "group_members",
        sa.Column("group_id", sa.Integer, sa.ForeignKey("home_groups.id"), primary_key=True),
        sa.Column("member", sa.Integer, sa.ForeignKey("members.id"), primary_key=True, index=True),
        sa.Column("has_hosted", sa.Boolean, nullable=False),
        sa.Column("counted_as", sa.Integer),
    )
    op.create_table(
        "evenings",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "group_id", sa.Integer, sa.ForeignKey("home_groups.id"), nullable=False, index=True
        ),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("token", sa.String, nullable=False, unique=True),
        sa.Column("began_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "evening_games",
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("evening", sa.Integer, sa.ForeignKey("evenings.id"), nullable=False, index=True),
    )
    op.create_table(
        "chat_lines",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("game", sa.Integer, nullable=False),
        sa.Column("table_no", sa.Integer, nullable=False),
        sa.Column("member", sa.Integer, sa.ForeignKey("members.id"), nullable=False),
        sa.Column("said_id", sa.String, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("chat_at_table", "chat_lines", ["game", "table_no", "id"])
    op.create_index(
        "chat_posts_once", "chat_lines", ["member", "game", "table_no", "said_id"], unique=True
    )
    op.create_table(
        "notes",
        sa.Column("writer", sa.Integer, sa.ForeignKey("members.id"), primary_key=True),
        sa.Column("subject", sa.Integer, sa.ForeignKey("members.id"), primary_key=True),
        sa.Column("text", sa.String, nullable=False),
    )
    op.create_table(
        "avatars",
        sa.Column("member", sa.Integer, sa.ForeignKey("members.id"), primary_key=True),
        sa.Column("token", sa.String, nullable=False, unique=True),
        sa.Column("image", sa.LargeBinary, nullable=False),
    )
