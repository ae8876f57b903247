"""One HTTP connection, held to limits that uvicorn lacks: on a request's head, and on its pace."""

import asyncio
from http import HTTPStatus
from typing import Any, ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from floorman.office.rate_limit import network_of
from floorman.web.turnstile import Turnstile

MAX_HEAD_BYTES = 32 * 1024
MAX_HEADERS = 100
MAX_PIPELINED = 16
MAX_READ_BYTES = 256 << 20
"""A refused body is read and dropped, or a browser would not show the refusal."""
PATIENCE_SECONDS = 60
LEAST_BYTES = 32 * 1024
"""In PATIENCE_SECONDS, a client must send or take this much, or finish."""
MAX_CONNECTIONS_AN_ADDRESS = 5000
"""A browser opens six. A proxy is one address here, whomever it speaks for."""


class Connection(HttpToolsProtocol):
    _open: ClassVar[dict[str, dict["Connection", None]]] = {}
    """By network, with the one that has been still for longest first."""
    _turnstile = Turnstile()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._network = network_of(self.client[0] if self.client else "")
        self._timer: asyncio.TimerHandle | None = None
        self._answering: RequestResponseCycle | None = None
        self._held_bytes = self._body_bytes = 0
        self._status = HTTPStatus.BAD_REQUEST
        self._wait_afresh()
        neighbours = self._open[self._network]
        if len(neighbours) > MAX_CONNECTIONS_AN_ADDRESS:
            # Whoever stalls makes way, and so cannot shut out others at the same address.
            next(each for each in neighbours if not each._waits_for_us())._drop()

    def connection_lost(self, exc: Exception | None) -> None:
        self._turnstile.leave(self)
        self._forget()
        self._abandon_answer()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        if self.cycle and not self.cycle.response_complete:
            # The earlier request's answer would be written into the socket.
            self.send_400_response("")
        else:
            self._turnstile.join(self, self._become_a_socket)

    def _become_a_socket(self) -> None:
        if not self.transport.is_closing():
            self._forget()
            super().handle_websocket_upgrade()
            # It refers back to us, which would leave both to the garbage collector.
            del self.parser

    def data_received(self, data: bytes) -> None:
        if self in self._turnstile:
            # A client must wait for the answer to its handshake (RFC 6455, 4.1).
            self._drop()
            return
        # The parser holds a header, or a trailer, until its end, and tells nothing meanwhile.
        self._held_bytes += len(data)
        super().data_received(data)
        if self._held_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
            self._status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
            self.send_400_response("")

    def on_message_begin(self) -> None:
        self._need(len(self.pipeline) < MAX_PIPELINED, HTTPStatus.TOO_MANY_REQUESTS)
        super().on_message_begin()
        self._body_bytes = 0
        self._wait_afresh()

    def on_header(self, name: bytes, value: bytes) -> None:
        self._need(len(self.headers) < MAX_HEADERS, HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        size = len(self.url) + sum(len(name) + len(value) + 4 for name, value in self.headers)
        self._need(size <= MAX_HEAD_BYTES, HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
        self._held_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held_bytes = 0
        self._body_bytes += len(body)
        self._need(self._body_bytes <= MAX_READ_BYTES, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        if self._body_bytes - self._body_bytes_before >= LEAST_BYTES:
            self._wait_afresh()
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._held_bytes = 0
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._wait_if_open()
        super().on_response_complete()

    def resume_writing(self) -> None:
        self._wait_if_open()
        super().resume_writing()

    def send_400_response(self, msg: str) -> None:
        """Uvicorn calls this for whatever stops its parser."""
        self._abandon_answer()
        status = self._status
        self.transport.write(
            f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: text/plain\r\n"
            f"content-length: {len(status.phrase)}\r\nconnection: close\r\n\r\n"
            f"{status.phrase}".encode()
        )
        self.transport.close()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def _abandon_answer(self) -> None:
        """Uvicorn tells only the last of several pipelined requests that its client has gone."""
        if self._answering and not self._answering.response_complete:
            self._answering.disconnected = True
            self._answering.message_event.set()

    def _need(self, holds: bool, status: HTTPStatus) -> None:
        if not holds:
            self._status = status
            raise OverflowError(status.phrase)

    def _waits_for_us(self) -> bool:
        request = self.cycle
        if request is None or request.response_complete or self.transport.get_write_buffer_size():
            return False
        return not request.more_body or self.flow.read_paused

    def _wait_if_open(self) -> None:
        if self._timer:
            self._wait_afresh()

    def _wait_afresh(self) -> None:
        self._forget()
        self._open.setdefault(self._network, {})[self] = None
        self._body_bytes_before = self._body_bytes
        self._unsent_before = self.transport.get_write_buffer_size()
        self._timer = self.loop.call_later(PATIENCE_SECONDS, self._lose_patience)

    def _lose_patience(self) -> None:
        before, unsent = self._unsent_before, self.transport.get_write_buffer_size()
        is_taking = unsent and (not before or before - unsent >= LEAST_BYTES)
        if is_taking or self._waits_for_us():
            self._wait_afresh()
        else:
            self._drop()

    def _drop(self) -> None:
        self._forget()
        self.transport.abort()

    def _forget(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
            neighbours = self._open[self._network]
            del neighbours[self]
            if not neighbours:
                del self._open[self._network]
