"""What the review pages share in a running room."""

import asyncio
from collections.abc import Iterable
from functools import lru_cache

from floorman.games.terms import Terms
from floorman.hand.spots import Spot, shares_at
from floorman.office.chances_worker import ChancesWorker
from floorman.office.rate_limit import RateLimit
from floorman.office.statement import hand_terms
from floorman.store.database import Database

_GAMES_KEPT = 1000


class ReviewDesk:
    def __init__(self, database: Database, worker: ChancesWorker) -> None:
        self._database = database
        self._worker = worker
        self._asking = asyncio.Lock()
        self._terms = lru_cache(_GAMES_KEPT)(self._read_terms)
        self.rate = RateLimit("searches and replays", burst=60, every_seconds=1)
        self.statistics_rate = RateLimit("requests for statistics", burst=20, every_seconds=2)

    async def terms_of(self, games: Iterable[int]) -> dict[int, Terms]:
        """For their names and currencies, which never change. The blinds may be out of date."""
        return await asyncio.to_thread(lambda: {game: self._terms(game) for game in games})

    def _read_terms(self, game: int) -> Terms:
        with self._database.read() as connection:
            return hand_terms(connection, game)

    async def shares_at(self, spot: Spot) -> tuple[tuple[float, ...], bool]:
        """However many people are replaying, a table's all-in queues behind one of their spots."""
        async with self._asking:
            return await self._worker.run(shares_at, spot)
