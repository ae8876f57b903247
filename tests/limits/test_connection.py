"""Stalled clients, with the wait ended by the test and not by the clock."""

import asyncio
from unittest.mock import Mock

import pytest
import uvicorn
from uvicorn.server import ServerState

from floorman.web import connection
from floorman.web.connection import LEAST_BYTES, Connection
from floorman.web.turnstile import SOCKETS_A_TURN

GET = b"GET / HTTP/1.1\r\n\r\n"
UPGRADE = b"GET /ws HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n"
POST = b"POST / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n"


class Client:
    """Its requests are never answered."""

    def __init__(self, sends=b"", address="192.0.2.1"):
        self.unsent, self.timers = 0, []
        self.transport = Mock(spec=asyncio.Transport)
        self.transport.get_extra_info = {"peername": (address, 1)}.get
        self.transport.get_write_buffer_size = lambda: self.unsent
        self.transport.is_closing = lambda: self.transport.close.called
        loop = Mock(call_later=self._call_later, create_task=lambda task: task.close() or Mock())
        config = uvicorn.Config(Mock(), log_config=None, interface="asgi3")
        self.connection = Connection(config, ServerState(), {}, loop)
        self.connection.connection_made(self.transport)
        self.send(sends)

    def _call_later(self, _seconds, action):
        self.timers.append(Mock(action=action))
        return self.timers[-1]

    def send(self, data):
        self.connection.data_received(data)
        if self.connection.cycle:
            self.connection.cycle.body = bytearray()
            self.connection.flow.resume_reading()

    def outlasts_a_wait(self, sending=b""):
        timer = self.timers[-1]
        self.send(sending)
        if not timer.cancel.called:
            timer.action()
        return not self.transport.abort.called


@pytest.fixture(autouse=True)
def nobody_connected(monkeypatch):
    monkeypatch.setattr(Connection, "_open", {})


def test_a_client_that_dawdles_over_its_request_is_dropped():
    assert not Client().outlasts_a_wait()
    assert not Client().outlasts_a_wait(b"\r\n")
    assert not Client(b"GET / HTTP/1.1\r\n").outlasts_a_wait(b"A: a\r\n")
    uploading = Client(POST)
    assert uploading.outlasts_a_wait(bytes(LEAST_BYTES))
    assert not uploading.outlasts_a_wait(bytes(LEAST_BYTES - 1))
    assert not Connection._open


def test_a_client_may_wait_for_its_answer_but_must_take_it():
    client = Client(GET)
    assert client.outlasts_a_wait()
    for client.unsent in 3 * LEAST_BYTES, 2 * LEAST_BYTES:
        assert client.outlasts_a_wait()
    client.unsent = LEAST_BYTES + 1
    assert not client.outlasts_a_wait()


def test_a_body_is_not_read_without_end(monkeypatch):
    monkeypatch.setattr(connection, "MAX_READ_BYTES", 100)
    client = Client(POST + bytes(100))
    assert not client.transport.close.called
    client.send(b"a")
    assert client.transport.close.called


def test_at_a_crowded_address_the_longest_stalled_makes_way(monkeypatch):
    monkeypatch.setattr(connection, "MAX_CONNECTIONS_AN_ADDRESS", 3)
    clients = [Client(address="2001:db8:0:1::1")]
    clients += [Client(sends, f"2001:db8::{n}") for n, sends in enumerate([GET, POST, b"", GET])]
    assert [client.transport.abort.called for client in clients] == [0, 0, 1, 0, 0]


def are_in(clients):
    return [client.transport.set_protocol.called for client in clients]


def knocking(sends=UPGRADE):
    client = Client()
    client.connection.ws_protocol_class = Mock()
    client.send(sends)
    return client


def test_a_handshake_behind_an_unanswered_request_is_refused():
    async def knock():
        client = knocking(GET + UPGRADE)
        await asyncio.sleep(0)
        assert are_in([client]) == [False]
        assert client.transport.write.call_args.args[0].startswith(b"HTTP/1.1 400 ")
        assert client.connection.cycle.disconnected

    asyncio.run(knock())


def test_a_crowd_of_sockets_is_let_in_a_few_at_a_time_and_the_newest_first():
    async def knock():
        oldest, *others, gone, hasty = (knocking() for _ in range(SOCKETS_A_TURN + 3))
        gone.connection.connection_lost(None)
        hasty.send(b"before the answer")
        assert hasty.transport.abort.called
        hasty.connection.connection_lost(None)
        await asyncio.sleep(0)
        assert are_in([oldest, *others]) == [False] + [True] * SOCKETS_A_TURN
        await asyncio.sleep(0)
        assert are_in([oldest, gone, hasty]) == [True, False, False]

    asyncio.run(knock())
