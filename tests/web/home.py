"""What the tests do at a home game: open it, join it, win chips and end it."""

import csv
import io
import re
from urllib.parse import urlsplit

from tests.serving import Client, Server, Socket
from tests.web.club import links

USUAL = {
    "name": "",
    "limit": "no_limit",
    "small_blind": "1",
    "big_blind": "2",
    "symbol": "€",
    "seats": 9,
    "min_buy_in_bb": 20,
    "max_buy_in_bb": 200,
    "bomb_pot_every": 0,
    "bomb_pot_ante_bb": 2,
    "turn_seconds": 30,
}


class Home:
    """A group, whose host has just opened its first game."""

    def __init__(self, server: Server, host_name: str = "Hana", **fields: object) -> None:
        self.server = server
        self.host = server.client()
        self.group = 0
        self.open(player=host_name, **fields)
        self.page = links(self.host.get("/groups"), "/groups/")[0]
        self.group = int(self.page.rpartition("/")[2])
        self.link = urlsplit(self.invite_url()).path

    def open(self, host: Client | None = None, **fields: object) -> None:
        answer = (host or self.host).post(f"/host?group={self.group}", **USUAL | fields)
        assert answer.status_code == 303, answer.text
        self.table = answer.headers["location"].removeprefix("/table/")

    def invite_url(self) -> str:
        return re.findall(r'data-invite="([^"]+)"', self.host.get(f"/table/{self.table}").text)[0]

    def join(self, name: str, **fields: object) -> Client:
        guest = self.server.client()
        answer = guest.post(self.link, player=name, **fields)
        assert answer.status_code == 303, answer.text
        return guest

    def watch(self, player: Client) -> Socket:
        socket = player.socket()
        assert socket.watch(self.table)["type"] == "update"
        return socket

    def sit(self, player: Client, amount: int = 100_00) -> Socket:
        socket = self.watch(player)
        socket.do(self.table, "sit", amount=amount)
        return socket

    def id_of(self, player: Client) -> int:
        return self.watch(player).latest[self.table]["you"]["member"]

    def fine(self, host: Socket, offender: Client) -> None:
        """Moves a big blind from the offender to each other player, with no hand to wait for."""
        host.do(self.table, "fine", member=self.id_of(offender), offence="abuse")

    def end(self, host: Client | None = None) -> None:
        self.watch(host or self.host).do(self.table, "close_game")

    def results_link(self) -> str:
        return self.host.get(f"/table/{self.table}/results").headers["location"]

    def sheet(self) -> list[list[str]]:
        text = self.host.get(f"{self.results_link()}.csv").content.decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text)))
