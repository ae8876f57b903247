"""Requests to the cashier, granted tickets, rakeback, and the day books."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

INT, BIG, TEXT = sa.Integer(), sa.BigInteger(), sa.String()
ROW_ID = BIG.with_variant(INT, "sqlite")


def _columns(kind: sa.types.TypeEngine, names: str, *, key: bool = False) -> list[sa.Column]:  # type: ignore[type-arg]
    return [sa.Column(name, kind, primary_key=key, nullable=False) for name in names.split()]


def upgrade() -> None:
    _desk()
    _rakeback()
    _day_books()


def _desk() -> None:
    cash = sa.text("(source LIKE 'till:%' OR target LIKE 'till:%')")
    op.create_index(
        "transfers_in_cash", "transfers", ["book", "id"], sqlite_where=cash, postgresql_where=cash
    )
    op.create_table(
        "cashier_requests",
        *_columns(ROW_ID, "id", key=True),
        sa.Column("slip", TEXT, nullable=False, unique=True),
        *_columns(INT, "member"),
        *_columns(TEXT, "kind note state answer"),
        *_columns(BIG, "amount asked_at"),
        sa.Column("ended_by", INT),
        sa.Column("ended_at", BIG),
        sa.Column("entry", BIG),
    )
    op.create_index("cashier_requests_of_member", "cashier_requests", ["member", "id"])
    op.create_index("cashier_requests_by_state", "cashier_requests", ["state", "id"])
    op.create_index("cashier_requests_in_order", "cashier_requests", ["ended_at"])
    op.create_table(
        "ticket_entries",
        sa.Column("transfer", ROW_ID, sa.ForeignKey("transfers.id"), primary_key=True),
        sa.Column("slip", TEXT, nullable=False, unique=True),
        *_columns(INT, "cashier"),
        *_columns(TEXT, "note"),
    )


def _rakeback() -> None:
    op.create_table("rakeback_rates", *_columns(INT, "member", key=True), *_columns(INT, "rate"))
    op.create_table(
        "rakeback_periods",
        *_columns(INT, "id", key=True),
        sa.Column("first_day", INT, nullable=False, unique=True),
        *_columns(INT, "last_day members paid_by"),
        *_columns(BIG, "amount paid_at"),
    )
    op.create_table(
        "rakeback_payments",
        sa.Column("period", INT, sa.ForeignKey("rakeback_periods.id"), primary_key=True),
        *_columns(INT, "member", key=True),
        *_columns(BIG, "rake rate amount"),
        sa.Column("transfer", BIG),
        sqlite_with_rowid=False,
    )
    unpaid = sa.text("transfer IS NULL")
    op.create_index(
        "rakeback_unpaid",
        "rakeback_payments",
        ["period", "member"],
        sqlite_where=unpaid,
        postgresql_where=unpaid,
    )


def _day_books() -> None:
    op.create_table(
        "day_zones",
        *_columns(INT, "id", key=True),
        *_columns(BIG, "since"),
        *_columns(TEXT, "zone"),
        *_columns(INT, "least_day"),
    )
    op.create_table("day_mark", *_columns(BIG, "transfer"))
    op.execute("INSERT INTO day_mark VALUES (0)")
    op.create_table(
        "day_flows",
        *_columns(INT, "day", key=True),
        *_columns(TEXT, "kind reason", key=True),
        *_columns(BIG, "credit debit"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "day_takings",
        *_columns(TEXT, "account", key=True),
        *_columns(INT, "day game table_no", key=True),
        *_columns(sa.Boolean(), "live", key=True),
        *_columns(BIG, "count amount"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "day_shares",
        *_columns(INT, "member day", key=True),
        *_columns(BIG, "hands rake"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "new_shares",
        *_columns(ROW_ID, "id", key=True),
        *_columns(INT, "member"),
        *_columns(BIG, "at rake"),
    )
    op.execute(
        "INSERT INTO new_shares (member, at, rake) "
        "SELECT member, at, rake FROM hand_players WHERE book = 'money' AND rake > 0"
    )
