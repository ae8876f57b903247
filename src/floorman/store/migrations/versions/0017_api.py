"""The API's tokens and answers, and webhooks with their deliveries."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "api_tokens",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("token_hash", sa.LargeBinary, nullable=False, unique=True),
        *(sa.Column(name, sa.String, nullable=False) for name in ("name", "scopes")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("per_minute", "made_by")),
        sa.Column("made_at", sa.BigInteger, nullable=False),
        *(sa.Column(name, sa.BigInteger) for name in ("used_at", "revoked_at")),
    )
    op.create_table(
        "api_answers",
        sa.Column("token", sa.Integer, sa.ForeignKey("api_tokens.id"), primary_key=True),
        sa.Column("key_hash", sa.LargeBinary, primary_key=True),
        sa.Column("request_hash", sa.LargeBinary, nullable=False),
        sa.Column("member", sa.Integer, nullable=False, index=True),
        sa.Column("entries_before", sa.Integer),
        sa.Column("answer", sa.LargeBinary),
    )
    op.create_table(
        "webhooks",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("url", sa.String, nullable=False),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("own_network", "paused")),
        sa.Column("secret", sa.LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "webhook_topics",
        sa.Column("topic", sa.String, primary_key=True),
        sa.Column("webhook", sa.Integer, sa.ForeignKey("webhooks.id"), primary_key=True),
    )
    op.create_table(
        "deliveries",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("webhook", sa.Integer, sa.ForeignKey("webhooks.id"), nullable=False),
        sa.Column("topic", sa.String, nullable=False),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("subject", "at")),
        *(sa.Column(name, sa.BigInteger) for name in ("due_at", "tried_at")),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("outcome", sa.String, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("deliveries_due", "deliveries", ["webhook", "due_at"])
    op.create_index("deliveries_in_order", "deliveries", ["webhook", "id"])
