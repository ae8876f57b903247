"""Running a room, from its first request to a clean stop."""

import asyncio
import gc
import logging
import multiprocessing
import socket
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, ExitStack, closing, contextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path

import uvicorn

from floorman.office import downtime, enforcement, maintenance, publishing
from floorman.office.audits import keep_auditing
from floorman.office.backups import keep_backups, use_folder
from floorman.office.bookkeeper import keep_books
from floorman.office.copying import start_copying
from floorman.office.office import Office
from floorman.office.review.adjusting import keep_adjusting
from floorman.office.timekeeper import keep_time
from floorman.office.webhooks.courier import Courier
from floorman.rules.settings import HouseRules
from floorman.runtime.live import now_ms
from floorman.store.folder import Folder
from floorman.web.addresses import BACKLOG
from floorman.web.app import create_app
from floorman.web.connection import Connection
from floorman.web.garbage import keep_collecting
from floorman.web.huge_pages import keep_joining
from floorman.web.requests_seen import RequestsSeen
from floorman.web.site import Site
from floorman.web.sockets.line import Line
from floorman.web.sockets.messages import CUT_OFF_BYTES
from floorman.web.stopping import Stop

log = logging.getLogger(__name__)


def run_room(
    folder: Folder,
    listener: socket.socket,
    *,
    nats: Sequence[str],
    public_url: str | None,
    demo: bool,
    rules: HouseRules | None,
    copy_to: Path | None,
    stop_copying: bool,
    backup_to: Path | None,
    trusted_proxies: Sequence[str],
    metrics_at: tuple[str, int] | None,
    stop: Stop,
    capacity: int | None,
    on_ready: Callable[[Site], None],
) -> None:
    """Returns after SIGTERM or Ctrl+C, with everything committed."""
    office, port = Office(folder, nats), listener.getsockname()[1]
    if backup_to:
        use_folder(office, backup_to)
    site = Site(office, public_url=public_url, demo=demo)
    app = RequestsSeen(create_app(site))
    site.gate.set_capacity(capacity)
    # A commit waits for the GIL after each statement, by default for up to 5 ms.
    sys.setswitchinterval(0.001)
    config = uvicorn.Config(
        app,
        # Left to itself it trusts loopback, where a tunnel passes on whatever a visitor sends.
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=list(trusted_proxies),
        http=Connection,
        backlog=BACKLOG,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        ws=Line,
        ws_per_message_deflate=False,
        ws_max_size=CUT_OFF_BYTES,
        timeout_graceful_shutdown=3,
    )
    server = _Server(config, office.live.drain)

    def wind_down() -> None:
        site.stopping = server.should_exit = True

    async def serve() -> None:
        async with AsyncExitStack() as running:
            await office.write(publishing.start, rules)
            office.reload_settings()
            maintenance.keep(office, now_ms())
            barred = enforcement.load_bars(office)
            # A node that joins others interrupts no hand.
            if not office.database.is_postgres:
                await office.write(downtime.note_start, now_ms())
            office.live.on_games_taken_up = partial(_after_taking_up, office)
            # Recovery makes many objects, and no garbage worth looking for.
            gc.disable()
            await office.live.start()
            gc.enable()
            running.push_async_callback(office.live.stop)
            # A crash may have come between a sanction and its enforcement.
            enforcement.tell_games(office, barred)
            await publishing.apply_published(office)
            await site.home.recover()
            if demo:
                from floorman.office.demo import open_demo, play_demo

                await open_demo(office, site.orders)
                playing = asyncio.create_task(play_demo(office))
                playing.add_done_callback(_report)
                running.callback(playing.cancel)
            keeping_time = asyncio.create_task(keep_time(office, site.orders))
            running.callback(keeping_time.cancel)
            office.live.lead.add(lambda: keep_adjusting(office, site.chances))
            await running.enter_async_context(site.scanner.keeping_watch())
            office.live.lead.add(lambda: keep_books(office))
            office.live.lead.add(lambda: Courier(office).run())
            office.live.lead.add(lambda: keep_backups(office))
            office.live.lead.add(lambda: keep_auditing(office))
            taking_pulse = asyncio.create_task(site.gate.pulse.keep_taking())
            running.callback(taking_pulse.cancel)
            stop.wind_down = wind_down
            log.info("Floorman %s is open on port %d", version("floorman"), port)
            for tend_memory in keep_collecting, keep_joining:
                running.callback(asyncio.create_task(tend_memory(lambda: site.gate.sockets)).cancel)
            on_ready(site)
            await server.serve([listener])

    with ExitStack() as held:
        if metrics_at:
            from floorman.web.metrics import Metrics

            held.enter_context(closing(Metrics(site, app.counts, *metrics_at)))
        site.copier = start_copying(office, folder, copy_to, stop=stop_copying)
        if site.copier:
            held.callback(site.copier.close)
        runner = held.enter_context(asyncio.Runner(loop_factory=config.get_loop_factory()))
        # The runner waits for its threads as it closes, and they may be waiting for a worker.
        held.callback(_end_workers)
        runner.run(serve())
    log.info("Stopped")


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, drain: Callable[[], Awaitable[None]]) -> None:
        super().__init__(config)
        self._drain = drain

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """`Stop` has them."""
        yield

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """It closes each socket with 1012, "service restart"."""
        log.info("Stopping")
        await self._drain()
        await super().shutdown(sockets)


def _after_taking_up(office: Office, were_cut: bool) -> None:
    office.tidings.begin(partial(enforcement.enforce_all, office))
    if were_cut:
        office.tidings.begin(partial(office.write, downtime.note_start, now_ms()))


def _end_workers() -> None:
    for worker in multiprocessing.active_children():
        worker.terminate()


def _report(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("The scripted players have stopped", exc_info=error)
