"""The processes under test, held to their own core, and what they use of it. Linux only."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from floorman.store.database import Database
from floorman.store.folder import DATABASE_FILE, KEY_FILE
from floorman.store.moving import copy_room

_CORES = sorted(os.sched_getaffinity(0))
GENERATOR_CORE, SERVER_CORE = _CORES[0], _CORES[-1]
_FLOORMAN = (sys.executable, "-m", "floorman")


@contextmanager
def on_server_core() -> Iterator[None]:
    """What is started here stays there, with all its threads and children."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {SERVER_CORE})
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


class Server:
    def __init__(self, *command: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        self._command = [*command, "--port", str(self.port)]

    def start(self) -> float:
        """Gives the seconds until it answered."""
        began = time.monotonic()
        with on_server_core():
            self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        while self.process.poll() is None:
            with suppress(OSError), closing(HTTPConnection("127.0.0.1", self.port)) as http:
                http.request("GET", "/healthz")
                if http.getresponse().status == 200:
                    return time.monotonic() - began
            time.sleep(0.02)
        raise RuntimeError(f"{' '.join(self._command)} ended before it was ready")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Servers(ExitStack):
    """The nodes of one room, or a relay, with PostgreSQL and NATS if they are used."""

    def __init__(self) -> None:
        super().__init__()
        self.nodes: list[Server] = []
        self._services: list[int] = []

    @property
    def ports(self) -> list[int]:
        return [node.port for node in self.nodes]

    def add(self, *command: str) -> None:
        node = Server(*command)
        node.start()
        self.callback(node.kill)
        self.nodes.append(node)

    def serve(self, folder: Path, database: str, nodes: int) -> None:
        flags = ["--capacity", "1000000", "--log-level", "warning"]
        if database == "postgres":
            flags += self._start_services(folder, with_nats=nodes > 1)
        for number in range(nodes):
            own = folder / f"node-{number}" if number else folder
            if number:
                own.mkdir()
                shutil.copy(folder / KEY_FILE, own)
            self.add(*_FLOORMAN, "serve", "--data", str(own), *flags)

    def _start_services(self, folder: Path, *, with_nats: bool) -> list[str]:
        from tests.services import Nats, Postgres

        with on_server_core():
            postgres = self.enter_context(Postgres())
            nats = self.enter_context(Nats()) if with_nats else None
        self._services = [each.process.pid for each in (postgres, nats) if each and each.process]
        url = postgres.new_database(migrated=False)
        with closing(Database(folder / DATABASE_FILE)) as source, closing(Database(url)) as target:
            copy_room(source, target)
        (folder / DATABASE_FILE).unlink()
        flags = ["--database", url]
        return [*flags, "--nats", nats.url] if nats else flags

    def cpu_seconds(self) -> float:
        return _cpu_seconds([node.process.pid for node in self.nodes])

    def services_cpu_seconds(self) -> float:
        return _cpu_seconds(self._services) if self._services else 0

    def memory_bytes(self) -> int:
        """The nodes' own: not their mapped files, which the system takes back when it likes."""
        reports = "".join(Path(f"/proc/{n.process.pid}/status").read_text() for n in self.nodes)
        return 1024 * sum(map(int, re.findall(r"(?:RssAnon|VmSwap):\s*(\d+)", reports)))


def _cpu_seconds(roots: list[int]) -> float:
    """With their children, living and dead."""
    ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            if int(path.parent.name) in roots or int(fields[1]) in roots:
                ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")
