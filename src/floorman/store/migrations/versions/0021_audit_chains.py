"""The ledger's chain of hashes and the count of the log's entries, begun from what is there."""

from hashlib import sha256
from zlib import crc32

import sqlalchemy as sa
from alembic import op
from msgspec import msgpack

revision = "0021"
down_revision = "0020"

_LOT = sa.text(
    "SELECT id, at, book, source, target, amount, reason, member, game, table_no, seq "
    "FROM transfers WHERE id > :after ORDER BY id LIMIT 100"
)
_ENDS = sa.text(
    "SELECT game, table_no, MAX(seq) FROM (SELECT game, table_no, seq FROM records "
    "UNION ALL SELECT game, table_no, seq FROM entries) AS log GROUP BY game, table_no"
)


def upgrade() -> None:
    connection = op.get_bind()
    row_id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    links = op.create_table(
        "ledger_links",
        sa.Column("transfer", row_id, primary_key=True, autoincrement=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("hash", sa.LargeBinary, nullable=False),
    )
    after, chain = 0, b""
    while lot := connection.execute(_LOT, {"after": after}).all():
        after, chain = lot[-1].id, sha256(chain + msgpack.encode([t[1:] for t in lot])).digest()
        connection.execute(links.insert(), {"transfer": after, "size": len(lot), "hash": chain})

    sums = {"entries": 0, "games": 0, "tables": 0}
    tally = op.create_table(
        "log_tally", *(sa.Column(name, sa.BigInteger, nullable=False) for name in sums)
    )
    for game, table_no, seq in connection.execute(_ENDS).all():
        sums["entries"] += seq
        sums["games"] += seq * (crc32(b"%d--1" % game) >> 8)
        sums["tables"] += seq * (crc32(b"%d-%d" % (game, table_no)) >> 8)
    connection.execute(tally.insert(), sums)
