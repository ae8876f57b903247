"""Nodes in simulated time: the real room, link, rounds and leases, in an order drawn by lot."""

import random
from collections import Counter, deque

from floorman.runtime.cluster.link import Link
from floorman.runtime.cluster.parcels import Parcels
from floorman.runtime.cluster.rounds import Rounds
from floorman.runtime.cluster.shared_room import SharedRoom
from floorman.store.folder import Folder
from floorman.store.leases import LEASE_MS, Badge, LeasedStore, Ousted
from floorman.views.wire import Person


class _Pause:
    def __await__(self):
        yield


class Node:
    def __init__(self, network, name):
        self.network, self.name = network, name
        self.store = LeasedStore(network.database, network.seal, network.clock)
        self.room = SharedRoom(
            self.store, lambda m: Person(m, f"P{m}"), network.clock, network.random.randbytes
        )
        self.parcels = Parcels(network.seal)
        self.inbox = deque()
        self.frozen_until = 0
        self.draining = False
        self.join()

    def join(self):
        network = self.network
        node, badge = network.random.getrandbits(62), Badge(self.name, self.name, "1", False)
        self.store.join(node, badge, after_restart=not self.store.node)
        self.link = Link(node, self.room, self.store.epochs, network.clock, self)
        self.rounds = Rounds(self.link, self.room, self.store, network.clock, self)
        self.room.begin(self.link)
        self.round = self.batch = self.held = None
        self.round_due = self.renewed_at = network.now
        self.news = False

    # What the link and the rounds ask of it.

    def has_news(self):
        self.news = True

    def wants_a_round(self):
        self.round_due = 0

    def hear_tiding(self, body):
        pass

    async def aside(self, job):
        await _Pause()
        outcome = job()
        await _Pause()
        return outcome

    async def durable(self):
        answers = []
        self.room.when_durable(answers.append)
        while not answers:
            await _Pause()

    def took_up(self, games, *, were_cut):
        self.network.seen["cut" if were_cut else "handed over"] += 1

    async def step_down(self):
        await _Pause()

    # Its threads, each of which takes one step when it is drawn.

    def steps(self):
        now = self.network.now
        if now < self.frozen_until:
            return []
        deadline = self.room.next_deadline()
        due = {
            self._renew: now >= self.renewed_at + 1000,
            self._go_round: self.round or now >= self.round_due,
            self._hear: self.inbox,
            self._send: self.news,
            self._commit: self.batch or self._has_work(),
            self.room.wake: not self.batch and deadline is not None and deadline <= now,
        }
        return [step for step, is_due in due.items() if is_due]

    def _has_work(self):
        filling = self.room._outbox._filling
        return filling.then or not filling.batch.is_empty()

    def take(self, step):
        try:
            step()
        except Ousted:
            self.network.seen["fenced"] += 1
            self.fail()

    def fail(self):
        self.link.errands.abandon()
        if self.round:
            self.round.close()
        self.room.failed()
        self.join()

    def _renew(self):
        """One that is too late goes on regardless, so that only the store's fence stops it."""
        self.store.renew(self.link.node)
        self.renewed_at = self.network.now

    def _go_round(self):
        if not self.round:
            self.round_due, self.round = self.network.now + 1000, self._round()
        try:
            self.round.send(None)
        except StopIteration:
            self.round, self.news = None, True
            if self.rounds.is_drained:
                self.link.say_goodbye()
                self._send()
                self.store.leave(self.link.node)
                self.network.replace(self)

    async def _round(self):
        if self.draining and self.rounds.stage != "draining":
            await self.rounds.begin_draining()
        await self.rounds.make()

    def _hear(self):
        if bulletin := self.parcels.unwrap(self.inbox.popleft()):
            self.link.hear(bulletin)

    def _send(self):
        self.news = False
        for parcel in self.parcels.wrap(self.link.take_bulletin()):
            self.network.carry(self, parcel)

    def _commit(self):
        if not self.batch:
            self.batch = self.room.take_batch()
        elif self.held is None:
            self.held = self.store.commit(self.batch)
            self.network.done += self.batch.receipts
        else:
            held, self.batch, self.held = self.held, None, None
            self.room.committed(held)


class Network:
    def __init__(self, path, seed, count=3):
        self.now = 1_800_000_000_000
        self.random = random.Random(seed)
        self.folder = Folder(path)
        self.database, self.seal = self.folder.database, self.folder.seal
        with self.database.read() as connection:
            connection.rollback()
            connection.exec_driver_sql("PRAGMA synchronous=OFF")
        self.loss = 0.0
        """The share of parcels that are lost, and again that are repeated, and again late."""
        self.seen = Counter()
        self.done = []
        """The receipt of each command that was ever committed."""
        self.on_gone = lambda node: None
        self.between_steps = lambda: None
        self.nodes = [Node(self, f"node{number}") for number in range(count)]
        self._late = []

    def clock(self):
        return self.now

    def carry(self, sender, parcel):
        for node in self.nodes:
            lot = self.random.random()
            if node is sender or lot < self.loss:
                continue
            if lot < 3 * self.loss:
                self._late.append((node, parcel))
            if not self.loss <= lot < 2 * self.loss:
                node.inbox.append(parcel)

    def replace(self, node, *, elsewhere=False):
        """With nothing of its memory. On another machine, its lease must run out first."""
        if node.round:
            node.round.close()
        name = node.name + "+" * elsewhere
        self.nodes[self.nodes.index(node)] = Node(self, name)
        self.on_gone(node)

    def freeze(self, node):
        node.frozen_until = self.now + LEASE_MS + self.random.randrange(-2000, 4000)

    def run(self, ms):
        until = self.now + ms
        while self.now < until:
            self.between_steps()
            due = [(node, step) for node in self.nodes for step in node.steps()]
            if due:
                node, step = self.random.choice(due)
                node.take(step)
            else:
                self.now += 250
                for node, parcel in self._late:
                    node.inbox.append(parcel)
                self._late = []

    def owner_of(self, game):
        [owner] = [node for node in self.nodes if node.room.is_ours(game)]
        return owner
