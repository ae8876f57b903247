"""Scripted players who enter each sit-and-go of a series, and wait there for a person."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from floorman.games.commands import AnswerDeal, Command, Register, SitIn
from floorman.games.machine import Actor, TableKey
from floorman.games.tournament.state import TournamentGame
from floorman.refusal import Outage, Refusal
from floorman.runtime.live import LiveRoom
from floorman.scripted.demo import LOOK_ROUND_SECONDS, THINK_SECONDS, Refill
from floorman.scripted.styles import STYLES, choose_action
from floorman.views import wire
from floorman.views.frames import Frame
from floorman.views.table import table_key

MOST_AT_ONCE = 20


async def enter_series(live: LiveRoom, series: int, cast: Sequence[int], refill: Refill) -> None:
    """Plays until it is cancelled. The cast must be one short of a full field."""
    joined: set[int] = set()
    async with asyncio.TaskGroup() as group:
        while True:
            games = [g.id for g in live.room.tournaments.values() if g.plan.series == series]
            for game in set(games[:MOST_AT_ONCE]) - joined:
                joined.add(game)
                for member in cast:
                    group.create_task(_Entrant(live, game, member, refill).play())
            await asyncio.sleep(LOOK_ROUND_SECONDS)


class _Entrant:
    floor = False

    def __init__(self, live: LiveRoom, game: int, member: int, refill: Refill) -> None:
        self.member = member
        self._live = live
        self._refill = refill
        self._game = game
        self._watched: TableKey | None = None
        self._seen: tuple[wire.TableView, wire.You] | None = None
        self._look = asyncio.Event()
        self._random = Random()

    def send(self, message: wire.Message) -> None:
        if isinstance(message, wire.Resync):
            self._watched = None
        self._look.set()

    def update(self, frame: Frame, you: wire.You | None) -> None:
        if you and table_key(frame.update.table.id) == self._watched:
            self._seen = frame.update.table, you
            self._look.set()

    async def play(self) -> None:
        room = self._live.room
        try:
            while True:
                self._look.clear()
                # Whatever was refused or lost, the next look says what to do now.
                with suppress(Refusal, Outage):
                    game = await self._live.read(lambda _: room.tournaments.get(self._game))
                    if game is None:
                        return
                    await self._take_a_look(game)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._look.wait(), 2 * THINK_SECONDS[1])
        finally:
            room.disconnect(self)

    async def _take_a_look(self, game: TournamentGame) -> None:
        room, director, table = self._live.room, game.director, game.table_of(self.member)
        key = (game.id, table.number if table else 0)
        if key != self._watched:
            room.watch(self, key)
            if self._watched:
                room.unwatch(self, self._watched)
            self._watched, self._seen = key, None
        if self.member not in director.players and director.stage == "registering":
            await self._refill(self.member)
            await self._live.submit(key, Actor(self.member), Register())
        elif self._wish() is not None and self._seen:
            has_person = any(seat and not seat.person.scripted for seat in self._seen[0].seats)
            await asyncio.sleep(self._random.uniform(*THINK_SECONDS) * (0.7 if has_person else 0.2))
            if (command := self._wish()) is not None:
                await self._live.submit(key, Actor(self.member), command)

    def _wish(self) -> Command | None:
        if self._seen is None:
            return None
        table, you = self._seen
        if you.options or you.may_draw:
            return choose_action(STYLES[self.member % len(STYLES)], table, you, self._random)
        deal = table.tournament.deal if table.tournament else None
        if deal and deal.shares and self.member in deal.waiting_for:
            return AnswerDeal(deal.id, agree=deal.kind != "typed")
        return SitIn() if you.sitting_out else None
