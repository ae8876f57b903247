"""Running a room, from its first request to a clean stop."""

import asyncio
import logging
import signal
import socket
from collections.abc import Callable
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path

import uvicorn

from floorman.office import downtime, enforcement, maintenance, publishing
from floorman.office.bookkeeper import keep_books
from floorman.office.copying import start_copying
from floorman.office.office import Office
from floorman.office.review.adjusting import keep_adjusting
from floorman.office.timekeeper import keep_time
from floorman.office.webhooks.courier import Courier
from floorman.rules.settings import HouseRules
from floorman.runtime.live import now_ms
from floorman.store.folder import Folder
from floorman.web.app import create_app
from floorman.web.site import Site
from floorman.web.sockets.frames import CUT_OFF_BYTES

log = logging.getLogger(__name__)

PING_SECONDS = 10
"""A socket is pinged this often, and given up if it takes as long again to answer."""


def run_room(
    folder: Folder,
    listener: socket.socket,
    *,
    public_url: str | None,
    demo: bool,
    rules: HouseRules | None,
    copy_to: Path | None,
    stop_copying: bool,
    on_ready: Callable[[Site], None],
) -> None:
    """Returns after SIGTERM or Ctrl+C, with everything committed."""
    office = Office(folder)
    site = Site(office, public_url=public_url, demo=demo)
    config = uvicorn.Config(
        create_app(site),
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        ws_per_message_deflate=False,
        ws_max_size=CUT_OFF_BYTES,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        timeout_graceful_shutdown=3,
    )
    server = uvicorn.Server(config)
    # Uvicorn passes a signal on once it has stopped, which by default would end the process.
    for stop in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop, server.handle_exit)

    async def serve() -> None:
        async with AsyncExitStack() as running:
            await office.write(publishing.start, rules)
            office.reload_settings()
            maintenance.keep(office, now_ms())
            barred = await office.read(enforcement.load_bars, office.live.room.bars, now_ms())
            await office.write(downtime.note_start, now_ms())
            await office.live.start()
            running.push_async_callback(office.live.stop)
            enforcement.catch_up(office, barred)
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
            adjusting = asyncio.create_task(keep_adjusting(office, site.chances))
            running.callback(adjusting.cancel)
            await running.enter_async_context(site.scanner.keeping_watch())
            keeping_books = asyncio.create_task(keep_books(office))
            running.callback(keeping_books.cancel)
            delivering = asyncio.create_task(Courier(office).run())
            running.callback(delivering.cancel)
            on_ready(site)
            await server.serve([listener])

    with ExitStack() as held:
        site.copier = start_copying(office, folder, copy_to, stop=stop_copying)
        if site.copier:
            held.callback(site.copier.close)
        runner = held.enter_context(asyncio.Runner(loop_factory=config.get_loop_factory()))
        runner.run(serve())


def _report(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("The scripted players have stopped", exc_info=error)
