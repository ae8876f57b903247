"""A room's size and its waits: python -m bench.room"""

import gc
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random

import httpx
from sqlalchemy import func, select

from floorman.games.commands import Act, Pause, Sit
from floorman.games.machine import ROOM, Actor
from floorman.games.terms import Terms
from floorman.office import sessions
from floorman.runtime.live import now_ms
from floorman.runtime.room import Room
from floorman.simulator.premises import InFolder
from floorman.simulator.simulation import Simulation
from floorman.store.folder import DATABASE_FILE
from floorman.store.schema import records
from floorman.views.wire import Person
from floorman.web.visit import COOKIE

TABLES, SEATS = 1000, 6
TABLES_TO_A_STAKE = 50
WEIGHED_TABLES, HANDS_BEFORE_WEIGHING = 50, 25
STORED_HANDS = 2000


class SeatedRoom:
    """Full tables, on a clock that moves only when it is told to."""

    def __init__(self, premises: InFolder, members: list[int]) -> None:
        self.now = now_ms()
        self._store = premises.store
        self.room = Room(
            self._store, lambda m: Person(m, ""), lambda: self.now, Random(1).randbytes
        )
        self.room.recover()
        game = 0
        for table in range(len(members) // SEATS):
            if table % TABLES_TO_A_STAKE == 0:
                game = self._store.new_game("cash", self.now)
                terms = Terms(
                    name=f"Stake {game}", small_blind=5, big_blind=10, max_tables=TABLES_TO_A_STAKE
                )
                self.room.open_game(game, terms, 0, 0, lambda _: None)
            for member in members[table * SEATS : (table + 1) * SEATS]:
                self.room.submit((game, table % TABLES_TO_A_STAKE + 1), Actor(member), Sit(1000))
            self.commit()

    def commit(self) -> None:
        while (batch := self.room.take_batch()) is not None:
            self.room.committed(self._store.commit(batch))

    def play_and_pause(self, hands: int) -> None:
        """Everyone folds, which fills in each table's figures for the lobby."""
        room = self.room
        full = [t for game in room.games.values() for t in game.tables.values() if t.players()]
        # A paused table still wakes now and then, so the deadlines never run out.
        while any(table.deal or not table.paused for table in full):
            deadline = room.next_deadline()
            assert deadline is not None
            self.now = deadline
            room.wake()
            for game in room.games.values():
                for number, table in game.tables.items():
                    while table.deal and (player := table.deal.hand.to_act) is not None:
                        fold = Act(table.hands, table.deal.hand.turn, "fold")
                        room.submit((game.id, number), Actor(table.deal.members[player]), fold)
                    if table.hands >= hands and not table.paused:
                        room.submit((game.id, number), ROOM, Pause(True))
            self.commit()


def enrol(premises: InFolder, tables: int) -> list[int]:
    return premises.enrol([f"Player {number}" for number in range(tables * SEATS)], now_ms())


def table_kilobytes(path: Path) -> float:
    """What is freed when the room goes, so the database's own caches do not count."""
    with closing(InFolder(path)) as premises:
        members = enrol(premises, WEIGHED_TABLES)
        tracemalloc.start()
        seated = SeatedRoom(premises, members)
        seated.play_and_pause(HANDS_BEFORE_WEIGHING)
        gc.collect()
        with_room = tracemalloc.get_traced_memory()[0]
        del seated
        gc.collect()
        without = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
    return (with_room - without) / WEIGHED_TABLES / 1000


@contextmanager
def serving(path: Path) -> Iterator[tuple[httpx.Client, float]]:
    """A client of the room, and the seconds that it took to be ready."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    serve = [sys.executable, "-m", "floorman", "serve", "--data", str(path), "--port", str(port)]
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as client:
        started = time.monotonic()
        with subprocess.Popen(serve, stdout=subprocess.DEVNULL) as server:
            try:
                while server.poll() is None:
                    with suppress(httpx.TransportError):
                        client.get("/healthz").raise_for_status()
                        break
                    time.sleep(0.01)
                else:
                    raise RuntimeError("floorman serve ended before it was ready")
                yield client, time.monotonic() - started
            finally:
                server.terminate()


def start_seconds(path: Path) -> float:
    with serving(path) as (_, seconds):
        return seconds


def lobby_ms(path: Path) -> tuple[float, float]:
    """The median of twenty requests, and the seconds that this large room took to start."""
    with closing(InFolder(path)) as premises:
        members = enrol(premises, TABLES)
        SeatedRoom(premises, members).play_and_pause(3)
        with premises.store.database.write() as connection:
            token = sessions.open_session(connection, members[0], now_ms())
    waits = []
    with serving(path) as (client, seconds):
        client.cookies.set(COOKIE, token)
        for _ in range(20):
            answer = client.get("/api/lobby")
            waits.append(answer.elapsed.total_seconds() * 1000)
    players = [table["players"] for game in answer.json()["games"] for table in game["tables"]]
    assert players == [SEATS] * TABLES
    return statistics.median(waits), seconds


def stored_bytes(path: Path) -> tuple[float, float]:
    """For a hand: its record, and its share of the whole database with the ledger and indexes."""
    with closing(InFolder(path)) as premises:
        assert not Simulation(premises, 1, STORED_HANDS).run().violations
        with premises.store.database.read() as connection:
            size = select(func.avg(func.length(records.c.body))).where(records.c.hand.is_not(None))
            record = connection.execute(size).scalar_one()
    return record, (path / DATABASE_FILE).stat().st_size / STORED_HANDS


def main() -> int:
    met = []

    def show(name: str, figure: float, unit: str, under: int = 0) -> None:
        met.append(not under or figure < under)
        target = f" (target under {under})" if under else ""
        print(f"{name:34} {figure:8,.{2 if figure < 100 else 0}f} {unit}{target}", flush=True)

    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        show("A six-handed table at rest", table_kilobytes(root / "weighed"), "KB", 50)
        show("First start", start_seconds(root / "new"), "s", 2)
        show("Restart", start_seconds(root / "new"), "s", 2)
        lobby, restart = lobby_ms(root / "large")
        show(f"Restart with {TABLES:,} tables", restart, "s")
        show(f"The lobby with {TABLES:,} tables", lobby, "ms", 100)
        record, in_all = stored_bytes(root / "simulated")
        show("A hand's record", record, "bytes")
        show("A hand's share of the database", in_all, "bytes")
        show("Start of that simulated room", start_seconds(root / "simulated"), "s", 2)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
