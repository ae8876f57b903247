"""A room of many tables, some with a cheat."""

from collections.abc import Iterable, Iterator
from itertools import combinations, count
from random import Random
from typing import NamedTuple

from bench.planted.cheats import BOT_HABITS, SCHEMES, STRENGTHS, Bot
from bench.planted.honest import BIG_BLIND, honest_player
from bench.planted.tables import Dealt, Plot, deal_table
from floorman.hand.events import Called, Folded, Raised
from floorman.integrity.summary import Summary, summarise

SHARED_HANDS = 500
LONG_ACQUAINTANCE = 4000
"""Hands at the honest tables whose small real differences have time to show."""


class Table(NamedTuple):
    style: str = ""
    """A scheme or a bot's habit. Empty if all are honest."""
    strength: str = ""
    hands: int = SHARED_HANDS


ROOM = (
    *(Table(style, strength) for style in SCHEMES for strength in ("blatant", *STRENGTHS)),
    *(Table(habit, "bot", LONG_ACQUAINTANCE if "sleeps" in habit else 500) for habit in BOT_HABITS),
    *[Table()] * 20,
    Table(hands=LONG_ACQUAINTANCE),
)


class Room:
    def __init__(self, seed: int, tables: Iterable[Table] = ROOM) -> None:
        self._random = Random(seed)
        self._tables = tables
        self._ids = count(1)
        self.planted: dict[tuple[int, ...], Table] = {}
        self.innocent: set[tuple[int, ...]] = set()
        """Pairs who are not in league, a cheat and a victim included, and people's own clocks."""

    def hands(self) -> Iterator[Summary[int, int]]:
        numbers = count()
        for table in self._tables:
            for hand, players, think_ms, at in self._deal(table):
                summary = summarise(
                    next(numbers), players, hand.setup, hand.events, hand.holes, at, think_ms
                )
                assert summary is not None
                yield summary

    def _deal(self, table: Table) -> Iterator[Dealt]:
        random, scheme, plot = self._random, SCHEMES.get(table.style), None
        seats = random.choice((6, 6, 9) if table.style else (2, 4, 6, 6, 9, 9))
        seated = [honest_player(next(self._ids), random) for _ in range(seats)]
        ids = [player.id for player in seated]
        order = random.sample(seated, seats)
        if scheme.short_stacks if scheme else random.random() < 0.3:
            for player in order[2:4]:
                player.buy_in = 10 * BIG_BLIND
        self.innocent |= {*combinations(ids, 2), *combinations(ids, 1)}
        if scheme:
            plot = Plot(order[0], order[1], scheme, STRENGTHS[table.strength])
            self.planted[tuple(sorted((order[0].id, order[1].id)))] = table
        elif table.style:
            seated[0] = Bot(**vars(seated[0]), habit=table.style)
            self.planted[(ids[0],)] = table
        self.innocent -= self.planted.keys()
        dealt = deal_table(seated, table.hands, plot, random)
        if table.style != "never sleeps":
            return dealt
        # Its opponents would come and go, so their times are left out.
        self.innocent -= {(id,) for id in ids}
        return (_timing_only(each, ids[0]) for each in dealt)


def _timing_only(dealt: Dealt, bot: int) -> Dealt:
    movers = [e.player for e in dealt.hand.events if isinstance(e, Folded | Called | Raised)]
    times = zip(movers, dealt.think_ms, strict=True)
    return dealt._replace(think_ms=[ms if dealt.players[p] == bot else None for p, ms in times])
