"""The table of the floor's recorded rulings."""

from sqlalchemy import BigInteger, Column, Index, Integer, String, Table

from floorman.store.schema import metadata

# A row is never deleted or reworded: striking it out fills in the last three columns.
rulings = Table(
    "rulings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("slip", String, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("made_by", Integer, nullable=False),
    *(Column(name, Integer) for name in ("game", "table_no", "member")),
    *(
        Column(name, String, nullable=False)
        for name in ("situation", "facts", "rules", "verdict", "clauses", "decision", "reason")
    ),
    Column("struck_at", BigInteger),
    Column("struck_by", Integer),
    Column("struck_reason", String),
    Index("rulings_by_slip", "slip", unique=True),
    Index("rulings_of_game", "game"),
    sqlite_autoincrement=True,
)
