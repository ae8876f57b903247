"""The processes that a room runs on, and a load balancer's view of them."""

import asyncio
import shutil
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import Random

from bench.faults.disks import small_disk
from bench.faults.rooms import build_room
from floorman.store.folder import KEY_FILE, existing_database
from floorman.store.leases import LEAD, running_nodes
from tests.services import Nats, Postgres

FLOORMAN = (sys.executable, "-m", "floorman")
PATIENCE_SECONDS = 180


class Stuck(Exception):
    """Something that had to happen did not."""


async def until(look: Callable[[], object], what: str, every: float = 0.05) -> None:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not look():  # noqa: ASYNC110
                await asyncio.sleep(every)
    except TimeoutError:
        raise Stuck(f"After {PATIENCE_SECONDS} s, still waiting for {what}.") from None


def _reserve(port: int = 0) -> socket.socket:
    """Our server can listen there, and no stranger is given the port while it is down."""
    held = socket.socket()
    held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    held.bind(("127.0.0.1", port))
    return held


class Node:
    def __init__(self, data: Path, port: int, command: Sequence[str]) -> None:
        self.data, self.port = data, port
        self.log = data.with_suffix(".log")
        self.status = 0
        """What `/readyz` last answered, or 0."""
        self._command = [*command, "--data", str(data), "--port", str(port)]

    def launch(self) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL, stderr=log)

    async def ready(self) -> None:
        await until(lambda: self.status == 200 or self.has_ended(), f"{self.data.name} to be ready")
        if self.has_ended():
            raise Stuck(f"{self.data.name} ended by itself: {self.log.read_text()[-500:]}")

    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.status = 0

    def has_opened_its_folder(self) -> bool:
        with suppress(OSError):
            files = Path(f"/proc/{self.process.pid}/fd").iterdir()
            return any(file.readlink().parent == self.data for file in files)
        return False

    async def keep_asking(self) -> None:
        while True:
            asked = self.process
            try:
                async with asyncio.timeout(2):
                    reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
                    with closing(writer):
                        writer.write(b"GET /readyz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
                        status = int((await reader.readline()).split()[1])
            except (OSError, IndexError):
                status = 0
            self.status = status if asked.returncode is None else 0
            await asyncio.sleep(0.25)


class Servers(ExitStack):
    """One node on SQLite, or several on PostgreSQL and NATS."""

    def set_up(
        self, folder: Path, *, nodes: int, fillable: bool, closings: int, floorman: Sequence[str]
    ) -> None:
        folders = [folder / f"node{number + 1}" for number in range(nodes)]
        for each in folders:
            each.mkdir()
        self.disk = folders[0]
        """Where the database is."""
        command, url = [*floorman, "serve"], None
        if nodes > 1:
            url = self._start_services(fillable)
            command += ["--database", url, "--nats", self.nats.url]
        elif fillable:
            self.enter_context(small_disk(self.disk))
        self.programme = build_room(folders[0], url, closings)
        self.database = self.enter_context(closing(existing_database(folders[0])))
        self.database.close()
        self.nodes: list[Node] = []
        for each in folders:
            if self.nodes:
                shutil.copy(folders[0] / KEY_FILE, each)
            node = Node(each, self.enter_context(_reserve()).getsockname()[1], command)
            node.launch()
            self.callback(node.kill)
            self.nodes.append(node)

    def _start_services(self, fillable: bool) -> str:
        self.postgres, self.nats = Postgres(), Nats()
        self.disk = self.postgres.folder
        for service in self.postgres, self.nats:
            self.callback(service.close)
            self.enter_context(_reserve(service.port))
        if fillable:
            self.enter_context(small_disk(self.disk))
        for service in self.postgres, self.nats:
            self.callback(service.stop)
            service.start()
        return str(self.postgres.new_database(migrated=False))

    def any_port(self, random: Random) -> int:
        return random.choice([n for n in self.nodes if n.status == 200] or self.nodes).port

    def games_by_node(self) -> dict[Node, list[int]]:
        """Of the nodes that are serving. The lead's include `LEAD`."""
        with self.database.read() as connection:
            running = running_nodes(connection)
        return {
            node: each.games + [LEAD] * each.lead
            for node in self.nodes
            for each in running
            if each.place.endswith(node.data.name) and each.stage == "serving"
        }
