"""Cashiers' shifts, and the cash that moves between their drawers and the safe."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, String, Table

from floorman.store.schema import metadata

# A shift holds its till's transfers after `after_transfer`, up to `last_transfer`.
till_shifts = Table(
    "till_shifts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("cashier", Integer, nullable=False),
    *(
        Column(name, BigInteger, nullable=False)
        for name in ("opened_at", "opening_float", "after_transfer")
    ),
    *(
        Column(name, BigInteger)
        for name in ("closed_at", "closed_by", "last_transfer", "expected", "counted")
    ),
    *(Column(name, String, nullable=False) for name in ("banknotes", "note")),
    Index("till_shifts_of_cashier", "cashier", "id"),
)

# Into the drawer, or out of it if the amount is negative.
safe_moves = Table(
    "safe_moves",
    metadata,
    Column("slip", String, primary_key=True),
    Column("shift", Integer, ForeignKey("till_shifts.id"), nullable=False),
    *(Column(name, BigInteger, nullable=False) for name in ("at", "amount")),
    Column("note", String, nullable=False),
)
