"""A claim link remembers the API token that made it, and ends with it."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("claims", sa.Column("api_token", sa.Integer))
