"""Cash games and a tournament on three nodes, through every fault that the seed draws."""

import itertools
import os
import shutil
from collections import Counter

import pytest

from floorman.games import commands
from floorman.games.machine import ROOM, Actor
from floorman.games.terms import Terms
from floorman.money.transfers import MONEY, OUTSIDE, Transfer, member_account
from floorman.refusal import Refusal
from floorman.runtime.cluster.bulletins import Bulletin, WhoIsThere
from floorman.runtime.cluster.peers import Peer
from floorman.runtime.running import RunningGame
from floorman.simulator.checks.likeness import differences, likeness
from floorman.store import ledger
from floorman.store.audit import audit
from floorman.tournament.plan import Plan
from floorman.views import wire
from tests.games.tournament.directing import LEVELS
from tests.runtime.cluster.network import Network

SEEDS = range(*map(int, os.environ.get("FLOORMAN_TEST_SEEDS", "2-3").split("-")))


class Player:
    """As the browser does, it acts on what it is shown, and sends again what is unanswered."""

    floor = False

    def __init__(self, evening, member, game):
        self.evening, self.member, self.game = evening, member, game
        self.node = self.table = self.seen = self.unanswered = None
        self.think_until = 0

    def send(self, message):
        if isinstance(message, wire.Resync | wire.Moved):
            self.table = self.seen = None

    def update(self, frame, you):
        update = frame.update
        self.evening.shown.add((update.table.id, update.seq))
        if update.table.id == "{}-{}".format(*self.table or (0, 0)):
            assert update.fresh or not self.seen or update.seq >= self.seen[0].seq
            self.seen = update, you

    def take_turn(self):
        network = self.evening.network
        if self.node not in network.nodes:
            self.node, self.table, self.seen = network.random.choice(network.nodes), None, None
            self.think_until = 0
            if self.unanswered:
                self.unanswered[3] = False
        room = self.node.room
        if network.now < max(self.think_until, self.node.frozen_until) or not room.is_up:
            return
        self.think_until = network.now + network.random.choice([0, 250, 1000])
        self._watch(room)
        if not self.unanswered and self.evening.is_lively and (wish := self._wish()):
            self.unanswered = [*wish, f"c{next(self.evening.ids)}", False]
        if self.unanswered and not self.unanswered[3]:
            order = self.unanswered
            order[3] = True
            room.submit(order[0], Actor(self.member), order[1], order[2], self._answer(order))

    def _watch(self, room):
        for game in room.games.values():
            self.game = game.id if game.tables_of(self.member) else self.game
        game = room.game(self.game)
        seated_at = min(game.tables_of(self.member), default=None) if game else None
        wanted = (
            self.game,
            seated_at or (min(game.open_tables or [0]) if self.game in room.games else 0),
        )
        if game and wanted != self.table:
            room.disconnect(self)
            self.table, self.seen = wanted, None
            try:
                room.watch(self, wanted)
            except Refusal:
                self.table = None

    def _wish(self):
        lot, room = self.evening.network.random.random(), self.node.room
        if self.table and not self.table[1] and self.game in room.tournaments:
            director = room.game(self.game).director
            is_new = director.stage == "registering" and self.member not in director.players
            return is_new and (self.table, commands.Register())
        update, you = self.seen or (None, None)
        if not you:
            return None
        if options := you.options:
            hand, most = update.table.hand, options.max_raise_to
            action = "call" if lot > 0.04 or not most else "raise"
            action = "check" if action == "call" and not options.call else action
            return self.table, commands.Act(hand.number, hand.turn, action, most or 0)
        if you.buy_in and you.seat is None:
            return self.table, commands.Sit(you.buy_in.least)
        if you.buy_in and lot < 0.1:
            return self.table, commands.TopUp(you.buy_in.least, you.buy_in.count)
        if you.sitting_out:
            return self.table, commands.SitIn()
        return lot < 0.01 and self.game in room.games and (self.table, commands.Leave())

    def _answer(self, order):
        node = self.node

        def answered(refusal):
            if self.node is not node or self.unanswered is not order:
                return
            code = refusal.code if refusal else "done"
            order[3] = False
            if code != "unavailable":
                self.unanswered = None
                self.think_until = self.evening.network.now + 250
                self.evening.answers[order[2]] = code

        return answered


class Evening:
    def __init__(self, network):
        self.network, self.ids, self.is_lively = network, itertools.count(), True
        self.answers, self.shown = {}, set()
        network.run(1000)
        stake = {"small_blind": 5, "big_blind": 10, "seats": 6, "decimals": 0, "book": MONEY}
        plan = Plan(
            name="Cup",
            levels=LEVELS,
            starting_stack=500,
            buy_in=100,
            seats=3,
            max_players=6,
            book=MONEY,
        )
        self.games = [self.open(Terms(name=name, **stake)) for name in "ABC"] + [self.open(plan)]
        places = [*self.games[:3] * 3, *self.games[3:] * 6]
        self.players = [Player(self, member, game) for member, game in enumerate(places, 1)]
        with network.database.write() as connection:
            for player in self.players:
                paid = Transfer(MONEY, OUTSIDE, member_account(player.member), 100_000, "deposit")
                ledger.post(connection, [ledger.Posting(paid, network.now)])
        network.between_steps = self.let_some_play

    def let_some_play(self):
        for player in self.network.random.sample(self.players, 5):
            player.take_turn()

    def open(self, terms):
        node, answers = self.network.nodes[0], []
        game = node.store.new_game("cash" if isinstance(terms, Terms) else "tournament", 0)
        node.room.open_game(game, terms, 0, 0, answers.append)
        self.network.run(250)
        assert answers == [None]
        return game

    def strike(self):
        """At whatever step the nodes have reached."""
        network, lots = self.network, self.network.random
        node, play = lots.choice(network.nodes), network.between_steps
        fault = lots.choice(["kill", "lose", "freeze", "drain", "fail", "drop", "drain"])
        steps = itertools.count(-lots.randrange(300))

        def strike_in_time():
            play()
            if next(steps) or node not in network.nodes:
                return
            if fault in ("kill", "lose"):
                network.replace(node, elsewhere=fault == "lose")
            elif fault == "freeze":
                network.freeze(node)
            elif fault == "fail":
                node.fail()
            elif fault == "drop":
                network.loss = 0.1
            else:
                node.draining = True

        network.between_steps = strike_in_time
        network.run(lots.choice([2000, 8000]))
        network.between_steps, network.loss = play, 0


@pytest.mark.parametrize("seed", SEEDS)
def test_no_fault_loses_or_repeats_a_command_and_every_node_ends_alike(
    seed, tmp_path, empty_room, caplog
):
    network = Network(shutil.copytree(empty_room, tmp_path / "room"), seed)
    evening = Evening(network)
    for number in range(12):
        evening.strike()
        if number == 6:
            closing = commands.CloseGame(move_to=evening.games[1])
            for node in network.nodes:
                node.room.submit((evening.games[0], 0), ROOM, closing)
    network.run(12_000)
    before = len(network.done)
    network.run(10_000)
    assert len(network.done) > before, "play goes on"
    evening.is_lively = False
    network.run(3000)

    done = Counter(receipt.command for receipt in network.done)
    assert max(done.values()) == 1
    for command, answer in evening.answers.items():
        # A game that has closed no longer says what was done in it.
        if answer != "not_found":
            assert (command in done) == (answer in ("done", "repeated")), (command, answer)
    assert not any(player.unanswered for player in evening.players)

    store = network.nodes[0].store
    assert (store.holds(), store.letters()) == ([], [])
    heads = {}
    for game in evening.games:
        parts = store.load(game)
        heads |= {f"{game}-{part.table_no}": part.seq for part in parts}
        stored = RunningGame(game, parts, store.codec).game
        for node in network.nodes:
            held = node.room.game(game)
            assert (held is None) == stored.head.closed
            assert not held or not differences(likeness(held), likeness(stored))
        if not stored.head.closed:
            network.owner_of(game)
            seats = [seat for table in stored.tables.values() for _, seat in table.taken()]
            assert not any(seat.disconnected for seat in seats)
    assert all(seq <= heads[table] for table, seq in evening.shown)
    for player in evening.players:
        assert not player.seen or player.seen[0].seq == heads[player.seen[0].table.id]
    assert audit(network.database).faults == []
    assert not caplog.records
    assert network.seen["handed over"]
    network.folder.close()


def test_a_command_whose_commit_failed_is_not_taken_for_done(tmp_path, empty_room):
    network = Network(shutil.copytree(empty_room, tmp_path / "room"), seed=1, count=1)
    [node], game, answers = network.nodes, Evening(network).games[0], []
    network.between_steps = lambda: None
    for fails in True, False:
        node.room.submit((game, 1), ROOM, commands.Pause(True), "once", answers.append)
        if fails:
            node.fail()
        network.run(1000)
    assert [refusal and refusal.code for refusal in answers] == ["unavailable", None]
    assert node.room.games[game].tables[1].paused
    network.folder.close()


def test_one_who_comes_just_after_a_node_is_asked_who_is_there_counts_as_there(
    tmp_path, empty_room
):
    network = Network(shutil.copytree(empty_room, tmp_path / "room"), seed=1, count=2)
    evening, (asked, asker) = Evening(network), network.nodes
    number = asked.link.peers[asker.link.node].number + 1
    asked.link.hear(Bulletin(asker.link.node, number, [WhoIsThere(asked.link.node)]))
    player = evening.players[0]
    asked.room.watch(player, (player.game, 1))
    heard = Peer(0)
    for attendance in asked.link.take_bulletin().items:
        heard.note(attendance)
    assert heard.watching == {player.member: {(player.game, 1)}}
    network.folder.close()
