"""Each fault: how it is dealt, and how its cause is then put right."""

import asyncio
import signal
import time
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random

from msgspec import Struct
from sqlalchemy import text

from bench.faults import disks
from bench.faults.servers import Node, Servers, Stuck, until
from bench.faults.stored import StoredLog
from floorman.runtime.live import now_ms
from floorman.store.leases import LEAD

NATS_DOWN_SECONDS = 20
FULL_DISK_SECONDS = 12

_WRITER = text(
    "SELECT place FROM pg_locks JOIN pg_stat_activity USING (pid)"
    " JOIN nodes ON connections = application_name"
    " WHERE locktype = 'advisory' AND granted AND state = 'idle in transaction'"
)


class Blow(Struct):
    since: int
    """When the room could begin to recover: a node's death, or else the end of the cause."""
    games: list[int] | None = None
    """Those that were cut off, and must be taken up again. None for all."""
    count: int = 1


class Striker:
    def __init__(self, servers: Servers, log: StoredLog, random: Random) -> None:
        self._servers, self._log, self._random = servers, log, random
        self._drains = 0
        self._opening_seconds = 1.0

    async def kill_the_server(self, most: int) -> Blow:
        """Some starts are killed too, between opening the folder and being ready."""
        [node], count = self._servers.nodes, 0
        while True:
            node.kill()
            count += 1
            node.launch()
            since = now_ms()
            await until(lambda: node.has_opened_its_folder() or node.has_ended(), "a start", 0.02)
            opened = time.monotonic()
            if count == most or self._random.random() > 1 / 3:
                break
            await asyncio.sleep(self._random.uniform(0, self._opening_seconds))
        await node.ready()
        self._opening_seconds = time.monotonic() - opened
        return Blow(since, count=count)

    async def kill_a_node(self, _most: int, *, lead: bool = False) -> Blow:
        node, games = self._victim(lead=lead)
        node.kill()
        blow = Blow(now_ms(), games)
        await self._taken_from(node, games)
        node.launch()
        return blow

    async def freeze_a_node(self, _most: int, *, in_a_write: bool = False) -> Blow:
        node, games = self._victim(lead=False)
        if in_a_write:
            await until(partial(self._freeze_if_writing, node), "a write to freeze", 0.01)
        else:
            node.process.send_signal(signal.SIGSTOP)
        blow = Blow(now_ms(), games)
        await self._taken_from(node, games)
        await asyncio.sleep(self._random.uniform(0, 8))
        node.process.send_signal(signal.SIGCONT)
        return blow

    def _freeze_if_writing(self, node: Node) -> bool:
        def is_writing() -> bool:
            with self._servers.database.read() as connection:
                return any(p.endswith(node.data.name) for p in connection.scalars(_WRITER))

        if not is_writing():
            return False
        node.process.send_signal(signal.SIGSTOP)
        time.sleep(0.1)
        if is_writing():
            return True
        node.process.send_signal(signal.SIGCONT)
        return False

    async def drain_a_node(self, _most: int) -> Blow:
        nodes = self._servers.nodes
        node, self._drains = nodes[self._drains % len(nodes)], self._drains + 1
        blow = Blow(now_ms(), [])
        node.process.terminate()
        await until(node.has_ended, "a drained node to stop")
        if node.process.returncode:
            raise Stuck(f"A drained node stopped with status {node.process.returncode}.")
        node.status = 0
        node.launch()
        return blow

    async def stop_postgres(self, _most: int, *, kill: bool) -> Blow:
        postgres = self._servers.postgres
        await asyncio.to_thread(postgres.kill if kill else postgres.stop)
        await asyncio.sleep(self._random.uniform(0, 8))
        await asyncio.to_thread(postgres.start)
        return Blow(now_ms(), [])

    async def kill_nats(self, _most: int, *, seconds: int) -> Blow:
        await asyncio.to_thread(self._servers.nats.kill)
        await asyncio.sleep(seconds)
        await asyncio.to_thread(self._servers.nats.start)
        return Blow(now_ms(), [])

    async def fill_the_disk(self, _most: int) -> Blow:
        servers = self._servers

        def a_commit_failed() -> bool:
            disks.fill(servers.disk)
            return any(node.status == 503 for node in servers.nodes)

        await until(a_commit_failed, "the full disk to fail a commit", 0.1)
        if servers.database.is_postgres:
            await asyncio.sleep(FULL_DISK_SECONDS)
        else:
            await self._watch_readiness(servers.nodes[0])
        disks.free(servers.disk)
        if servers.database.is_postgres:
            # It shuts itself down if it cannot write its own log.
            await asyncio.to_thread(servers.postgres.start)
        return Blow(now_ms(), [])

    async def _watch_readiness(self, node: Node) -> None:
        """The last few pages may still take a small commit, and then the room is rightly ready."""
        self._log.catch_up()
        length, statuses = self._log.length(), []
        for _ in range(FULL_DISK_SECONDS * 10):
            await asyncio.sleep(0.1)
            statuses.append(node.status)
        self._log.catch_up()
        if self._log.length() == length and 200 in statuses[len(statuses) // 2 :]:
            raise Stuck("/readyz answered 200 while nothing could be stored.")

    def _victim(self, *, lead: bool) -> tuple[Node, list[int]]:
        wanted = {LEAD} if lead else {game for game, _ in self._log.tables_in_play()}
        owners = self._servers.games_by_node().items()
        return self._random.choice([(node, games) for node, games in owners if wanted & {*games}])

    async def _taken_from(self, node: Node, games: list[int]) -> None:
        def is_done() -> bool:
            owners = self._servers.games_by_node()
            self._log.catch_up()
            needed = {LEAD, *(game for game, _ in self._log.tables_in_play())} & {*games}
            return node not in owners and needed <= {g for own in owners.values() for g in own}

        await until(is_done, f"the games of {node.data.name} to be taken up", 0.5)


class Scenario(Struct):
    strike: Callable[[Striker, int], Awaitable[Blow]]
    """It may deal several blows at once, up to the number that it is given."""
    nodes: int = 3
    fills_the_disk: bool = False
    keeps_clocks: bool = False


SCENARIOS = {
    "kill": Scenario(Striker.kill_the_server, nodes=1),
    "sqlite-disk": Scenario(Striker.fill_the_disk, nodes=1, fills_the_disk=True),
    "kill-node": Scenario(Striker.kill_a_node),
    "kill-lead": Scenario(partial(Striker.kill_a_node, lead=True)),
    "freeze": Scenario(Striker.freeze_a_node),
    "freeze-writing": Scenario(partial(Striker.freeze_a_node, in_a_write=True)),
    "drain": Scenario(Striker.drain_a_node, keeps_clocks=True),
    "postgres-restart": Scenario(partial(Striker.stop_postgres, kill=False)),
    "postgres-kill": Scenario(partial(Striker.stop_postgres, kill=True)),
    "postgres-disk": Scenario(Striker.fill_the_disk, fills_the_disk=True),
    "nats-restart": Scenario(partial(Striker.kill_nats, seconds=0)),
    "nats-down": Scenario(partial(Striker.kill_nats, seconds=NATS_DOWN_SECONDS)),
}
