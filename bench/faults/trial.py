"""One room in play, struck again and again, and checked after each blow."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from msgspec import Struct

from bench.faults.blows import SCENARIOS, Blow, Striker
from bench.faults.checks import faults_of_orders, faults_of_sightings
from bench.faults.memory import Memory
from bench.faults.players import CashPlayer, Entrant, Person
from bench.faults.rooms import STEADY_STAKES
from bench.faults.servers import FLOORMAN, Servers, Stuck, until
from bench.faults.stored import StoredLog
from floorman.games.commands import CloseGame
from floorman.runtime.live import now_ms
from floorman.store.audit import audit
from floorman.store.folder import room_key
from floorman.store.seal import Seal

BLOWS_TO_A_CLOSING = 3


class Round(Struct):
    scenario: str
    blows: int
    resumed: float | None
    """Seconds until each table that was cut off had its next entry in the log."""
    seen: float | None
    """And until a player had been shown it. A frozen node's own players wait for their ping."""
    played: float
    """Seconds until a player had acted at every table, with every node back."""
    turns_run_out: int


class Trial:
    """`counts` gives the blows of each scenario. All must be for the same number of nodes."""

    def __init__(self, counts: dict[str, int], seed: int, floorman: Sequence[str] = FLOORMAN):
        self.memory = Memory()
        self.rounds: list[Round] = []
        self.faults: list[str] = []
        self.on_round: Callable[[Round], None] = lambda _: None
        self._counts, self._seed, self._floorman = counts, seed, floorman
        self._random = Random(seed)
        self._servers = Servers()
        self._moved_to: dict[int, int] = {}
        self._sightings_checked = 0

    def run(self, folder: Path) -> None:
        """It stops at the first check that fails."""
        scenarios = [SCENARIOS[name] for name in self._counts]
        with self._servers as servers:
            servers.set_up(
                folder,
                nodes=scenarios[0].nodes,
                fillable=any(each.fills_the_disk for each in scenarios),
                closings=1 + sum(self._counts.values()) // BLOWS_TO_A_CLOSING,
                floorman=self._floorman,
            )
            self.log = StoredLog(servers.database, Seal(room_key(servers.nodes[0].data)))
            asyncio.run(self._play())

    def totals(self) -> Counter[str]:
        orders = self.memory.orders
        told = Counter(order.outcome for order in orders)
        return self.log.counts + Counter(
            acknowledged=told["done"],
            refused=told["refused"],
            retried=sum(order.sendings > 1 for order in orders),
            updates=self._sightings_checked,
        )

    async def _play(self) -> None:
        servers, people = self._servers, []
        balancing = [asyncio.create_task(node.keep_asking()) for node in servers.nodes]
        try:
            await self._nodes_are_back()
            people = self._let_in()
            await self._play_goes_on()
            await self._check()
            await self._strike(floor=people[0])
        except Stuck as stuck:
            self.faults.append(str(stuck))
        finally:
            for person in people:
                person.leave()
            for task in balancing:
                task.cancel()

    def _let_in(self) -> list[Person]:
        programme = self._servers.programme
        usual = self.memory, self._seed, self._servers.any_port
        people = [Person(programme.floor, *usual)]
        for member, stake in programme.cash_players.items():
            people.append(player := CashPlayer(member, *usual))
            player.moved_to = self._moved_to
            player.go_to((stake, 1))
        for member in programme.entrants:
            people.append(entrant := Entrant(member, *usual))
            entrant.go_to((programme.tournament, 1))
            entrant.enter(programme.tournament)
        for person in people:
            person.connect()
        return people

    async def _strike(self, floor: Person) -> None:
        striker, left = Striker(self._servers, self.log, self._random), Counter(self._counts)
        while (left := +left) and not self.faults:
            name = max(left, key=lambda each: left[each] / self._counts[each])
            before = self.log.counts.copy()
            if not len(self.rounds) % BLOWS_TO_A_CLOSING:
                self._close_a_stake(floor)
            await asyncio.sleep(self._random.uniform(0, 4))
            blow = await SCENARIOS[name].strike(striker, left[name])
            left[name] -= blow.count
            await self._nodes_are_back()
            played = (await self._play_goes_on() - blow.since) / 1000
            await self._check()
            since = self.log.counts - before
            if SCENARIOS[name].keeps_clocks and since["clocks reset"]:
                self.faults.append(f"A {name} reset {since['clocks reset']} clocks.")
            times = *self._seconds_to_resume(blow), played
            self.rounds.append(Round(name, blow.count, *times, since["turns run out"]))
            self.on_round(self.rounds[-1])

    def _close_a_stake(self, floor: Person) -> None:
        stake, heir = self._servers.programme.closing_stakes[len(self._moved_to) :][:2]
        if not floor.asked and (stake, 1) in self.log.tables_in_play():
            self._moved_to[stake] = heir
            floor.ask((stake, 0), CloseGame(heir), "close", stake)

    async def _nodes_are_back(self) -> None:
        servers = self._servers
        for node in servers.nodes:
            await node.ready()
        if len(servers.nodes) > 1:
            await until(
                lambda: len(servers.games_by_node()) == len(servers.nodes), "every node", 0.5
            )

    async def _play_goes_on(self) -> int:
        """Gives the time by which a player had acted at every table."""
        log, since = self.log, now_ms()

        def has_gone_on() -> bool:
            log.catch_up()
            tables = log.tables_in_play()
            in_every_game = len({game for game, _ in tables}) >= STEADY_STAKES + 2
            return in_every_game and all(log.acted_at.get(key, 0) > since for key in tables)

        try:
            await until(has_gone_on, "play at every table", 0.5)
        except Stuck as stuck:
            idle = {
                key: (now_ms() - log.acted_at.get(key, 0)) // 1000 for key in log.tables_in_play()
            }
            self.faults.append(f"{stuck} Seconds since each table's last action: {idle}.")
        return now_ms()

    async def _check(self) -> None:
        # Nothing is sent or heard between reading the log and comparing with it.
        self.log.catch_up()
        memory, checked = self.memory, self._sightings_checked
        self.faults += [*self.log.faults, *memory.stray_cards]
        self.faults += faults_of_orders(memory.orders, self.log)
        self.faults += faults_of_sightings(memory.sightings[checked:], self.log)
        self._sightings_checked = len(memory.sightings)
        self.faults += (await asyncio.to_thread(audit, self._servers.database)).faults
        self.log.catch_up()

    def _seconds_to_resume(self, blow: Blow) -> tuple[float | None, float | None]:
        """A table's first entry after the blow is its new owner's."""
        first_new = {
            key: seq
            for key, moments in self.log.moments.items()
            if blow.games is None or key[0] in blow.games
            if (seq := sum(moment.at <= blow.since for moment in moments) + 1) <= len(moments)
            if seq > 1 and sum(map(bool, moments[seq - 2].picture.seats)) > 1
        }
        shown_at = {}
        for seen in reversed(self.memory.sightings):
            if seen.at < blow.since:
                break
            if seen.table in first_new and seen.seq >= first_new[seen.table]:
                shown_at[seen.table] = seen.at
        if not shown_at:
            return None, None
        stored_at = max(self.log.moments[key][seq - 1].at for key, seq in first_new.items())
        return (stored_at - blow.since) / 1000, (max(shown_at.values()) - blow.since) / 1000
