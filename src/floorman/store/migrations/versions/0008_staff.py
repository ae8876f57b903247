"""One-time links, authenticators, the staff log, and where each session was opened."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _member() -> sa.Column[int]:
    return sa.Column("member", sa.Integer, sa.ForeignKey("members.id"), primary_key=True)


def upgrade() -> None:
    op.add_column("sessions", sa.Column("opened_at", sa.BigInteger))
    op.add_column("sessions", sa.Column("device", sa.String))
    op.add_column("sessions", sa.Column("address", sa.String))
    op.create_index("ix_sessions_member", "sessions", ["member"])
    op.create_table(
        "claims",
        _member(),
        sa.Column("token_hash", sa.LargeBinary, nullable=False, unique=True),
        sa.Column("made_by", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("drops_authenticator", sa.Boolean, nullable=False),
    )
    op.create_table(
        "authenticators",
        _member(),
        sa.Column("secret", sa.LargeBinary),
        sa.Column("draft", sa.LargeBinary),
        sa.Column("last_step", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "recovery_codes", _member(), sa.Column("code_hash", sa.LargeBinary, primary_key=True)
    )
    op.create_table(
        "staff_log",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False, index=True),
        sa.Column("member", sa.Integer, nullable=False, index=True),
        sa.Column("role", sa.String, nullable=False),
        sa.Column("area", sa.String, nullable=False, index=True),
        *(sa.Column(name, sa.String, nullable=False) for name in ("action", "place", "details")),
        sa.Column("hash", sa.LargeBinary, nullable=False),
    )
    if op.get_bind().dialect.name == "sqlite":
        _guard_in_sqlite()
    else:
        _guard_in_postgres()


def _guard_in_postgres() -> None:
    op.execute(
        "CREATE FUNCTION guard_staff_log() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        "IF TG_OP = 'INSERT' AND NOT EXISTS (SELECT FROM staff_log WHERE id >= NEW.id) "
        "THEN RETURN NEW; END IF; "
        "RAISE integrity_constraint_violation USING MESSAGE = 'The staff log cannot be changed'; "
        "END $$"
    )
    for name, change, each in (
        ("insert", "INSERT", "ROW"),
        ("change", "UPDATE OR DELETE OR TRUNCATE", "STATEMENT"),
    ):
        op.execute(
            f"CREATE TRIGGER staff_log_{name} BEFORE {change} ON staff_log "
            f"FOR EACH {each} EXECUTE FUNCTION guard_staff_log()"
        )


def _guard_in_sqlite() -> None:
    # INSERT OR REPLACE would pass the first two.
    for change, when in (
        ("update", ""),
        ("delete", ""),
        ("insert", "WHEN NEW.id <= (SELECT max(id) FROM staff_log)"),
    ):
        op.execute(
            f"CREATE TRIGGER staff_log_{change} BEFORE {change} ON staff_log {when} "
            "BEGIN SELECT RAISE(ABORT, 'The staff log cannot be changed'); END"
        )
