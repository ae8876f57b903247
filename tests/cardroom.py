"""The real room on a clock that the test moves, with players who read what they are sent.

Members are numbered from 1, and member n sits in seat n - 1 unless told otherwise.
"""

import itertools
import json
import random

import msgspec
import pytest

from floorman.cards.deck import parse_cards
from floorman.cards.secret import shuffled
from floorman.games import commands
from floorman.games.machine import Actor
from floorman.games.terms import Terms
from floorman.money.transfers import MONEY, OUTSIDE, Transfer, member_account, tab_of
from floorman.refusal import Refusal
from floorman.rules.loading import amended, preset
from floorman.runtime.room import Room
from floorman.store import ledger
from floorman.store.audit import audit
from floorman.store.folder import Folder
from floorman.store.sql import SqlStore
from floorman.views.wire import Person
from tests import on_postgres

STAFF = 99
BANKROLL = 100_000
SECOND = 1000
MINUTE = 60 * SECOND


class Screen:
    def __init__(self, member):
        self.member = member
        self.floor = member == STAFF
        self.texts = []
        self.messages = []

    def send(self, message):
        self.messages.append(message)

    def update(self, frame, you):
        self.texts.append(frame.text(you))

    @property
    def latest(self):
        return json.loads(self.texts[-1])

    @property
    def lines(self):
        return [line for text in self.texts for line in json.loads(text)["lines"]]


class CardRoom:
    def __init__(self, path, seed=1):
        self.now = 1_800_000_000_000
        self.random = random.Random(seed)
        on_postgres.put_if_wanted(path)
        self.folder = Folder(path)
        with self.folder.database.read() as connection:
            # Each test commits hundreds of times, and none of them pulls the plug.
            if not self.folder.database.is_postgres:
                connection.rollback()
                connection.exec_driver_sql("PRAGMA synchronous=OFF")
        self.store = SqlStore(self.folder.database, self.folder.seal)
        self.screens = {}
        self.names = {}
        self.funded = set()
        self.rigged = False
        self.game_id = 0
        self._ids = itertools.count()
        self.restart()

    def restart(self, *, reconnect=True):
        """As after a crash: what was not committed is gone."""
        self.room = Room(self.store, self._person, lambda: self.now, self._entropy)
        self.room.recover()
        watched, self.screens = self.screens, {}
        for member, key in watched if reconnect else ():
            if self.room.game(key[0]):
                self.screen(member, key[1], key[0])
        self.commit()

    def _person(self, member):
        return Person(member, self.names.get(member, f"P{member}"))

    def _entropy(self, size):
        return self.random.randbytes(size)

    def commit(self):
        while (batch := self.room.take_batch()) is not None:
            self.room.committed(self.store.commit(batch))

    def open(self, rules="standard", settings=None, host=0, **terms):
        """Blinds of 5/10 in real money, or on a tab if there is a host."""
        terms = {"small_blind": 5, "big_blind": 10, "seats": 9, "decimals": 0} | terms
        terms.setdefault("book", tab_of(1) if host else MONEY)
        house = amended(preset(rules), settings or {})
        game = self.store.new_game("cash", self.now)
        answers = []
        self.room.open_game(game, Terms(name="Test", rules=house, **terms), 0, host, answers.append)
        self.commit()
        assert answers == [None]
        self.game_id = self.game_id or game
        return game

    @property
    def game(self):
        return self.room.game(self.game_id)

    @property
    def table(self):
        return self.game.tables[1]

    @property
    def hand(self):
        return self.table.deal.hand

    def screen(self, member, table=1, game=None):
        key = (game or self.game_id, table)
        if (member, key) not in self.screens:
            screen = self.screens[member, key] = Screen(member)
            self.room.watch(screen, key)
            self.commit()
        return self.screens[member, key]

    def you(self, member, table=1):
        return self.screen(member, table).latest["you"]

    def hang_up(self, member):
        for watching in [watching for watching in self.screens if watching[0] == member]:
            self.room.disconnect(self.screens.pop(watching))
        self.commit()

    def fund(self, member, amount=BANKROLL):
        self.funded.add(member)
        deposit = Transfer(MONEY, OUTSIDE, member_account(member), amount, "deposit")
        with self.folder.database.write() as connection:
            ledger.post(connection, [ledger.Posting(deposit, self.now)])

    def balance(self, member, book=MONEY):
        account = member if isinstance(member, str) else member_account(member)
        with self.folder.database.read() as connection:
            return ledger.balance(connection, book, account)

    def begin(self, member, kind, /, *, at=1, game=None, id=None, **fields):
        """Send a command, and commit nothing. Its answer will be put in the list that is given."""
        command = msgspec.convert({"type": kind} | fields, commands.PlayerCommand)
        answers = []
        key, actor = (game or self.game_id, at), Actor(member, member == STAFF)
        self.room.submit(key, actor, command, id or f"c{next(self._ids)}", answers.append)
        return answers

    def do(self, member, kind, /, **fields):
        answers = self.begin(member, kind, **fields)
        self.commit()
        [refusal] = answers
        if refusal:
            raise refusal

    def refused(self, member, kind, /, **fields):
        """The refusal, having checked that it left no entry in the log and no balance changed."""
        before = self._written()
        with pytest.raises(Refusal) as caught:
            self.do(member, kind, **fields)
        assert self._written() == before
        return caught.value

    def _written(self):
        with self.folder.database.read() as connection:
            return [
                connection.exec_driver_sql(f"SELECT * FROM {rows}").all()
                for rows in ("entries", "snapshots", "accounts WHERE balance != 0")
            ]

    def sit(self, member, amount=1000, seat=-1, at=1, game=None):
        if member not in self.funded:
            self.fund(member)
        self.screen(member, at, game)
        seat = member - 1 if seat == -1 else seat
        self.do(member, "sit", at=at, game=game, amount=amount, seat=seat)

    def top_up(self, member, amount):
        self.do(member, "top_up", amount=amount, buy_ins=self.seat(member).buy_ins)

    def seat(self, member, at=1):
        table = self.game.tables[at]
        return table.seat(table.seat_of(member))

    def members(self, at=1):
        return [seat.member for _, seat in self.game.tables[at].taken()]

    def wait(self, ms):
        until = self.now + ms
        while (deadline := self.room.next_deadline()) is not None and deadline <= until:
            self.now = max(self.now, deadline)
            self.room.wake()
            self.commit()
        self.now = until

    def run_clock(self, at=1):
        """Let whatever the table is waiting for run out."""
        self.wait(self.game.tables[at].clock.ends_at - self.now)

    def start(self, *members, button=None, stacks=None):
        """Seat them and deal, with the draw for the button going to `button` or to the first."""
        for member in members:
            self.sit(member, (stacks or {}).get(member, 1000))
        if self.table.paused:
            self.do(self.game.host, "pause", paused=False)
        place = self.table.ready().index(self.table.seat_of(button or members[0]))
        while True:
            state = self.random.getstate()
            draw = shuffled(self.random.randbytes(32))[::-1][: len(self.table.ready())]
            if draw.index(max(draw)) == place:
                self.random.setstate(state)
                return self.deal()

    def deal(self, at=1):
        """Finish any hand by folding, and deal the next. Gives its `forced_bets`."""
        self.finish(at)
        assert self.game.tables[at].clock.kind == "deal"
        self.run_clock(at)
        return self.forced_bets(at)

    def forced_bets(self, at=1):
        """Such as "button 1, small_blind 2, big_blind 3": members, or - for an empty seat."""
        table = self.game.tables[at]
        on_button = table.seats[table.button] if table.button is not None else None
        posts = [f"{p.kind} {table.deal.members[p.player]}" for p in table.deal.hand.setup.posts]
        return ", ".join([f"button {on_button.member if on_button else '-'}", *posts])

    def dealt_in(self):
        return sorted(self.table.deal.members)

    def to_act(self, at=1):
        deal = self.game.tables[at].deal
        return None if deal.hand.to_act is None else deal.members[deal.hand.to_act]

    def act(self, *actions, at=1):
        """For whoever is to act: "fold", "check", "call", or a number to raise to."""
        table = self.game.tables[at]
        for action in actions:
            fields = (
                {"action": action} if isinstance(action, str) else {"action": "raise", "to": action}
            )
            self.do(
                self.to_act(at), "act", at=at, hand=table.hands, turn=table.deal.hand.turn, **fields
            )

    def draw(self, *discards, at=1):
        """For whoever is to draw: the first so many of their cards."""
        table = self.game.tables[at]
        for count in discards:
            member = self.to_act(at)
            cards = self.you(member, at)["cards"][:count]
            turn = table.deal.hand.turn
            self.do(member, "draw", at=at, hand=table.hands, turn=turn, discards=cards)

    def play_out(self, at=1):
        """Fold, or let the board run, until the pot is awarded."""
        table = self.game.tables[at]
        while table.deal and not table.deal.hand.over:
            if not self.to_act(at):
                self.run_clock(at)
            elif table.deal.hand.drawing:
                self.draw(0, at=at)
            else:
                self.act("call" if table.deal.hand.bringing_in else "fold", at=at)

    def check_down(self, at=1):
        """Everyone calls or checks, and changes one card at each draw."""
        hand = self.game.tables[at].deal.hand
        while self.to_act(at):
            if hand.drawing:
                self.draw(1, at=at)
            else:
                self.act("call" if hand.bet > hand.bets[hand.to_act] else "check", at=at)

    def finish(self, at=1):
        self.play_out(at)
        if self.game.tables[at].deal:
            self.run_clock(at)

    def rig(self, holes, board, at=1):
        """Swap the cards of the hand just dealt. The audit sees through it, so it is left out."""
        self.rigged = True
        deal = self.game.tables[at].deal
        for member, cards in holes.items():
            deal.hand.holes[deal.members.index(member)] = parse_cards(cards)
        deal.hand.deck[deal.hand.dealt :] = parse_cards(board) + [0] * 20

    def close(self):
        faults = audit(self.folder.database).faults
        assert self.rigged or not faults, faults
        self.folder.close()
