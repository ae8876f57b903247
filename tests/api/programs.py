"""A program that holds a token, and one that receives webhooks on this computer."""

import queue
import re
import secrets
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple, Self

import httpx

from floorman.office.api.tokens import MAX_PER_MINUTE, SCOPES
from tests.serving import PATIENCE_SECONDS, Client, Server


class Program:
    def __init__(self, server: Server, owner: Client, *scopes: str, **fields: object) -> None:
        usual = {"name": "Till", "per_minute": MAX_PER_MINUTE}
        ticked = dict.fromkeys(scopes or SCOPES, "on")
        page = owner.post("/office/api/tokens", **usual | ticked | fields)
        [self.secret] = re.findall(r"floorman_[\w-]{43}", page.text)
        self.http = server.client().http
        self.http.headers["Authorization"] = f"Bearer {self.secret}"

    def ask(self, path: str, **query: object) -> httpx.Response:
        return self.http.get(f"/api/v1{path}", params=query)

    def send(self, path: str, key: str = "", /, **body: object) -> httpx.Response:
        headers = {"Idempotency-Key": key or secrets.token_hex(8)}
        return self.http.post(f"/api/v1{path}", json=body, headers=headers)

    def get(self, path: str, **query: object) -> Any:
        answer = self.ask(path, **query)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def post(self, path: str, /, **body: object) -> Any:
        answer = self.send(path, **body)
        assert answer.status_code == 201, answer.text
        return answer.json()

    def every(self, path: str, **query: object) -> list[Any]:
        page = self.get(path, **query)
        cursor = page["next_cursor"]
        return page["items"] + (self.every(path, **query | {"cursor": cursor}) if cursor else [])

    def member(self, name: str, money: str = "") -> int:
        member = self.post("/members", name=name, born="1980-05-17")["member"]["id"]
        if money:
            self.post(f"/members/{member}/credits", amount=money)
        return member

    def money(self, member: int) -> str:
        return self.get(f"/members/{member}/balance")["money"]


class Received(NamedTuple):
    path: str
    headers: dict[str, str]
    body: bytes


class Receiver:
    """It answers with `status`, once `answering` is set."""

    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        self.status = 204
        self.answering = threading.Event()
        self.answering.set()
        self.received: queue.Queue[Received] = queue.Queue()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                body = self.rfile.read(int(self.headers["Content-Length"]))
                status = receiver.status
                receiver.received.put(Received(self.path, dict(self.headers), body))
                receiver.answering.wait(PATIENCE_SECONDS)
                self.send_response(status)
                self.send_header("Location", f"{receiver.url}/elsewhere")
                self.end_headers()

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False)
        # Its own `server_bind` would look up this computer's name.
        self._server.socket.bind(("127.0.0.1", 0))
        self._server.server_activate()
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.socket.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.01,)).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    def next(self) -> Received:
        return self.received.get(timeout=PATIENCE_SECONDS)
