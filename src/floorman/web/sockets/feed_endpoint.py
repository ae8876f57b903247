"""The socket of a live game's screen. It only listens, and asks the time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import msgspec
from fastapi import APIRouter
from starlette.websockets import WebSocket, WebSocketDisconnect

from floorman.office.rate_limit import RateLimit
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.web.site import site_of
from floorman.web.sockets.feeds import Feeds, Screen, View
from floorman.web.sockets.gate import TRY_LATER
from floorman.web.sockets.line import line_of
from floorman.web.visit import SignInFirst, Visit

Admit = Callable[[Visit, str], Awaitable[tuple[int, View]]]
"""Given the key in the socket's address: the game and the view to follow. It may refuse."""
Watch = Callable[[Visit, str], Awaitable[Callable[[], object]]]
"""Gives a quick look at what concerns one screen alone, which is too much to put in every view.

It is taken whenever the screen asks the time, and the screen is nudged if it has changed.
"""

CHECK_EVERY_SECONDS = 30
MAX_SCREENS = 5000
REFUSED = 4403

router = APIRouter()


def feed(name: str, watch: Watch | None = None) -> Callable[[Admit], Admit]:
    """Serves `/ws/live/NAME/KEY`. Admission is checked again for as long as the socket is open."""

    def serve(admit: Admit) -> Admit:
        router.add_websocket_route(f"/ws/live/{name}/{{key}}", partial(_serve, admit, watch))
        return admit

    return serve


async def _serve(admit: Admit, watch: Watch | None, socket: WebSocket) -> None:
    await socket.accept()
    site, address = site_of(socket), socket.client.host if socket.client else ""
    if len(site.feeds.screens) >= MAX_SCREENS or not site.gate.has_room_at(address):
        await site.gate.turn_away(line_of(socket), address, TRY_LATER)
        return
    with site.gate.counting(address):
        await _attend(admit, watch, socket, site.feeds)


async def _attend(admit: Admit, watch: Watch | None, socket: WebSocket, feeds: Feeds) -> None:
    screen = Screen()
    feeds.screens.add(screen)
    writing = asyncio.create_task(_write(admit, socket, feeds, screen))
    try:
        await _tell_the_time(socket, watch)
    finally:
        writing.cancel()
        feeds.screens.remove(screen)
        feeds.follow(screen, None)


async def _tell_the_time(socket: WebSocket, watch: Watch | None) -> None:
    rate = RateLimit("messages", burst=60, every_seconds=0.2)
    with suppress(WebSocketDisconnect, RuntimeError, Refusal):
        look = await _look(socket, watch)
        seen = look()
        while (await socket.receive())["type"] == "websocket.receive":
            rate.spend()
            await socket.send_text(f'{{"now":{now_ms()}}}')
            if seen != (seen := look()):
                await socket.send_text('{"nudge":true}')


async def _look(socket: WebSocket, watch: Watch | None) -> Callable[[], object]:
    # It is for the admission to tell a screen why it is refused.
    with suppress(Refusal):
        if watch:
            return await watch(Visit(socket), socket.path_params["key"])
    return lambda: None


async def _write(admit: Admit, socket: WebSocket, feeds: Feeds, screen: Screen) -> None:
    loop = asyncio.get_running_loop()
    check_at = 0.0
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            screen.stirred.clear()
            if screen.must_be_checked or loop.time() >= check_at:
                screen.must_be_checked, check_at = False, loop.time() + CHECK_EVERY_SECONDS
                try:
                    feeds.follow(screen, await admit(Visit(socket), socket.path_params["key"]))
                except (Refusal, SignInFirst) as refusal:
                    return await _turn_away(socket, refusal)
            if text := screen.text:
                screen.text = None
                await socket.send_text(text)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(check_at):
                    await screen.stirred.wait()
    return None


async def _turn_away(socket: WebSocket, refusal: Exception) -> None:
    if isinstance(refusal, Refusal) and refusal.code == "unavailable":
        return await socket.close(TRY_LATER)
    reason = refusal.reason if isinstance(refusal, Refusal) else "Sign in first."
    await socket.send_text(msgspec.json.encode({"refused": reason}).decode())
    return await socket.close(REFUSED)
