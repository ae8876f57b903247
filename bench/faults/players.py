"""Scripted people, on a connection that behaves as the browser's does."""

import asyncio
from collections.abc import Callable
from random import Random
from typing import Any, Union

from msgspec import json

from bench.faults.memory import Memory, Order
from bench.load.client import Client
from bench.load.rooms import token_of
from floorman.games import commands
from floorman.games.machine import TableKey
from floorman.views import wire
from floorman.views.table import table_id, table_key

HEARTBEAT_SECONDS, PATIENCE_SECONDS = 10, 5
THINKING_SECONDS = 0.1, 0.9

_ANY_MESSAGE: Any = Union[tuple(wire.Message.__subclasses__())]  # noqa: UP007
_decode = json.Decoder(_ANY_MESSAGE).decode


class Person(Client):
    """One command at a time. Unlike the page, it also repeats one that was "unavailable"."""

    def __init__(
        self, member: int, memory: Memory, seed: int, any_port: Callable[[Random], int]
    ) -> None:
        self.member, self.random = member, Random(f"{seed} {member}")
        super().__init__(any_port(self.random), token_of(member))
        self.table: TableKey | None = None
        self.view: wire.Update | None = None
        self.asked: tuple[Order, bytes] | None = None
        self._memory, self._any_port = memory, any_port
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def decide(self) -> None:
        """Called a moment after any news, unless a command is waiting for its answer."""

    def table_has_gone(self) -> None:
        pass

    def go_to(self, table: TableKey) -> None:
        if table != self.table:
            left, self.table, self.view = self.table, table, None
            self._watch()
            if left:
                self.send(json.encode(wire.Unwatch(table_id(left))))

    def ask(self, table: TableKey, command: commands.PlayerCommand, *deed: int | str) -> None:
        order = self._memory.order(self.member, table[0], (self.member, *deed))
        self.asked = order, json.encode(wire.Send(order.id, table_id(table), command))
        self._send_command()

    def leave(self) -> None:
        super().leave()
        self._cancel(*self._timers)

    def opened(self) -> None:
        self._watch()
        self._send_command()
        self._ping()

    def lost(self) -> None:
        self._cancel(*self._timers)
        self.transport, self.port = None, self._any_port(self.random)

    def heard(self, message: bytes) -> None:
        self._cancel("ping", "give up")
        self._later("ping", HEARTBEAT_SECONDS, self._ping)
        news = _decode(message)
        self._memory.note(self.member, news, message)
        match news:
            case wire.Update() if table_key(news.table.id) == self.table:
                self.view = news
            case wire.Moved():
                self.go_to(table_key(news.table))
            case wire.Resync():
                self._watch()
            case wire.Done() | wire.Refused() if self.asked and news.id == self.asked[0].id:
                self._answered(self.asked[0], news)
            case wire.Refused(code="unavailable" | "too_fast") if news.table:
                self._later("watch", 3, self._watch)
            case wire.Refused(code="not_found") if news.table:
                if table_key(news.table) == self.table:
                    self.table_has_gone()
        self._later("think", self.random.uniform(*THINKING_SECONDS), self._think)

    def _answered(self, order: Order, answer: wire.Done | wire.Refused) -> None:
        if isinstance(answer, wire.Done) or answer.code == "repeated":
            order.outcome, self.asked = "done", None
        elif answer.code == "unavailable":
            self._later("repeat", 2, self._send_command)
        else:
            order.outcome, self.asked = "refused", None
            order.reason = f"{answer.code}: {answer.reason}"

    def _think(self) -> None:
        if not self.asked:
            self.decide()

    def _watch(self) -> None:
        if self.table:
            self.send(json.encode(wire.Watch(table_id(self.table))))

    def _send_command(self) -> None:
        self._cancel("repeat")
        if self.asked and self.transport:
            self.asked[0].sendings += 1
            self._expect_answer_to(self.asked[1])

    def _ping(self) -> None:
        self._expect_answer_to(json.encode(wire.Ping()))

    def _expect_answer_to(self, frame: bytes) -> None:
        if self.transport:
            self.send(frame)
            self._later("give up", PATIENCE_SECONDS, self.transport.abort)

    def _later(self, name: str, seconds: float, action: Callable[[], None]) -> None:
        def ring() -> None:
            del self._timers[name]
            action()

        if name not in self._timers:
            self._timers[name] = asyncio.get_running_loop().call_later(seconds, ring)

    def _cancel(self, *names: str) -> None:
        for name in names:
            if timer := self._timers.pop(name, None):
                timer.cancel()


class Player(Person):
    def play(self, table: TableKey, view: wire.Update, you: wire.You) -> None:
        hand, options, luck = view.table.hand, you.options, self.random.random()
        if hand and options:
            act = commands.Act(hand.number, hand.turn, "call" if options.call else "check")
            if luck < 0.25 and options.min_raise_to and options.max_raise_to:
                to = options.max_raise_to if luck < 0.04 else options.min_raise_to
                act = commands.Act(hand.number, hand.turn, "raise", to)
            elif luck > 0.6 and options.call:
                act = commands.Act(hand.number, hand.turn, "fold")
            self.ask(table, act, "act", *table, act.hand, act.turn, act.action, act.to)
        elif you.sitting_out:
            self.ask(table, commands.SitIn(), "sit_in", *table)


class CashPlayer(Player):
    moved_to: dict[int, int]
    """By stake that is closing: where the lobby would then show their seat."""

    def table_has_gone(self) -> None:
        if self.table and self.table[0] in self.moved_to:
            self.go_to((self.moved_to[self.table[0]], 1))

    def decide(self) -> None:
        table, view = self.table, self.view
        if not (table and view and (you := view.you)):
            return
        seat = None if you.seat is None else view.table.seats[you.seat]
        offer, luck = you.buy_in, self.random.random()
        amount = self.random.randint(offer.least, offer.most or offer.least) if offer else 0
        if view.table.status == "closed":
            self.table_has_gone()
        elif seat is None:
            if offer:
                self.ask(table, commands.Sit(amount), "buy", *table, amount)
        elif seat.leaving:
            return
        elif you.preferences and you.preferences.entry != "post":
            self.ask(table, commands.Prefer(entry="post"), "prefer", *table)
        elif offer and (luck < 0.03 or (you.sitting_out and not seat.stack + you.arriving)):
            self.ask(table, commands.TopUp(amount, offer.count), "buy", *table, amount)
        elif luck > 0.985:
            self.ask(table, commands.Leave(), "leave", *table)
        else:
            self.play(table, view, you)


class Entrant(Player):
    def enter(self, game: int) -> None:
        self.ask((game, 0), commands.Register(), "register", game)

    def table_has_gone(self) -> None:
        """Play has not begun. Any table will then say where they sit, should `moved` be missed."""
        self._later("watch", 2, self._watch)

    def decide(self) -> None:
        table, view = self.table, self.view
        if not (table and view and (you := view.you) and you.entry):
            return
        if you.entry.table:
            self.go_to(table_key(you.entry.table))
        elif you.entry.re_entry:
            self.enter(table[0])
        else:
            self.play(table, view, you)
