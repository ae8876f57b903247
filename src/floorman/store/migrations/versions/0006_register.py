"""Members' details, consents, ties to the house, sponsors and identity documents."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _member(*, key: bool = False) -> sa.Column[int]:
    refers = sa.ForeignKey("members.id")
    return sa.Column("member", sa.Integer, refers, primary_key=key, nullable=False, index=not key)


def _recorded() -> tuple[sa.Column[int], sa.Column[int]]:
    return (
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("by", sa.Integer, nullable=False),
    )


def upgrade() -> None:
    op.create_table(
        "member_details",
        _member(key=True),
        sa.Column("born", sa.Date),
        *(
            sa.Column(name, sa.String, nullable=False)
            for name in ("full_name", "birthplace", "city", "email", "phone")
        ),
        sa.Column("imported_as", sa.LargeBinary),
        sa.Column("opening_balance_due", sa.Boolean, nullable=False),
    )
    op.create_table(
        "member_words", _member(key=True), sa.Column("words", sa.String, nullable=False)
    )
    op.execute(
        "INSERT INTO member_words SELECT id, ' ' || lower(name) || ' #' "
        "FROM members WHERE kind = 'member'"
    )
    for table, what, answer in ("consents", "purpose", "given"), ("house_ties", "tie", "approved"):
        op.create_table(
            table,
            sa.Column("id", sa.Integer, primary_key=True),
            _member(),
            sa.Column(what, sa.String, nullable=False),
            sa.Column(answer, sa.Boolean, nullable=False),
            *_recorded(),
        )
    op.create_table(
        "sponsors",
        _member(key=True),
        sa.Column("game", sa.Integer, primary_key=True, index=True),
        sa.Column("brand", sa.String, nullable=False),
        *_recorded(),
    )
    op.create_table(
        "identity_documents",
        sa.Column("id", sa.Integer, primary_key=True),
        _member(),
        sa.Column("kind", sa.String, nullable=False),
        *_recorded(),
        sa.Column("marked_false", sa.Boolean, nullable=False),
        *(sa.Column(name, sa.LargeBinary) for name in ("numbers", "scan", "photo")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "identity_log",
        sa.Column("id", sa.Integer, primary_key=True),
        _member(),
        sa.Column("document", sa.Integer, nullable=False),
        sa.Column("deed", sa.String, nullable=False),
        *_recorded(),
    )
