"""Scanning the room's finished hands, on demand and each night, without slowing its tables."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct, msgpack

from floorman.office.findings import PastScan, RoomFinding, keep_findings, last_scan, record_scan
from floorman.office.office import Office
from floorman.office.traces import Traces, forget_old_traces
from floorman.runtime.live import now_ms

log = logging.getLogger(__name__)

NIGHTLY_AT = time(5)
"""On the room's clock."""
WRITTEN_AT_ONCE = 10
"""Findings. The tables' commits wait for each such write."""


class Outcome(Struct):
    hands: int
    pairs: int
    findings: list[RoomFinding]


class Scanner:
    """A process of the lowest priority reads the hands. Only this one writes what it finds.

    `site.scanner.start()` asks for a scan, and `office/findings.py` reads the results.
    """

    def __init__(self, office: Office) -> None:
        self._office = office
        self.traces = Traces(office)
        self.percent = 0
        """How much of the log the running scan has read."""
        self._scan: asyncio.Task[None] | None = None

    @property
    def running(self) -> bool:
        return self._scan is not None and not self._scan.done()

    def start(self) -> asyncio.Task[None]:
        """Returns at once, with the scan that was running or a new one. Await it for its end."""
        if self._scan is None or self._scan.done():
            self.percent = 0
            self._scan = asyncio.create_task(self._run())
        return self._scan

    @asynccontextmanager
    async def keeping_watch(self) -> AsyncIterator[None]:
        """For as long as the room runs. A scan does not outlive it."""
        watching = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            tasks = [watching, *filter(None, [self._scan])]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, self.traces.save(), return_exceptions=True)

    async def _watch(self) -> None:
        opened_at = now_ms()
        while True:
            await asyncio.sleep(60)
            try:
                await self.traces.save()
                if self._office.live.lead.is_ours:
                    await self.scan_if_due(opened_at, now_ms())
            except Exception:
                log.exception("The integrity desk's watch failed, and will be tried again")

    async def scan_if_due(self, opened_at: int, now: int) -> None:
        """A room that was off at the hour makes up for it."""
        last = await self._office.read(last_scan)
        since = last.started_at if last else opened_at
        if since < last_night(now, self._office.settings.time_zone):
            self.start()

    async def _run(self) -> None:
        started, failed = now_ms(), False
        try:
            await self.traces.save()
            await self._office.write(forget_old_traces, started)
            outcome = await self._read_hands()
        except Exception:
            log.exception("The integrity scan failed")
            outcome, failed = Outcome(0, 0, []), True
        scan = PastScan(started, now_ms(), outcome.hands, outcome.pairs, failed)
        left = outcome.findings
        while len(left) > WRITTEN_AT_ONCE:
            await self._office.write(keep_findings, left[:WRITTEN_AT_ONCE], scan.ended_at)
            left = left[WRITTEN_AT_ONCE:]
        await self._office.write(record_scan, scan, left)

    async def _read_hands(self) -> Outcome:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "floorman.office.scan_process"),
            self._office.database.folder,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            assert process.stdout
            while (first := await process.stdout.read(1)) and first[0] <= 100:
                self.percent = first[0]
            answer = first + (await process.communicate())[0]
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        if process.returncode:
            raise ChildProcessError(f"its process ended with status {process.returncode}")
        return msgpack.decode(answer, type=Outcome)


def last_night(now: int, time_zone: str) -> int:
    """When a nightly scan last fell due."""
    local = datetime.fromtimestamp(now / 1000, ZoneInfo(time_zone))
    day = local.date() - timedelta(days=local.time() < NIGHTLY_AT)
    return int(datetime.combine(day, NIGHTLY_AT, local.tzinfo).timestamp() * 1000)
