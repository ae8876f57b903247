"""What the web tests do in a tournament: enter it, rule on it, and play it to its end."""

import csv
import io
import itertools
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

import httpx

from tests.serving import PATIENCE_SECONDS, Client, Server, Socket
from tests.web.club import deposit, words

# The blinds take every stack, so each hand is all in without anyone acting.
SUDDEN_DEATH = {"starting_stack": "100", "levels": "100/100 0 10", "late_levels": ""}

_numbers = itertools.count(1)


def from_now(**ahead: float) -> str:
    return f"{datetime.now(UTC) + timedelta(**ahead):%Y-%m-%dT%H:%M:%S}"


def funded(server: Server, owner: Client, name: str, amount: str = "100") -> Client:
    member = server.member(name)
    assert deposit(owner, name, amount).status_code == 303
    return member


def attend(player: Client, number: int) -> Socket:
    """As the tournament's page does."""
    socket = player.socket()
    socket.send(type="watch", table=f"{number}-0")
    socket.send(type="ping")
    socket.until(lambda message: message["type"] == "pong")
    return socket


def register(player: Client, number: int, do: str = "register") -> None:
    answer = player.post(f"/tournament/{number}", do=do)
    assert answer.status_code == 303, words(answer)


def rule(floor: Client, number: int, do: str, value: object = "", **more: object) -> httpx.Response:
    fields = {"do": do, do: value, f"{do}_why": f"Ruling {next(_numbers)}"} | more
    return floor.post(f"/tournament/{number}/floor", **fields)


def page_words(reader: Client, number: int, query: str = "") -> str:
    return words(reader.get(f"/tournament/{number}{query}"))


def eventually(holds: Callable[[], object]) -> None:
    # Long enough for a few split pots.
    give_up_at = time.monotonic() + 4 * PATIENCE_SECONDS
    while not holds():
        assert time.monotonic() < give_up_at
        time.sleep(0.1)


def results(reader: Client, number: int) -> list[dict[str, str]]:
    """Waits for the end. The players' sockets need not be read meanwhile."""
    path = f"/tournament/{number}/results.csv"
    eventually(lambda: reader.get(path).status_code == 200)
    return list(csv.DictReader(io.StringIO(reader.get(path).content.decode("utf-8-sig"))))


def heard(socket: Socket, kind: str) -> dict:
    earlier = (message for message in socket.received if message["type"] == kind)
    return next(earlier, None) or socket.until(lambda message: message["type"] == kind)
