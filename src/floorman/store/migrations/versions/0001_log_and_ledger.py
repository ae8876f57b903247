"""The event log and the ledger."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

INT, BIG, TEXT, BYTES = sa.Integer(), sa.BigInteger(), sa.String(), sa.LargeBinary()
ROW_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def create(
    name: str,
    key: dict[str, Any],
    required: dict[str, Any],
    optional: dict[str, Any] | None = None,
    row_id: bool = True,
) -> None:
    op.create_table(
        name,
        *(sa.Column(column, kind, primary_key=True) for column, kind in key.items()),
        *(sa.Column(column, kind, nullable=False) for column, kind in required.items()),
        *(sa.Column(column, kind) for column, kind in (optional or {}).items()),
        sqlite_with_rowid=row_id,
    )


def upgrade() -> None:
    row = {"id": ROW_ID}
    table = {"game": INT, "table_no": INT}
    entry = {**table, "seq": BIG}
    chained = {"body": BYTES, "hash": BYTES}
    create("games", row, {"kind": TEXT, "opened_at": BIG}, {"closed_at": BIG})
    create("entries", entry, chained, row_id=False)
    create("records", row, {**entry, "at": BIG, **chained}, {"hand": BIG})
    op.create_index("records_in_order", "records", list(entry), unique=True)
    create("hand_players", {"member": INT, **entry}, {"net": BIG, "rake": BIG}, row_id=False)
    create("snapshots", table, {"seq": BIG, **chained})
    create("receipts", row, {"game": INT, "member": INT, "command": TEXT, "at": BIG})
    create("remarks", entry, {"member": INT, "text": TEXT})
    create("letters", {"id": TEXT}, {"game": INT, "body": BYTES})
    create("accounts", {"book": TEXT, "name": TEXT}, {"balance": BIG}, row_id=False)
    create(
        "transfers",
        row,
        {"at": BIG, "book": TEXT, "source": TEXT, "target": TEXT, "amount": BIG, "reason": TEXT},
        {"member": INT, **entry},
    )
    op.create_index("transfers_of_member", "transfers", ["member", "book", "id"])
    op.create_index("transfers_of_game", "transfers", list(entry))
