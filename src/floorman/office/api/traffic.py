"""What the API holds in memory: each token's rate, and whose turn it is."""

import asyncio
from weakref import WeakValueDictionary

from floorman.office.api.tokens import Token
from floorman.office.rate_limit import RateLimit


class Traffic:
    def __init__(self) -> None:
        self.reading = asyncio.Lock()
        self.turns: WeakValueDictionary[tuple[int, bytes], asyncio.Lock] = WeakValueDictionary()
        """By token and key: of two writes that arrive at once, the second waits for the first."""
        self._rates: dict[int, RateLimit] = {}

    def spend(self, token: Token) -> None:
        """Ten seconds' worth may come at once."""
        if token.id not in self._rates:
            burst, every = max(1, token.per_minute // 6), 60 / token.per_minute
            self._rates[token.id] = RateLimit("requests", burst=burst, every_seconds=every)
        self._rates[token.id].spend()
