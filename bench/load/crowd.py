"""Players who act when it is their turn, and note how long their table waits to hear of it."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterable
from random import Random
from secrets import token_urlsafe

from msgspec import Struct, json

from bench.load.client import Client

Pace = tuple[float, float]
"""The least and the most seconds that a player thinks."""
HUMAN: Pace = (2, 6)
AT_ONCE: Pace = (0, 0)
FOLDS, RAISES, BETS = 0.45, 0.12, 0.3
PATIENCE_SECONDS = 180


class _Hand(Struct, frozen=True, gc=False):
    number: int
    turn: int
    over: bool = False


class _Table(Struct, gc=False):
    hand: _Hand | None = None


class _Options(Struct, gc=False):
    call: int
    min_raise_to: int | None = None


class _You(Struct, gc=False):
    options: _Options | None = None
    cards: list[str] | None = None
    sitting_out: bool = False


class _Update(Struct, gc=False):
    table: _Table
    you: _You
    fresh: bool = False


_read_update = json.Decoder(_Update).decode


class Wait(Struct, gc=False):
    table: str
    due: float
    sent: float
    yet_to_hear: int
    ended: float = 0


class Table:
    def __init__(self, name: str) -> None:
        self.name = name
        self.players = 0
        self.pace = HUMAN
        self.hurried = 0
        """Actions to take at once, before it falls into its pace."""
        self.waits: dict[_Hand, Wait] = {}


class Crowd:
    def __init__(self) -> None:
        self.players: list[Player] = []
        self.tables: dict[str, Table] = {}
        self.random = Random(1)
        self.waits: list[Wait] = []
        self.refusals: Counter[str] = Counter()
        self.updates = self.update_bytes = 0
        self.present = self.at_tables = self.dealt_in = 0

    def table(self, name: str) -> Table:
        return self.tables.get(name) or self.tables.setdefault(name, Table(name))

    async def arrive(self, ports: list[int], places: Iterable[tuple[str, str]]) -> None:
        """Each is a token and a table. A table's players are spread over the nodes."""
        for number, (token, table) in enumerate(places):
            player = Player(self, ports[number % len(ports)], token, self.table(table))
            self.players.append(player)
            player.connect()
            await until(lambda: len(self.players) - self.present < 40)
        await self.all_present()

    async def all_present(self) -> None:
        await until(lambda: self.present == len(self.players))

    async def stagger(self) -> None:
        """Tables that began together would all be on the same street."""
        for table in self.tables.values():
            table.hurried = self.random.randrange(20)
        await asyncio.sleep(HUMAN[1])
        tables = self.tables.values()
        await until(lambda: sum(table.hurried > 0 for table in tables) <= len(tables) // 50)
        for table in tables:
            table.hurried = 0
        await asyncio.sleep(HUMAN[0])

    def set_pace(self, pace: Pace) -> None:
        for table in self.tables.values():
            table.pace = pace

    def leave(self) -> None:
        for player in self.players:
            player.leave()


class Player(Client):
    def __init__(self, crowd: Crowd, port: int, token: str, table: Table) -> None:
        super().__init__(port, token)
        self._crowd, self._table = crowd, table
        self._hand: _Hand | None = None
        self._thinking: asyncio.Handle | None = None
        self._is_present = self._saw_table = self._was_dealt_in = self._is_out = False
        table.players += 1

    def opened(self) -> None:
        self.send(b'{"type":"watch","table":"%b"}' % self._table.name.encode())
        self.send(b'{"type":"ping"}')

    def lost(self) -> None:
        self._crowd.present -= self._is_present
        self._is_present, self._hand = False, None
        if self._thinking:
            self._thinking.cancel()

    def command(self, command: str) -> None:
        head = f'"type":"command","id":"{token_urlsafe(15)}","table":"{self._table.name}"'
        self.send(f'{{{head},"command":{{{command}}}}}'.encode())

    def heard(self, message: bytes) -> None:
        if message.startswith(b'{"type":"update"'):
            self._crowd.updates += 1
            self._crowd.update_bytes += len(message)
            self._see(_read_update(message))
        elif not message.startswith(b'{"type":"done"'):
            self._take_note(json.decode(message))

    def _take_note(self, message: dict[str, str]) -> None:
        match message["type"]:
            case "refused":
                self._crowd.refusals[message["reason"]] += 1
                if "table" in message:
                    asyncio.get_running_loop().call_later(1, self.opened)
            case "resync":
                self.opened()
            case "moved":
                self._table = self._crowd.table(message["table"])
                self._table.players += 1
                self.send(b'{"type":"watch","table":"%b"}' % self._table.name.encode())
            case "pong" if self._table.name.endswith("-0"):
                self._be_present()

    def _be_present(self) -> None:
        self._crowd.present += not self._is_present
        self._is_present = True

    def _see(self, update: _Update) -> None:
        hand, you, table = update.table.hand, update.you, self._table
        if update.fresh:
            self._crowd.at_tables += not self._saw_table
            self._saw_table = True
            self._be_present()
        if you.cards and not self._was_dealt_in:
            self._was_dealt_in = True
            self._crowd.dealt_in += 1
        if you.sitting_out and not self._is_out:
            self.command('"type":"sit_in"')
        self._is_out = you.sitting_out
        if hand == self._hand:
            return
        if self._hand and (wait := table.waits.get(self._hand)):
            wait.yet_to_hear -= 1
            if not wait.yet_to_hear:
                wait.ended = time.monotonic()
                del table.waits[self._hand]
        self._hand = hand
        if hand and you.options:
            seconds = 0 if table.hurried else self._crowd.random.uniform(*table.pace)
            table.hurried -= table.hurried > 0
            self._thinking = asyncio.get_running_loop().call_later(
                seconds, self._act, hand, you.options, time.monotonic() + seconds
            )

    def _act(self, hand: _Hand, options: _Options, due: float) -> None:
        now, table, luck = time.monotonic(), self._table, self._crowd.random.random()
        if options.min_raise_to and luck < (RAISES if options.call else BETS):
            action = f'"raise","to":{options.min_raise_to}'
        elif options.call:
            action = '"fold"' if luck > 1 - FOLDS else '"call"'
        else:
            action = '"check"'
        # A timer may ring a little early, which must not shorten the wait.
        wait = table.waits[hand] = Wait(table.name, min(due, now), now, table.players)
        self._crowd.waits.append(wait)
        self.command(f'"type":"act","hand":{hand.number},"turn":{hand.turn},"action":{action}')


async def until(is_so: Callable[[], bool]) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not is_so():  # noqa: ASYNC110 - an event would cost each message
            await asyncio.sleep(0.01)
