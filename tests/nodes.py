"""Several real `floorman serve` nodes that share one room."""

import shutil
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Self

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

    def add(self) -> Server:
        data = self._folder / f"node{len(self.servers) + 1}"
        if self.servers:
            data.mkdir()
            shutil.copy(self.servers[0].data / KEY_FILE, data)
        self.servers.append(self._running.enter_context(Server(data, *self._flags)))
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
