"""The integrity desk's cases, dismissed findings, and the room's stops."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

ROW_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _id() -> sa.Column[int]:
    return sa.Column("id", ROW_ID, primary_key=True)


def _case(*, key: bool) -> sa.Column[int]:
    cases = sa.ForeignKey("cases.id")
    return sa.Column("case_id", sa.Integer, cases, primary_key=key, index=not key, nullable=False)


def _needed(kind: Any, *names: str, index: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False, index=index) for name in names]


def upgrade() -> None:
    op.create_table(
        "cases",
        _id(),
        *_needed(sa.String, "kind"),
        *_needed(sa.String, "subject", index=True),
        sa.Column("finding", sa.Integer, index=True),
        *_needed(sa.BigInteger, "opened_at"),
        sa.Column("closed_at", sa.BigInteger, index=True),
        *_needed(sa.Boolean, "upheld"),
        *_needed(sa.String, "clause", "reason", "slip"),
    )
    op.create_table(
        "case_suspects", _case(key=True), sa.Column("member", sa.Integer, primary_key=True)
    )
    op.create_table(
        "case_hands",
        _case(key=True),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("table_no", sa.Integer, primary_key=True),
        sa.Column("seq", sa.BigInteger, primary_key=True),
        *_needed(sa.BigInteger, "number", "at", "pot"),
        *_needed(sa.String, "book"),
        *_needed(sa.JSON, "flows"),
        *_needed(sa.Boolean, "removed"),
    )
    op.create_table(
        "case_history",
        _id(),
        _case(key=False),
        *_needed(sa.BigInteger, "at"),
        *_needed(sa.Integer, "by", "member", "game"),
        *_needed(sa.String, "deed", "text"),
    )
    if op.get_bind().dialect.name == "sqlite":
        _guard_in_sqlite()
    else:
        _guard_in_postgres()
    op.create_table(
        "case_reports",
        _id(),
        _case(key=False),
        *_needed(sa.Integer, "member", index=True),
        *_needed(sa.BigInteger, "at"),
        *_needed(sa.String, "text"),
    )
    op.create_table(
        "case_evidence",
        _id(),
        _case(key=False),
        *_needed(sa.Integer, "member"),
        *_needed(sa.String, "source", "text"),
        *_needed(sa.BigInteger, "at"),
        sa.Column("image", sa.LargeBinary),
        *_needed(sa.Boolean, "taken_down"),
    )
    op.create_table(
        "case_notices",
        _id(),
        _case(key=False),
        *_needed(sa.Integer, "member", index=True),
        *_needed(sa.BigInteger, "at"),
        *_needed(sa.String, "message"),
        *_needed(sa.Boolean, "read"),
    )
    op.create_table(
        "case_transfers", _case(key=True), sa.Column("transfer", sa.BigInteger, primary_key=True)
    )
    op.create_table(
        "dismissals",
        sa.Column("finding", sa.Integer, primary_key=True),
        *_needed(sa.BigInteger, "at"),
        *_needed(sa.Integer, "by"),
        *_needed(sa.String, "reason"),
    )
    op.create_table("room_starts", _id(), *_needed(sa.BigInteger, "at"))
    op.create_table("maintenances", _id(), *_needed(sa.BigInteger, "starts_at", "ends_at"))


def _guard_in_sqlite() -> None:
    for name, change, when in (
        ("delete", "DELETE", ""),
        ("insert", "INSERT", "WHEN NEW.id IN (SELECT id FROM case_history)"),
        ("update", 'UPDATE OF id, case_id, at, "by", member, game, deed', ""),
        ("reword", "UPDATE OF text", "WHEN instr(NEW.text, '[erased]') = 0"),
    ):
        op.execute(
            f"CREATE TRIGGER case_history_{name} BEFORE {change} ON case_history {when} "
            "BEGIN SELECT RAISE(ABORT, 'The history of a case cannot be changed'); END"
        )


def _guard_in_postgres() -> None:
    op.execute(
        "CREATE FUNCTION guard_case_history() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        "RAISE integrity_constraint_violation "
        "USING MESSAGE = 'The history of a case cannot be changed'; END $$"
    )
    for name, change, each in (
        ("delete", "DELETE OR TRUNCATE", "STATEMENT"),
        ("update", 'UPDATE OF id, case_id, at, "by", member, game, deed', "ROW"),
        ("reword", "UPDATE OF text", "ROW WHEN (strpos(NEW.text, '[erased]') = 0)"),
    ):
        op.execute(
            f"CREATE TRIGGER case_history_{name} BEFORE {change} ON case_history "
            f"FOR EACH {each} EXECUTE FUNCTION guard_case_history()"
        )
