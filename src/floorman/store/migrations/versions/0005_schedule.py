"""Standing orders for tournaments, and leaderboards."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "standing_orders",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("opened_up_to", sa.String, nullable=False),
        sa.Column("stopped", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "leaderboards",
        sa.Column("id", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.String, nullable=False) for name in ("name", "book", "formula")),
        *(
            sa.Column(name, sa.BigInteger, nullable=False)
            for name in ("series", "begins_at", "ends_at")
        ),
        sqlite_autoincrement=True,
    )
