"""A live event on a real server, as its floor staff work it."""

import itertools
import json

import httpx
from websockets.sync.client import connect

from tests.serving import PATIENCE_SECONDS, Client
from tests.web.club import words

_slips = itertools.count()


def walk_ins(staff: Client, *names: str) -> dict[str, int]:
    token = staff.csrf_token()
    members = {}
    for name in names:
        answer = staff.http.post(
            "/office/members/new", data={"csrf_token": token, "full_name": name}
        )
        assert answer.status_code == 303, words(answer)
        members[name] = int(answer.headers["location"].rpartition("/")[2])
    return members


class Floor:
    def __init__(self, staff: Client, name: str, players: int = 8, **fields: object) -> None:
        """It costs 100 to enter, unless the fields say otherwise."""
        usual = {"name": name, "buy_in": "100", "fee": "0", "then": "save"}
        answer = staff.submit(f"/live/new?players={players}&hours=4&set=club", **usual | fields)
        assert answer.status_code == 303, words(answer)
        self._work(staff, answer.headers["location"].removesuffix("/desk"))

    @classmethod
    def at(cls, staff: Client, path: str) -> "Floor":
        """Of an event that is open already."""
        floor = cls.__new__(cls)
        floor._work(staff, path)
        return floor

    def _work(self, staff: Client, path: str) -> None:
        self.staff, self.path = staff, path
        self.id = int(self.path.rpartition("/")[2])
        self._headers = {"X-CSRF-Token": staff.csrf_token()}

    def send(self, kind: str, /, **fields: object) -> httpx.Response:
        command = {"type": kind, "slip": f"floor{next(_slips)}"} | fields
        return self.staff.http.post(f"/api{self.path}/steps", json=command, headers=self._headers)

    def do(self, kind: str, /, **fields: object) -> int:
        answer = self.send(kind, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()["step"]

    def enter(self, *members: int, amount: int = 10_000) -> None:
        for member in members:
            self.do("enter", member=member, amount=amount)

    def out(self, member: int, *by: int) -> int:
        return self.do("knock_out", losers=[{"member": member, "by": by}])

    def ask(self, tail: str) -> httpx.Response:
        return self.staff.get(f"/api{self.path}/{tail}")

    def view(self, client: Client | None = None) -> dict:
        """The feed's first message."""
        client = client or self.staff
        cookies = "; ".join(f"{name}={value}" for name, value in client.http.cookies.items())
        address = f"ws{client.url.removeprefix('http')}/ws/live/floor/{self.id}"
        headers = {"Cookie": cookies, "Origin": client.url}
        with connect(address, additional_headers=headers, proxy=None, close_timeout=1) as socket:
            message = json.loads(socket.recv(PATIENCE_SECONDS))
        return message.get("view", message)
