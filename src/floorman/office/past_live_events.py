"""Live events whose books are closed."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Row, select

from floorman.money.transfers import Book
from floorman.store.schema import games, tournaments


def past_live_events(connection: Connection, books: Collection[Book]) -> Sequence[Row[Any]]:
    """Those that were played in these books, the latest first."""
    query = (
        select(tournaments)
        .join(games, games.c.id == tournaments.c.game)
        .where(games.c.kind == "live_event", tournaments.c.book.in_(books))
        .order_by(tournaments.c.ended_at.desc(), tournaments.c.game.desc())
    )
    return connection.execute(query).all()
