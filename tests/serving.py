"""A real `floorman serve` process, and people who use it over HTTP and the socket."""

import itertools
import json
import re
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from html.parser import HTMLParser
from pathlib import Path
from typing import Any, Self

import httpx
from websockets.sync.client import ClientConnection, connect

from floorman.store.folder import remembered_url
from tests import on_postgres
from tests.forking import Forked

PASSWORD = "correct horse"
PATIENCE_SECONDS = 20

Message = dict[str, Any]

_command_ids = itertools.count()


class Server:
    """`with Server(folder, "--demo") as server:`. A restart keeps the folder and the port."""

    def __init__(self, data: Path, *flags: str) -> None:
        self.data = data
        self.flags = flags
        self.port = 0
        self._log = data.with_name(f"{data.name}.log")
        self._clients = ExitStack()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._clients.close()
        self.stop()
        assert "Traceback" not in self.log, self.log

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self) -> str:
        return self._log.read_text()

    def stored(self) -> bytes:
        """What someone with a copy of the database would have."""
        if remembered_url(self.data):
            return on_postgres.every_value(self.data)
        return b"".join(file.read_bytes() for file in self.data.glob("room.db*"))

    def start(self) -> None:
        if "--database" not in self.flags:
            on_postgres.put_if_wanted(self.data)
        command = ["serve", "--data", str(self.data), "--port", str(self.port), *self.flags]
        self.process = self._launch(command)
        assert self.process.stdout
        with self.process.stdout as lines:
            self.printed = "".join(itertools.takewhile(lambda line: "Ctrl+C" not in line, lines))
        listening = re.search(r"http://127\.0\.0\.1:(\d+)", self.printed)
        assert listening, f"The room did not start:\n{self.printed}{self.log}"
        self.port = int(listening[1])
        link = re.search(r"/setup/\S+", self.printed)
        self.setup_path = link[0] if link else None
        assert self.client().get("/healthz").status_code == 200

    def _launch(self, command: list[str]) -> Forked | subprocess.Popen[str]:
        return Forked(command, self._log)

    def kill(self) -> None:
        """SIGKILL: nothing gets the chance to tidy up."""
        self.process.kill()
        self.process.wait()

    def stop(self) -> int:
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE_SECONDS)
        finally:
            self.kill()

    def restart(self) -> None:
        self.kill()
        self.start()

    def client(self) -> "Client":
        client = Client(self.url)
        self._clients.callback(client.close)
        return client

    def member(self, name: str) -> "Client":
        client = self.client()
        answer = client.post("/sign-up", name=name, password=PASSWORD)
        assert answer.status_code == 303, answer.text
        return client

    def owner(self, name: str = "Olive", **fields: str) -> "Client":
        """Claim the room. Fields: room_name, currency, preset."""
        assert self.setup_path, "The room has an owner."
        client = self.client()
        fields = {"room_name": "The Test Room", "currency": "EUR", "preset": "standard"} | fields
        answer = client.post(self.setup_path, name=name, password=PASSWORD, **fields)
        assert answer.status_code == 303, answer.text
        return client


class ColdServer(Server):
    """In an interpreter of its own, for a test of the process itself. It is slower to start."""

    launcher = Path(__file__).with_name("quick_floorman.py")

    def _launch(self, command: list[str]) -> subprocess.Popen[str]:
        with self._log.open("a") as log:
            return subprocess.Popen(
                [sys.executable, "-P", self.launcher, *command],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )


class Client:
    """One person's browser. Redirects are not followed."""

    def __init__(self, url: str) -> None:
        self.url = url
        # It speaks plain HTTP, and loading the certificates would take longer than most tests.
        self.http = httpx.Client(
            base_url=url, timeout=PATIENCE_SECONDS, trust_env=False, verify=False
        )
        self._sockets = ExitStack()

    def close(self) -> None:
        self._sockets.close()
        self.http.close()

    def get(self, path: str) -> httpx.Response:
        return self.http.get(path)

    def csrf_token(self) -> str:
        found = re.search(r'name="csrf-token" content="(\w+)"', self.get("/").text)
        assert found
        return found[1]

    def post(self, path: str, /, **fields: object) -> httpx.Response:
        """Submit a form."""
        return self.http.post(path, data={"csrf_token": self.csrf_token()} | fields)

    def api(self, path: str, method: str = "GET", body: object = None) -> Any:
        headers = {} if method == "GET" else {"X-CSRF-Token": self.csrf_token()}
        answer = self.http.request(method, f"/api/{path}", json=body, headers=headers)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def games(self) -> dict[str, Message]:
        """The lobby's rows, by name."""
        return {row["name"]: row for row in self.api("lobby")["games"]}

    def open_tournament(self, template: str = "sit_and_go_6", **fields: object) -> int:
        """As staff, from a template's form as it is offered. None unticks a box.

        Without `starts_at` it starts when it is full. `book="play"` needs no deposits.
        """
        answer = self.submit_tournament(template, **fields)
        assert answer.status_code == 303, re.findall('role="alert">(.*)<', answer.text)
        return int(answer.headers["location"].rpartition("/")[2])

    def submit_tournament(self, template: str, **fields: object) -> httpx.Response:
        path = f"/office/tournaments/new?template={template}"
        usual = {"start": "time" if "starts_at" in fields else "full"}
        return self.submit(path, **(usual | fields))

    def submit(self, path: str, /, **fields: object) -> httpx.Response:
        """Send the form at `path` with these changes."""
        typed = _Fields(self.get(path).text).typed | fields
        return self.post(path, **{name: v for name, v in typed.items() if v is not None})

    def balance(self, table: str) -> int | None:
        return self.api(f"tables/{table}/balance")["balance"]

    def socket(self, origin: str | None = None) -> "Socket":
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        connection = connect(
            f"ws{self.url.removeprefix('http')}/ws",
            additional_headers={"Cookie": cookies, "Origin": origin or self.url},
            proxy=None,
            max_queue=None,
            close_timeout=1,
        )
        return Socket(self._sockets.enter_context(connection))


class _Fields(HTMLParser):
    """What a browser would send from a page's controls."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.typed: dict[str, object] = {}
        self._name = ""
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        self._name = given.get("name") or self._name
        if tag == "input" and "name" in given:
            if "checked" in given or given["type"] not in ("radio", "checkbox"):
                self.typed[self._name] = given.get("value", "on")
        elif tag == "option" and "selected" in given:
            self.typed[self._name] = given["value"]

    def handle_data(self, data: str) -> None:
        if self.lasttag == "textarea" and data.strip():
            self.typed[self._name] = data


class Socket:
    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection
        self.received: list[Message] = []
        self.latest: dict[str, Message] = {}
        """The last update read for each table."""

    def send(self, **frame: object) -> None:
        self.connection.send(json.dumps(frame))

    def until(self, wanted: Callable[[Message], object]) -> Message:
        """The next message that is `wanted`."""
        while True:
            message = json.loads(self.connection.recv(PATIENCE_SECONDS))
            self.received.append(message)
            if message["type"] == "update":
                self.latest[message["table"]["id"]] = message
            if wanted(message):
                return message

    def update(self, table: str, wanted: Callable[[Message], object]) -> Message:
        """The table's latest update if it is `wanted`, else the next that is."""
        if table not in self.latest or not wanted(self.latest[table]):
            self.until(lambda m: m is self.latest.get(table) and wanted(m))
        return self.latest[table]

    def watch(self, table: str) -> Message:
        """The fresh update, or the refusal."""
        self.send(type="watch", table=table)
        return self.until(
            lambda m: (
                m["table"]["id"] == table
                if m.get("fresh")
                else m["type"] == "refused" and m.get("table") == table
            )
        )

    def begin(self, table: str, kind: str, /, id: str = "", **fields: object) -> str:
        """Send a command without waiting. Gives its id, for `answer`."""
        id = id or f"c{next(_command_ids)}"
        self.send(type="command", id=id, table=table, command={"type": kind} | fields)
        return id

    def answer(self, id: str) -> Message:
        return self.until(lambda m: m["type"] in ("done", "refused") and m.get("id") == id)

    def command(self, table: str, kind: str, /, **fields: Any) -> Message:
        """Its `done` or `refused`."""
        return self.answer(self.begin(table, kind, **fields))

    def do(self, table: str, kind: str, /, **fields: Any) -> None:
        answer = self.command(table, kind, **fields)
        assert answer["type"] == "done", answer
