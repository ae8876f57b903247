"""The index of hands in order of time, with what search and statistics need; shared hands."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

INT, BIG, TEXT = sa.Integer(), sa.BigInteger(), sa.String()
PLACE: dict[str, Any] = {"game": INT, "table_no": INT, "seq": BIG}
HABITS = ("had_turn", "put_in", "raised", "could_three_bet", "three_bet")


def upgrade() -> None:
    key = {"member": INT, "at": BIG, **PLACE}
    facts: dict[str, Any] = {
        "book": TEXT,
        "variant": TEXT,
        "big_blind": BIG,
        "pot": BIG,
        "company": BIG,
    }
    facts |= dict.fromkeys((*HABITS, "later_wagers", "later_calls"), INT)
    facts |= {"net": BIG, "rake": BIG}
    # `Database` fills it again from the records, after the last migration.
    op.drop_table("hand_players")
    op.create_table(
        "hand_players",
        *(sa.Column(name, kind, primary_key=True) for name, kind in key.items()),
        *(sa.Column(name, kind, nullable=False) for name, kind in facts.items()),
        sa.Column("luck", BIG),
        sqlite_with_rowid=False,
    )
    due = sa.text("luck IS NULL")
    op.create_index("luck_due", "hand_players", ["at"], sqlite_where=due, postgresql_where=due)

    share = {**PLACE, "hide_names": sa.Boolean(), "hide_cards": sa.Boolean(), "at": BIG}
    op.create_table(
        "shared_hands",
        sa.Column("token", TEXT, primary_key=True),
        sa.Column("member", INT, nullable=False, index=True),
        *(sa.Column(name, kind, nullable=False) for name, kind in share.items()),
    )
