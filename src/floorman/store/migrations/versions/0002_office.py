"""Members, sessions, the room's settings, private games and the cashier's entries."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "members",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("role", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("name_key", sa.String, nullable=False),
        sa.Column("avatar", sa.String, nullable=False),
        sa.Column("password_hash", sa.String),
        sa.Column("joined_at", sa.BigInteger, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("members_by_name", "members", ["name_key"])
    op.create_index(
        "members_own_their_name",
        "members",
        ["name_key"],
        unique=True,
        sqlite_where=sa.text("kind != 'guest'"),
        postgresql_where=sa.text("kind != 'guest'"),
    )
    op.create_table(
        "sessions",
        sa.Column("token_hash", sa.LargeBinary, primary_key=True),
        sa.Column("member", sa.Integer, sa.ForeignKey("members.id"), nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "room_settings",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("value", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "game_links",
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("token", sa.String, nullable=False, unique=True),
    )
    op.create_table(
        "admissions",
        sa.Column("member", sa.Integer, sa.ForeignKey("members.id"), primary_key=True),
        sa.Column("game", sa.Integer, primary_key=True),
    )
    row_id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "cashier_entries",
        sa.Column("transfer", row_id, sa.ForeignKey("transfers.id"), primary_key=True),
        sa.Column("slip", sa.String, nullable=False, unique=True),
        sa.Column("cashier", sa.Integer, sa.ForeignKey("members.id"), nullable=False),
        sa.Column("note", sa.String, nullable=False),
        sa.Column("corrects", sa.BigInteger, unique=True),
    )
