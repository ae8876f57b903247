"""How each tournament ended, and where each player finished."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("game", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.String, nullable=False) for name in ("name", "book", "stage")),
        sa.Column("private", sa.Boolean, nullable=False),
        *(
            sa.Column(name, sa.BigInteger, nullable=False)
            for name in ("series", "buy_in", "entries", "pool", "ended_at")
        ),
    )
    op.create_index("tournaments_in_order", "tournaments", ["ended_at"])
    op.create_table(
        "finishes",
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("member", sa.Integer, primary_key=True),
        *(
            sa.Column(name, sa.BigInteger, nullable=False)
            for name in ("place", "prize", "bounties", "knockouts")
        ),
        sa.Column("disqualified", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("finishes_of_member", "finishes", ["member", "game"])
