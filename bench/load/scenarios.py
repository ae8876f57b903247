"""What is tried. Those that can share a room do, because filling one takes longer than most."""

import asyncio
import gc
import os
import sys
import tempfile
import time
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bench.load import rooms
from bench.load.bystanders import NUISANCES, Orders, beside
from bench.load.crowd import AT_ONCE, HUMAN, Crowd, until
from bench.load.measuring import Stretch, measure
from bench.load.report import Report
from bench.load.servers import Servers
from floorman.games.tournament.upkeep import FIRST_HAND_MS

IN_ONE_ROOM = ("seated", "spectators", "nuisances", "reconnect", "saturation")
SCENARIOS = (*IN_ONE_ROOM, "sizes", "tournament", "stored")
P99_MS = 50
_BRISK = (0.2, 0.6)
"""At the one table that is timed, so that it gives enough actions for a percentile."""
_LONG_RUN_SECONDS = 1800


class Trials:
    def __init__(self, given: Namespace, report: Report) -> None:
        self._given, self._report = given, report

    def build(self) -> None:
        given = self._given
        for room in (
            rooms.seated(given.players, max(given.spectators, NUISANCES)),
            *map(rooms.seated, given.sizes),
            rooms.entered(given.players),
            *(rooms.seated(given.tables * rooms.SEATS, 0, given.hands // n) for n in (10, 1)),
        ):
            with room:
                pass

    async def run(self) -> None:
        wanted = set(self._given.scenarios)
        if wanted & {*IN_ONE_ROOM, "sizes"}:
            await self._in_one_room(wanted)
        for name in "sizes", "tournament", "stored":
            if name in wanted:
                await getattr(self, f"_{name}")()

    @asynccontextmanager
    async def _playing(
        self, path: Path, guests: rooms.Guests
    ) -> AsyncIterator[tuple[Crowd, Servers]]:
        # A copy that is still on its way to the disk would hold up the commits.
        os.sync()
        with Servers() as servers:
            servers.serve(path, self._given.database, self._given.nodes)
            async with _crowd_at(servers, guests.places) as crowd:
                yield crowd, servers

    async def _in_one_room(self, wanted: set[str]) -> None:
        given, saturated = self._given, None
        with rooms.seated(given.players, max(given.spectators, NUISANCES)) as (path, guests):
            idle_bytes = self._idle_bytes() if "seated" in wanted else 0
            async with self._playing(path, guests) as (crowd, servers):
                await crowd.stagger()
                stored = rooms.stored(path)
                if wanted & {"seated", "sizes"}:
                    stretch = await self._seated(crowd, servers)
                    if idle_bytes:
                        self._memory(stretch, idle_bytes)
                port, table = servers.ports[0], guests.places[0][1]
                if "spectators" in wanted:
                    orders = Orders("spectators", port, table, guests.bystanders)
                    await self._beside(f"{given.spectators:,} spectators", orders, crowd, servers)
                if "nuisances" in wanted:
                    orders = Orders("nuisances", port, table, guests.bystanders[:NUISANCES])
                    await self._beside("flooding and stalled clients", orders, crowd, servers)
                if "reconnect" in wanted:
                    await self._reconnect(crowd)
                if "saturation" in wanted:
                    saturated = await self._saturate(crowd, servers)
                    self._storage(stored, rooms.stored(path))
        if saturated:
            await self._compare_with_relays(saturated, guests)

    async def _seated(self, crowd: Crowd, servers: Servers) -> Stretch:
        stretch = await measure(crowd, servers, self._given.seconds)
        self._report.curve.append(stretch)
        # PostgreSQL and NATS share the server's core here, so they have a cost and no target.
        target = P99_MS if self._given.database == "sqlite" else None
        self._report.add_waits(f"{stretch.players:,} seated players", stretch, target)
        self._cost("  CPU for an action", stretch)
        return stretch

    def _cost(self, name: str, stretch: Stretch) -> None:
        services = stretch.services_cpu_seconds / stretch.actions * 1e6
        besides = f"and {services:,.0f} µs in PostgreSQL and NATS" if services else ""
        self._report.add(name, stretch.cost_us, "µs", besides)

    def _idle_bytes(self) -> int:
        with tempfile.TemporaryDirectory() as empty, Servers() as servers:
            servers.serve(Path(empty), "sqlite", 1)
            return servers.memory_bytes() * int(self._given.nodes)

    def _memory(self, stretch: Stretch, idle_bytes: int) -> None:
        most, report = max(stretch.memory_bytes), self._report
        each = (most - idle_bytes) / stretch.players / 1000
        in_all = f"{most / 1e6:.0f} MB, of which an empty room takes {idle_bytes / 1e6:.0f}"
        report.add("  Memory for a player", each, "KB", in_all, under=60)
        if stretch.seconds >= _LONG_RUN_SECONDS / 6:
            growth = stretch.growth_bytes_an_hour() / most * 100
            limit = 5 if stretch.seconds >= _LONG_RUN_SECONDS else None
            report.add("  Its growth in an hour", growth, "%", "by the run's end", under=limit)

    async def _beside(self, who: str, orders: Orders, crowd: Crowd, servers: Servers) -> None:
        async with beside(orders):
            crowd.table(orders.table).pace = _BRISK
            table = orders.table if orders.kind == "spectators" else ""
            stretch = await measure(crowd, servers, self._given.seconds * (1 + bool(table)), table)
            crowd.table(orders.table).pace = HUMAN
        self._report.add_waits(f"{'A table' if table else 'All'} beside {who}", stretch, P99_MS)
        await asyncio.sleep(2)

    async def _reconnect(self, crowd: Crowd) -> None:
        drops, began = sum(player.drops for player in crowd.players), time.monotonic()
        for player in crowd.players:
            assert player.transport
            player.transport.abort()
        await until(lambda: sum(p.drops for p in crowd.players) >= drops + len(crowd.players))
        await crowd.all_present()
        again = sum(player.drops for player in crowd.players) - drops - len(crowd.players)
        name, seconds = f"{len(crowd.players):,} reconnect at once", time.monotonic() - began
        self._report.add(name, seconds, "s", f"{again:,} attempts timed out", under=30)

    async def _saturate(self, crowd: Crowd, servers: Servers) -> Stretch:
        crowd.set_pace(AT_ONCE)
        await asyncio.sleep(HUMAN[1])
        return await measure(crowd, servers, self._given.saturated_seconds)

    def _storage(self, before: tuple[int, int], after: tuple[int, int]) -> None:
        hands, size = after[0] - before[0], after[1] - before[1]
        how = f"the database's growth over {hands:,} hands, with receipts that will expire"
        self._report.add("Storage for a hand", size / hands / 1000, "KB", how, under=3)

    async def _compare_with_relays(self, first: Stretch, guests: rooms.Guests) -> None:
        """Room and relay take turns, since a shared machine's speed drifts within minutes."""
        given, report = self._given, self._report
        rounds = [(first, await self._relay(first, guests, "--plain"))]
        for _ in range(given.rounds - 1):
            with rooms.seated(given.players, max(given.spectators, NUISANCES)) as (path, guests):
                async with self._playing(path, guests) as (crowd, servers):
                    await crowd.stagger()
                    room = await self._saturate(crowd, servers)
            rounds.append((room, await self._relay(room, guests, "--plain")))
        each = ", ".join(f"{_share(*pair):.2f}" for pair in rounds)
        room, relay = sorted(rounds, key=lambda pair: _share(*pair))[(len(rounds) - 1) // 2]
        report.stretches |= {"Saturation": room, "Relay": relay}
        sound = all(stretch.is_sound for pair in rounds for stretch in pair)
        report.add("Actions at saturation", room.rate, "/s", room.remarks(), sound=sound)
        self._cost("  CPU for an action", room)
        about = f"the median of {each}; {_pace(relay)}"
        report.add("  Against a bare relay", _share(room, relay), "times", about, least=0.5)
        relay = await self._relay(room, guests)
        name = "  Against one with the room's socket shortcuts"
        report.add(name, _share(room, relay), "times", _pace(relay))

    async def _relay(self, room: Stretch, guests: rooms.Guests, *flags: str) -> Stretch:
        full_tables = guests.places[: len(guests.places) // rooms.SEATS * rooms.SEATS]
        with Servers() as servers:
            size = "--bytes", str(room.update_bytes)
            servers.add(sys.executable, "-m", "bench.load.relay", *size, *flags)
            async with _crowd_at(servers, full_tables) as crowd:
                await asyncio.sleep(HUMAN[1])
                return await self._saturate(crowd, servers)

    async def _sizes(self) -> None:
        largest = self._report.curve[0]
        for players in self._given.sizes:
            with rooms.seated(players) as (path, guests):
                async with self._playing(path, guests) as (crowd, servers):
                    await crowd.stagger()
                    await self._seated(crowd, servers)
        smallest = min(self._report.curve, key=lambda stretch: stretch.players)
        name = f"An action's cost, {largest.players:,} players to {smallest.players:,}"
        self._report.add(name, largest.cost_us / smallest.cost_us, "times", under=1.2)

    async def _tournament(self) -> None:
        entries = self._given.players
        with rooms.entered(entries) as (path, guests):
            async with self._playing(path, guests) as (crowd, _):
                began = time.monotonic()
                crowd.players[-1].command('"type":"register"')
                await until(lambda: crowd.at_tables == entries)
                seated = time.monotonic() - began
                await until(lambda: crowd.dealt_in == entries)
                dealt, pause = time.monotonic() - began, FIRST_HAND_MS / 1000
        report, about = self._report, f"the first hand is due {pause:.0f} s after the start"
        report.add(f"{entries:,} entries start, and see their tables", seated, "s", about)
        about = f"from when it was due; {dealt:.1f} s from the start"
        report.add("  Every player has cards", dealt - pause, "s", about, under=5)

    async def _stored(self) -> None:
        given, report, costs = self._given, self._report, []
        for hands in given.hands // 10, given.hands:
            with rooms.seated(given.tables * rooms.SEATS, hands=hands) as (path, guests):
                async with self._playing(path, guests) as (crowd, servers):
                    await crowd.stagger()
                    stretch = await measure(crowd, servers, given.seconds)
                    report.add_waits(f"{given.tables:,} tables, {hands:,} hands", stretch, P99_MS)
                    self._cost("  CPU for an action", stretch)
                    costs.append(stretch.cost_us)
                    if hands == given.hands:
                        await self._restart(crowd, servers)
        name = f"An action's cost, {given.hands:,} hands to {given.hands // 10:,}"
        report.add(name, costs[1] / costs[0], "times", under=1.2)

    async def _restart(self, crowd: Crowd, servers: Servers) -> None:
        """Timed as the crowd knocks, and by the first player to see their table again."""
        for node in servers.nodes:
            node.kill()
        await until(lambda: not crowd.present)
        began = time.monotonic()
        starts = asyncio.gather(*(asyncio.to_thread(node.start) for node in servers.nodes))
        await until(lambda: crowd.present > 0)
        seconds = time.monotonic() - began
        await crowd.all_present()
        await starts
        about = f"after SIGKILL; all were back in {time.monotonic() - began:.1f} s"
        self._report.add("  A restart is serving again", seconds, "s", about, under=5)


def _share(room: Stretch, relay: Stretch) -> float:
    # If the generator was the limit, the relay could have done as much as its cost allows.
    return room.rate / max(relay.rate, 1e6 / relay.cost_us)


def _pace(relay: Stretch) -> str:
    return f"{relay.rate:,.0f} a second at {relay.cost_us:.0f} µs; {relay.remarks()}"


@asynccontextmanager
async def _crowd_at(servers: Servers, places: list[tuple[str, str]]) -> AsyncIterator[Crowd]:
    crowd = Crowd()
    try:
        await crowd.arrive(servers.ports, places)
        yield crowd
    finally:
        crowd.leave()
        await asyncio.sleep(0.1)
        gc.collect()
