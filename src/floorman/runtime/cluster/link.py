"""One life of a node on the bus: what it has to say, and what it makes of what it hears.

The bus may lose, repeat or delay a bulletin. Their numbers show it, and then whatever may have been
missed is read again from the store or asked for, so the bus only ever makes things sooner.
"""

import logging
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Protocol

from floorman.games.commands import Command
from floorman.games.machine import Actor, TableKey
from floorman.refusal import Refusal
from floorman.runtime.cluster.asking import Answers, Errand, Errands
from floorman.runtime.cluster.bulletins import (
    Answer,
    AnyItem,
    Ask,
    Attendance,
    Bulletin,
    Goodbye,
    Heard,
    Knock,
    LookAtTheRoll,
    Move,
    Tiding,
    WhoIsThere,
    unpack_command,
)
from floorman.runtime.cluster.peers import SILENCE_MS, Peer
from floorman.runtime.cluster.shared_room import SharedRoom
from floorman.runtime.outbox import Reply
from floorman.store.batch import StoredPart
from floorman.store.leases import Roll

log = logging.getLogger(__name__)

_STRANGERS_KEPT = 1000


class Owner(Protocol):
    """Whatever runs the node. None of these may call it back."""

    def has_news(self) -> None:
        """Call `take_bulletin` soon."""

    def wants_a_round(self) -> None: ...

    def hear_tiding(self, body: bytes | None) -> None:
        """None if some may have been missed."""


class Link:
    def __init__(
        self,
        node: int,
        room: SharedRoom,
        own_epochs: Mapping[int, int],
        clock: Callable[[], int],
        owner: Owner,
    ) -> None:
        self.node = node
        self.behind: set[int] = set()
        """Games that must be read from the store."""
        self.peers: dict[int, Peer] = {}
        self.errands = Errands(self.post)
        self._room = room
        self._own_epochs = own_epochs
        self._clock = clock
        self._owner = owner
        self._epochs: dict[int, int] = {}
        self._answers = Answers()
        self._backlog: dict[int, list[Move | Answer]] = {}
        """By game: what came while it was behind."""
        self._strangers: list[Bulletin] = []
        self._unknown: Collection[int] = ()
        self._sent = self._missed_at = 0
        self._items: list[AnyItem] = []
        self._came_or_went: set[int] = set()
        self._is_asked_who = self._has_said_goodbye = False

    # Speaking.

    def post(self, item: AnyItem) -> None:
        self._items.append(item)
        self._owner.has_news()

    tell_of = post

    def take_bulletin(self) -> Bulletin:
        """Send an empty one each round, or the loss of the last would not show."""
        items, self._items = self._items, []
        whole, self._is_asked_who = self._is_asked_who, False
        if (whole or self._came_or_went) and not self._has_said_goodbye:
            members = None if whole else sorted(self._came_or_went)
            items.insert(0, Attendance(self._room.watching_here(members), whole))
        self._came_or_went = set()
        self._sent += 1
        return Bulletin(self.node, self._sent, items)

    def attendance_changed(self, member: int) -> None:
        self._came_or_went.add(member)
        self._owner.has_news()

    def call_a_round(self) -> None:
        self.post(LookAtTheRoll())
        self._owner.wants_a_round()

    def knock(self) -> int:
        """Gives a number for `all_have_heard`, which covers everything said so far."""
        self.post(Knock())
        return self._sent + 1

    def all_have_heard(self, number: int) -> bool:
        now = self._clock()
        return all(
            peer.has_heard >= number or peer.has_left or peer.is_silent(now)
            for peer in self.peers.values()
        )

    def say_goodbye(self) -> None:
        self._has_said_goodbye = True
        self.post(Goodbye())

    def ask(
        self, table: TableKey, actor: Actor, command: Command, command_id: str, reply: Reply
    ) -> None:
        errand = Errand(table, actor, command, command_id, reply, self._clock())
        # A game too new for the roll is still with the node that opened it.
        self.errands.begin(self.node, errand, self._epochs.get(table[0], 1))

    def chase(self) -> None:
        for errand in self.errands.take_back(self._room.is_ours):
            order = errand.table, errand.actor, errand.command, errand.command_id
            self._room.submit(*order, errand.finish)
        self.errands.chase(lambda game: self._epochs.get(game, 0), self._clock())

    # Hearing.

    def hear(self, bulletin: Bulletin) -> None:
        peer = self.peers.get(bulletin.node)
        if peer is None:
            return self._keep_for_the_roll(bulletin)
        if bulletin.number <= peer.number:
            return None
        if bulletin.number > peer.number + 1:
            peer.attendance_known = False
            self._may_have_missed()
        peer.number, peer.heard_at = bulletin.number, self._clock()
        for item in bulletin.items:
            self._take(bulletin.node, peer, item)
        return None

    def _keep_for_the_roll(self, bulletin: Bulletin) -> None:
        """It is from a node that has just joined, has been ousted, or is of another room."""
        if bulletin.node != self.node and len(self._strangers) < _STRANGERS_KEPT:
            self._strangers.append(bulletin)
            if bulletin.node not in self._unknown:
                self._owner.wants_a_round()

    def _take(self, node: int, peer: Peer, item: AnyItem) -> None:
        match item:
            case Move():
                self._take_in_order(item)
            case Answer() if item.node == self.node:
                self._take_in_order(item)
            case Ask():
                self._answer(node, item)
            case Attendance():
                self._note(peer, item)
            case WhoIsThere() if item.node == self.node:
                self._is_asked_who = True
                self._owner.has_news()
            case Tiding():
                self._owner.hear_tiding(item.body)
            case LookAtTheRoll():
                self._owner.wants_a_round()
            case Knock():
                self.post(Heard(node, peer.number))
            case Heard() if item.node == self.node:
                peer.has_heard = item.number
            case Goodbye():
                peer.has_left = True

    def _take_in_order(self, item: Move | Answer) -> None:
        """An answer waits for the moves before it, so that the asker can read what it did."""
        if item.game in self._backlog:
            self._backlog[item.game].append(item)
        elif isinstance(item, Answer):
            self._room.when_durable(lambda _: self.errands.answered(item))
        elif not self._room.follow(item):
            self.fall_behind(item.game)

    def _answer(self, node: int, ask: Ask) -> None:
        key, game = (node, ask.number, ask.epoch), ask.table[0]
        if key in self._answers.given:
            if answer := self._answers.given[key]:
                self.post(answer)
        elif self._room.is_ours(game) and self._own_epochs.get(game) == ask.epoch:
            self._answers.begin(key, self._clock())
            reply = partial(self._reply, key, game)
            try:
                self._room.submit(ask.table, ask.actor, unpack_command(ask), ask.command_id, reply)
            except Refusal as refusal:
                reply(refusal)

    def _reply(self, key: tuple[int, int, int], game: int, refusal: Refusal | None) -> None:
        # After a failed commit this node does not know the answer, and the next owner will.
        if self._room.is_up:
            answer = Answer(*key, game, (refusal.code, refusal.reason) if refusal else None)
            self._answers.given[key] = answer
            self.post(answer)

    def _note(self, peer: Peer, attendance: Attendance) -> None:
        for member, table in peer.note(attendance):
            self._room.came_or_went(member, table)

    def watched_by(self, member: int) -> set[TableKey]:
        return {table for peer in self.peers.values() for table in peer.watching.get(member, ())}

    # Making good what was missed.

    def _may_have_missed(self) -> None:
        self._missed_at = self._clock()
        for game in [*self._room.held(), *self._epochs]:
            self.fall_behind(game)
        self._owner.hear_tiding(None)

    def fall_behind(self, game: int) -> None:
        if game and not self._room.is_ours(game):
            self._backlog.setdefault(game, [])
            self.behind.add(game)
            self._owner.wants_a_round()

    def caught_up(self, game: int, stored: list[StoredPart] | None = None) -> None:
        """`stored` was read after the game was taken out of `behind`."""
        if stored is not None and not self._room.is_ours(game):
            self._room.catch_up(game, stored)
        if game not in self.behind:
            for item in self._backlog.pop(game, ()):
                if isinstance(item, Answer) or game in self._room.held():
                    self._take_in_order(item)

    def take_strangers(self) -> list[Bulletin]:
        """Before the roll is read, so that it lists each of their senders that belongs here."""
        strangers, self._strangers = self._strangers, []
        return strangers

    def note_roll(self, roll: Roll, strangers: list[Bulletin]) -> None:
        now = self._clock()
        self._epochs = {game: lease.epoch for game, lease in roll.leases.items()}
        self._unknown = {bulletin.node for bulletin in strangers} - roll.stages.keys()
        for node in roll.stages:
            if node != self.node and node not in self.peers:
                self.peers[node] = Peer(now, attendance_known=False)
                # It could tell nothing between its last life and this.
                self._owner.hear_tiding(None)
        for bulletin in [each for each in strangers if each.node in self.peers]:
            self.hear(bulletin)
        for bulletin in self.take_strangers():
            self.hear(bulletin)
        for node, peer in list(self.peers.items()):
            self._look_in_on(node, peer, node in roll.stages, now)

    def _look_in_on(self, node: int, peer: Peer, is_listed: bool, now: int) -> None:
        died = not (is_listed or peer.has_left)
        if died or (is_listed and peer.is_silent(now) and now - self._missed_at >= SILENCE_MS):
            self._may_have_missed()
        if died or peer.is_silent(now):
            self._note(peer, Attendance({}, whole=True))
            peer.attendance_known = False
            if not is_listed:
                del self.peers[node]
        elif not peer.attendance_known:
            self.post(WhoIsThere(node))

    def knows_who_is_there(self) -> bool:
        now = self._clock()
        return all(
            peer.attendance_known or peer.has_left or peer.is_silent(now)
            for peer in self.peers.values()
        )
