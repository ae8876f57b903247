"""A knock-out's way to every screen of a large live event, through a real server.

python -m bench.venue
"""

import argparse
import asyncio
import secrets
import statistics
import sys
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import httpx
import msgspec
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect

from bench.room import serving
from floorman.games.venue.event import commands
from floorman.office import game_links, screens, sessions
from floorman.office.live_events import LiveEvents
from floorman.office.members import add_member
from floorman.office.office import Office
from floorman.runtime.live import now_ms
from floorman.store.folder import Folder
from floorman.venue.chip_sets import CHIP_SETS
from floorman.venue.planner import Wishes, propose
from floorman.web.visit import COOKIE

STAFF, TVS, TARGET_MS = 10, 50, 200
PATIENCE_SECONDS = 60


class Festival(NamedTuple):
    game: int
    link: str
    players: list[int]
    sessions: list[str]
    tv_keys: list[str]


async def open_festival(folder: Folder, entries: int) -> Festival:
    """Under way with late entry open, when the prizes are worked out afresh for every view."""
    office, now = Office(folder), now_ms()
    with folder.database.write() as connection:
        owner = add_member(connection, "member", "Owner", now, role="owner")
        staff = [
            add_member(connection, "member", f"F-{n:x}", now, role="floor") for n in range(STAFF)
        ]
        tokens = [sessions.open_session(connection, member, now) for member in staff]
        players = [add_member(connection, "member", f"Entrant {n}", now) for n in range(entries)]
    director = office.directory.get(owner)
    assert director
    programme = propose(Wishes(players=entries, minutes=1800, chips=CHIP_SETS["festival"].chips))
    plan = replace(programme.plan, name="Main Event", book="money", buy_in=100_000, late_levels=8)
    events = LiveEvents(office)
    await office.live.start()
    game = await events.open(director, replace(programme, plan=plan))
    entering = (commands.Enter(member=member, amount=plan.price) for member in players)
    event = await events.event(game)
    await asyncio.gather(*(events.send(director, event, entry) for entry in entering))
    await events.send(director, event, commands.Start())
    await office.live.stop()
    keys = [secrets.token_hex(16) for _ in range(TVS)]
    with folder.database.write() as connection:
        for key in keys:
            screens.pair(connection, screens.hash_of(key), 0, game, "")
        return Festival(game, game_links.make_link(connection, game), players, tokens, keys)


class Hall:
    """The staff's phones and the TVs, all listening."""

    def __init__(self, http: httpx.AsyncClient, game: int, sockets: list[ClientConnection]) -> None:
        self._http, self._game, self._sockets = http, game, sockets
        self.floor: dict[str, Any] = {}

    async def hear(self, left: int) -> float:
        """When the last screen had a view with this many players left."""

        async def heard(socket: ClientConnection) -> tuple[float, bytes]:
            while b'"left":%d,' % left not in (frame := await socket.recv(decode=False)):
                pass
            return time.perf_counter(), frame

        async with asyncio.timeout(PATIENCE_SECONDS):
            arrivals = await asyncio.gather(*map(heard, self._sockets))
        self.floor = msgspec.json.decode(arrivals[0][1])["view"]
        return max(at for at, _ in arrivals)

    async def step(self, left: int, **command: object) -> tuple[int, float]:
        """Its number, and the milliseconds from sending it until every screen has it."""
        began = time.perf_counter()
        sending = self._http.post(
            f"/api/live/{self._game}/steps", json=command | {"slip": secrets.token_hex(12)}
        )
        answer, heard_at = await asyncio.gather(sending, self.hear(left))
        return answer.raise_for_status().json()["step"], 1000 * (heard_at - began)

    async def break_a_table(self, link: str) -> None:
        """If one is proposed. Every TV then asks for the names, as it would in a hall."""
        for proposal in self.floor["proposals"][:1]:
            if proposal["kind"] == "break":
                moves = [
                    dict(zip(("member", "origin", "to"), m, strict=True)) for m in proposal["moves"]
                ]
                await self.step(
                    self.floor["left"], type="move", moves=moves, closes=proposal["source"]
                )
                await asyncio.gather(*(self._http.get(f"/api/e/{link}/calls") for _ in range(TVS)))


async def run_floor(url: str, festival: Festival, knock_outs: int) -> tuple[list[float], float]:
    """The time of each knock-out, and of then undoing the first."""
    feeds, token = f"ws{url.removeprefix('http')}/ws/live", festival.sessions[0]
    phones = [(f"floor/{festival.game}", f"{COOKIE}={each}") for each in festival.sessions]
    headers = {"Cookie": f"{COOKIE}={token}", "X-CSRF-Token": sessions.csrf_token(token)}
    async with AsyncExitStack() as held:
        http = httpx.AsyncClient(
            base_url=url, headers=headers, trust_env=False, timeout=PATIENCE_SECONDS
        )
        sockets = [
            await held.enter_async_context(
                connect(f"{feeds}/{path}", additional_headers={"Cookie": cookie}, proxy=None)
            )
            for path, cookie in phones + [(f"tv/{key}", "") for key in festival.tv_keys]
        ]
        hall = Hall(await held.enter_async_context(http), festival.game, sockets)
        left, timed = len(festival.players), []
        await hall.hear(left)
        for member in Random(1).sample(festival.players, knock_outs):
            left -= 1
            timed.append(await hall.step(left, type="knock_out", losers=[{"member": member}]))
            await hall.break_a_table(festival.link)
        _, undo_ms = await hall.step(left + 1, type="undo", step=timed[0][0])
    return [ms for _, ms in timed], undo_ms


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=2000)
    parser.add_argument("--knock-outs", type=int, default=500)
    asked = parser.parse_args()
    if not 0 < asked.knock_outs < asked.entries - 1:
        parser.error("Knock out at least one player, and leave at least two.")
    with TemporaryDirectory() as scratch:
        with closing(Folder(Path(scratch, "room"))) as folder:
            festival = asyncio.run(open_festival(folder, asked.entries))
        with serving(folder.path) as (client, _):
            url = str(client.base_url).rstrip("/")
            times, undo_ms = asyncio.run(run_floor(url, festival, asked.knock_outs))
    worst = sorted(times)[len(times) * 99 // 100]
    print(f"{len(times):,} knock-outs of {asked.entries:,} entries, to {STAFF} staff and {TVS} TVs")
    print(f"Median           {statistics.median(times):5.0f} ms")
    print(f"99th percentile  {worst:5.0f} ms (under {TARGET_MS})")
    print(f"Undo the first   {undo_ms:5.0f} ms")
    return 0 if worst < TARGET_MS else 1


if __name__ == "__main__":
    sys.exit(main())
