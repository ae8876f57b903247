"""The floor's recorded rulings."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "rulings",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("slip", sa.String, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("made_by", sa.Integer, nullable=False),
        *(sa.Column(name, sa.Integer) for name in ("game", "table_no", "member")),
        *(
            sa.Column(name, sa.String, nullable=False)
            for name in ("situation", "facts", "rules", "verdict", "clauses", "decision", "reason")
        ),
        sa.Column("struck_at", sa.BigInteger),
        sa.Column("struck_by", sa.Integer),
        sa.Column("struck_reason", sa.String),
        sqlite_autoincrement=True,
    )
    op.create_index("rulings_by_slip", "rulings", ["slip"], unique=True)
    op.create_index("rulings_of_game", "rulings", ["game"])
