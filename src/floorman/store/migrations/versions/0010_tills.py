"""Cashiers' shifts at their tills."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "till_shifts",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("cashier", sa.Integer, nullable=False),
        *(
            sa.Column(name, sa.BigInteger, nullable=False)
            for name in ("opened_at", "opening_float", "after_transfer")
        ),
        *(
            sa.Column(name, sa.BigInteger)
            for name in ("closed_at", "closed_by", "last_transfer", "expected", "counted")
        ),
        *(sa.Column(name, sa.String, nullable=False) for name in ("banknotes", "note")),
    )
    op.create_index("till_shifts_of_cashier", "till_shifts", ["cashier", "id"])
    op.create_table(
        "safe_moves",
        sa.Column("slip", sa.String, primary_key=True),
        sa.Column("shift", sa.Integer, sa.ForeignKey("till_shifts.id"), nullable=False),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("at", "amount")),
        sa.Column("note", sa.String, nullable=False),
    )
