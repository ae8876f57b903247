"""The demo room's regulars: scripted players on a real clock, who keep a seat free for a person."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from random import Random

from floorman.games.commands import (
    Command,
    Leave,
    Prefer,
    Remove,
    RunTwice,
    Sit,
    SitIn,
    SitOut,
    TopUp,
)
from floorman.games.machine import ROOM, Actor, TableKey
from floorman.refusal import Outage, Refusal
from floorman.runtime.live import LiveRoom
from floorman.scripted.styles import STYLES, choose_action
from floorman.views import wire
from floorman.views.frames import Frame
from floorman.views.table import table_key

NAMES = (
    *("Old Heron", "Badger", "The Rock", "Magpie", "River Rat", "Otter", "Lucky Toad", "Walrus"),
    *("Night Owl", "Ferret", "Gutshot", "Tortoise", "Stoat", "Jackdaw", "Slow Loris", "Pike"),
    *("Kestrel", "Hedgehog", "Old Mole", "Curlew"),
)

THINK_SECONDS = (0.7, 2.5)
LOOK_ROUND_SECONDS = 0.5
REST_AFTER_SECONDS = 60.0
COME_BACK_SECONDS = 20.0
ABANDONED_SECONDS = 180.0
"""Visitors close the tab without getting up, and their seats would crowd the regulars out."""

Refill = Callable[[int], Awaitable[None]]


class Demo:
    def __init__(self, live: LiveRoom) -> None:
        self._live = live
        self._gone_since: dict[tuple[TableKey, int], float] = {}

    async def run(self, game_to_members: Mapping[int, Sequence[int]], refill: Refill) -> None:
        """Plays until it is cancelled. `refill` gives a member more play chips."""
        regulars = [
            _Regular(self._live, game, member, refill)
            for game, members in game_to_members.items()
            for member in members
        ]
        cast = {regular.member for regular in regulars}
        watched_at = time.monotonic()
        async with asyncio.TaskGroup() as group:
            for regular in regulars:
                group.create_task(regular.play())
            while True:
                if self._live.room.is_watched(besides=cast):
                    watched_at = time.monotonic()
                for regular in regulars:
                    regular.resting = time.monotonic() > watched_at + REST_AFTER_SECONDS
                    regular.look.set()
                await self._free_abandoned_seats(regulars)
                await asyncio.sleep(LOOK_ROUND_SECONDS)

    async def _free_abandoned_seats(self, regulars: list["_Regular"]) -> None:
        now = time.monotonic()
        self._gone_since = {
            place: self._gone_since.get(place, now)
            for regular in regulars
            if regular.table
            for seat in regular.table.seats
            if seat and seat.disconnected and not (seat.person.scripted or seat.leaving)
            for place in [(regular.key, seat.person.id)]
        }
        for (key, member), since in self._gone_since.items():
            if now > since + ABANDONED_SECONDS:
                with suppress(Refusal):
                    await self._live.submit(key, ROOM, Remove(member, why="Away from the demo."))


class _Regular:
    floor = False

    def __init__(self, live: LiveRoom, game: int, member: int, refill: Refill) -> None:
        self.member = member
        self.key: TableKey = (game, 1)
        self.table: wire.TableView | None = None
        """None until it is watching, and whenever it must watch afresh."""
        self.resting = False
        self.look = asyncio.Event()
        self._live = live
        self._refill = refill
        self._you = wire.You(member)
        self._random = Random()
        self._stays_away_until = 0.0

    def send(self, message: wire.Message) -> None:
        if isinstance(message, wire.Resync | wire.Moved):
            self.table = None

    def update(self, frame: Frame, you: wire.You | None) -> None:
        update = frame.update
        if you and table_key(update.table.id) == self.key and (self.table or update.fresh):
            self.table, self._you = update.table, you
            self.look.set()

    async def play(self) -> None:
        try:
            while True:
                await self.look.wait()
                self.look.clear()
                # Whatever was refused or lost, the next look at the table says what to do now.
                with suppress(Refusal, Outage):
                    await self._take_a_look()
        finally:
            self._live.room.disconnect(self)

    async def _take_a_look(self) -> None:
        if self.table is None or self.table.status == "closed":
            await self._find_table()
        elif (wish := self._wish()) is not None:
            if isinstance(wish, Sit | TopUp):
                await self._refill(self.member)
            hurry = 0.25 if isinstance(wish, Sit | SitIn | Prefer) else 1
            await asyncio.sleep(self._random.uniform(*THINK_SECONDS) * hurry)
            # The table may have moved on meanwhile.
            if type(command := self._wish()) is type(wish) and command is not None:
                if isinstance(command, Leave):
                    self._stays_away_until = time.monotonic() + COME_BACK_SECONDS
                await self._live.submit(self.key, Actor(self.member), command)

    async def _find_table(self) -> None:
        room, game = self._live.room, self.key[0]
        tables = await self._live.read(
            lambda games: (
                sorted(games[game].tables_of(self.member) or games[game].open_tables)
                if game in games
                else []
            )
        )
        if tables:
            if tables[0] != self.key[1]:
                room.unwatch(self, self.key)
            self.key, self.table = (game, tables[0]), None
            room.watch(self, self.key)
            await self._live.durable()

    def _wish(self) -> Command | None:
        table, you = self.table, self._you
        if table is None or table.status in ("frozen", "closed"):
            return None
        if you.options or you.may_draw:
            return choose_action(STYLES[self.member % len(STYLES)], table, you, self._random)
        if you.asked_to_run_twice and table.hand:
            return RunTwice(table.hand.number, self._random.random() < 0.8)
        free = sum(not seat or seat.leaving for seat in table.seats) - table.held_seats
        if you.seat is None or (own := table.seats[you.seat]) is None:
            welcome = free > 1 and time.monotonic() > self._stays_away_until and not self.resting
            return Sit(_amount(table, you.buy_in)) if welcome and you.buy_in else None
        return None if own.leaving else self._wish_seated(table, own, free)

    def _wish_seated(self, table: wire.TableView, own: wire.SeatView, free: int) -> Command | None:
        you, playing = self._you, own.state in ("playing", "all_in")
        if free < 1 and not playing:
            return Leave()
        if self.resting:
            return None if you.sitting_out else SitOut()
        chips = own.stack + you.arriving
        if you.buy_in and not playing and chips < 25 * table.terms.big_blind:
            return TopUp(_amount(table, you.buy_in), you.buy_in.count)
        if you.preferences and you.preferences.entry == "wait":
            return Prefer(entry="post")
        return SitIn() if you.sitting_out and chips else None


def _amount(table: wire.TableView, buy_in: wire.BuyIn) -> int:
    usual = max(buy_in.least, 100 * table.terms.big_blind)
    return min(usual, buy_in.most or usual)
