import shutil
from collections.abc import Iterator

import pytest

from tests.serving import Client, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory, empty_room) -> Iterator[Server]:
    with Server(shutil.copytree(empty_room, tmp_path_factory.mktemp("api") / "room")) as server:
        yield server


@pytest.fixture(scope="module")
def owner(server: Server) -> Client:
    return server.owner(preset="festival")
