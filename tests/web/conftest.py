from collections.abc import Iterator

import pytest

from tests.serving import Client, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("web") / "room", "--demo") as server:
        yield server


@pytest.fixture(scope="module")
def owner(server: Server) -> Client:
    return server.owner()
