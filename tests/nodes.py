"""Several real `floorman serve` nodes that share one room."""

import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from typing import Self

import httpx

from floorman.store.folder import KEY_FILE, existing_database
from floorman.store.leases import running_nodes
from tests.serving import PATIENCE_SECONDS, Client, Server


class Nodes:
    """`with Nodes(folder, database_url, nats_url) as nodes:`, and then `nodes.add()`."""

    def __init__(self, folder: Path, database: str, nats: str) -> None:
        self.servers: list[Server] = []
        self._folder = folder
        self._flags = ("--database", database, "--nats", nats)
        self._running = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def add(self, *flags: str) -> Server:
        data = self._folder / f"node{len(self.servers) + 1}"
        if self.servers:
            data.mkdir()
            shutil.copy(self.servers[0].data / KEY_FILE, data)
        self.servers.append(self._running.enter_context(Server(data, *self._flags, *flags)))
        return self.servers[-1]

    def owner_of(self, game: int) -> Server | None:
        """Game 0 is the lead."""
        database = existing_database(self.servers[0].data)
        try:
            with database.read() as connection:
                running = running_nodes(connection)
        finally:
            database.close()
        place = next((n.place for n in running if (game in n.games if game else n.lead)), "")
        return next((each for each in self.servers if place.endswith(each.data.name)), None)


class Balancer(Server):
    """Used as one server, it sends each person's requests to the nodes in turn.

    A socket goes to the first. For another, see `through`.
    """

    def __init__(self, servers: list[Server]) -> None:
        self._servers = servers
        self.port, self.setup_path = servers[0].port, servers[-1].setup_path

    def client(self) -> Client:
        client = self._servers[0].client()
        client.http.event_hooks["request"] = [_InTurn(cycle(self._servers))]
        return client


class _InTurn:
    def __init__(self, servers: Iterator[Server]) -> None:
        self._servers = servers

    def __call__(self, request: httpx.Request) -> None:
        # A client fetches this before each form, which would send every form to the same node.
        if request.url.path != "/":
            request.url = request.url.copy_with(port=next(self._servers).port)


def through(server: Server, client: Client) -> Client:
    """The same person, sent to another node by the load balancer."""
    moved = server.client()
    moved.http.cookies.update(dict(client.http.cookies))
    return moved


def eventually(look):
    """What `look` gives, once it is true."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.05)
    return found
