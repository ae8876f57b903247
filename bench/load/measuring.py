"""A stretch of play, in figures."""

import asyncio
import statistics
import time
from contextlib import suppress

from msgspec import Struct

from bench.load.crowd import Crowd, until
from bench.load.servers import Servers

_TO_FINISH_SECONDS = 10
_MOST_GENERATOR_SHARE, _MOST_GENERATOR_LAG_MS = 0.9, 10


class Stretch(Struct):
    players: int
    seconds: float
    actions: int
    p50_ms: float
    p99_ms: float
    worst_ms: float
    unheard: int
    """Actions that some player never heard of. They count, with the time that was waited."""
    refusals: int
    drops: int
    update_bytes: int
    cpu_seconds: float
    services_cpu_seconds: float
    """PostgreSQL's and NATS's."""
    generator_share: float
    generator_lag_ms: float
    """The 99th percentile of how late it sent an action. That is part of the waits."""
    memory_bytes: list[int]
    """Second by second."""

    @property
    def rate(self) -> float:
        return self.actions / self.seconds

    @property
    def cost_us(self) -> float:
        return self.cpu_seconds / self.actions * 1e6

    @property
    def is_sound(self) -> bool:
        return not (self.unheard or self.refusals or self.drops)

    @property
    def generator_was_busy(self) -> bool:
        return self.generator_share > _MOST_GENERATOR_SHARE

    def remarks(self) -> str:
        words = (
            f"{self.actions:,} actions, server {self.cpu_seconds / self.seconds:.0%} busy, "
            f"generator {self.generator_share:.0%} and {self.generator_lag_ms:.1f} ms late"
        )
        if self.generator_was_busy or self.generator_lag_ms > _MOST_GENERATOR_LAG_MS:
            words += ": THE GENERATOR LAGGED"
        if not self.is_sound:
            words += f"; {self.unheard} UNHEARD, {self.refusals} REFUSED, {self.drops} DROPPED"
        return words

    def growth_bytes_an_hour(self) -> float:
        """Over the second half, by when the caches have filled."""
        later = self.memory_bytes[len(self.memory_bytes) // 2 - 1 :]
        return statistics.linear_regression(range(len(later)), later).slope * 3600


def _percentile(values: list[float], share: float) -> float:
    return sorted(values)[int(share * len(values))] * 1000


async def measure(crowd: Crowd, servers: Servers, seconds: int, table: str = "") -> Stretch:
    """With a table, the waits are of that one alone."""

    def counters() -> list[float]:
        drops = sum(player.drops for player in crowd.players)
        cpu = servers.cpu_seconds(), servers.services_cpu_seconds(), time.process_time()
        told = crowd.updates, crowd.update_bytes, crowd.refusals.total(), drops
        return [time.monotonic(), *cpu, *told]

    before, memory = counters(), []
    crowd.waits = []
    waits = crowd.waits
    for _ in range(seconds):
        await asyncio.sleep(1)
        memory.append(servers.memory_bytes())
    crowd.waits = []
    changes = [after - first for first, after in zip(before, counters(), strict=True)]
    elapsed, cpu, services, own, updates, sent, refusals, drops = changes
    timed = [wait for wait in waits if table in ("", wait.table)]
    if not timed:
        raise RuntimeError(f"Nobody acted. Refusals: {dict(crowd.refusals)}")
    unfinished = [wait for wait in timed if not wait.ended]
    with suppress(TimeoutError):
        async with asyncio.timeout(_TO_FINISH_SECONDS):
            await until(lambda: all(wait.ended for wait in unfinished))
    now = time.monotonic()
    lengths = [(wait.ended or now) - wait.due for wait in timed]
    return Stretch(
        players=len(crowd.players),
        seconds=elapsed,
        actions=len(waits),
        p50_ms=_percentile(lengths, 0.5),
        p99_ms=_percentile(lengths, 0.99),
        worst_ms=max(lengths) * 1000,
        unheard=sum(not wait.ended for wait in unfinished),
        refusals=int(refusals),
        drops=int(drops),
        update_bytes=int(sent / updates),
        cpu_seconds=cpu,
        services_cpu_seconds=services,
        generator_share=own / elapsed,
        generator_lag_ms=_percentile([wait.sent - wait.due for wait in timed], 0.99),
        memory_bytes=memory,
    )
