"""A member's screen on one tournament. It knows what a browser is sent, and what a lobby shows."""

from functools import partial

from msgspec.structs import replace

from floorman.games import commands
from floorman.games.commands import Act, Command
from floorman.games.machine import Actor, TableKey
from floorman.refusal import Refusal
from floorman.scripted.styles import STYLES, choose_action
from floorman.simulator.agenda import SECOND
from floorman.simulator.house import House
from floorman.views import wire
from floorman.views.frames import Frame
from floorman.views.table import table_key


class Entrant:
    """Enters, follows their seat and plays, as the demo's regulars do, and nothing else."""

    floor = False

    def __init__(self, house: House, member: int, game: int, price: int) -> None:
        self.member = member
        self._house = house
        self._random = house.random
        self._game = game
        self._price = price
        self._actor = Actor(member)
        self._style = STYLES[member % len(STYLES)]
        self._sampled = house.inspector.sight.sampled
        self._key: TableKey = (game, 0)
        self._table: wire.TableView | None = None
        self._you = wire.You(member)
        self._back_at = 0
        """While the line is down."""
        self._gone = False
        self._thinking_about = (0, 0)
        self._line = house.line_to(self)

    def arrive(self, *, ticket: bool = False) -> None:
        self.find_seat()
        self._send(commands.Register("ticket" if ticket else "balance"))

    def go_home(self) -> None:
        self._gone, self._table = True, None
        self._house.room.disconnect(self._line)

    # As a viewer.

    def send(self, message: wire.Message) -> None:
        if isinstance(message, wire.Resync):
            self._house.agenda.after(SECOND, self.find_seat)
        elif isinstance(message, wire.Moved) and (key := table_key(message.table))[0] == self._game:
            self._house.agenda.after(100, partial(self._watch, key))

    def shows(self, table: str) -> bool:
        return not (self._back_at or self._gone) and table_key(table) == self._key

    def update(self, frame: Frame, you: wire.You | None) -> None:
        table = self._table = frame.update.table
        if table.id in self._sampled:
            self._house.inspector.sight.sent(self.member, frame, you)
        if you is self._you or you is None:
            return
        self._you = you
        if (you.options or you.may_draw) and (hand := table.hand):
            if (hand.number, hand.turn) != self._thinking_about:
                self._thinking_about = (hand.number, hand.turn)
                self._house.agenda.after(self._random.uniform(0.7, 2.5) * SECOND, self._decide)
        else:
            self._notice(table, you)

    def _notice(self, table: wire.TableView, you: wire.You) -> None:
        if you.seat is None and you.entry and not you.entry.table:
            self._house.agenda.after(0, self.go_home)

    def _decide(self) -> None:
        if self._table and (self._you.options or self._you.may_draw):
            self._send(choose_action(self._style, self._table, self._you, self._random))

    # The line.

    def find_seat(self) -> None:
        if game := self._house.room.tournaments.get(self._game):
            self._watch((game.id, min(game.tables_of(self.member), default=0)))

    def _watch(self, key: TableKey) -> None:
        room = self._house.room
        if self._back_at or self._gone:
            return
        left, self._key, self._table, self._thinking_about = self._key, key, None, (0, 0)
        try:
            room.watch(self._line, key)
        except Refusal:
            self._key = (self._game, 0)
        if left != key:
            room.unwatch(self._line, left)

    def lose_line(self, away_ms: int) -> None:
        self._house.room.disconnect(self._line)
        if not self._back_at:
            self._table, self._back_at = None, self._house.agenda.now + away_ms
            self._house.agenda.after(away_ms, self._come_back)

    def _come_back(self) -> None:
        self._back_at = 0
        self.find_seat()

    def _send(self, command: Command, hopeless: bool = False) -> None:
        errand = self._house.send(self._key, self._actor, command, hopeless)
        if type(command) is not Act:
            errand.on_refusal = partial(self._visit_cashier, command)

    def _visit_cashier(self, command: Command, refusal: Refusal) -> None:
        game = self._house.room.tournaments.get(self._game)
        if refusal.code != "funds" or game is None:
            return
        if isinstance(command, commands.Register) and command.pay == "ticket":
            self._send(commands.Register())
        elif isinstance(command, commands.Register | commands.Buy):
            self._house.pay_in(game.book, self.member, 2 * self._price + 100)
            self._send(replace(command))
