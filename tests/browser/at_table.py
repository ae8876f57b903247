"""Finding things on the table's page, and a cash room to play in."""

import itertools
import re
from collections.abc import Callable

from playwright.sync_api import Locator, Page, expect

from tests.serving import Client, Server, Socket

expect.set_options(timeout=20_000)

_stakes = itertools.count(1)


def button(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=re.compile(f"^{name}"))


def choice(page: Page, name: str) -> Locator:
    """One of the three buttons, on the viewer's turn."""
    return page.locator(".to-act .choices").get_by_role("button", name=re.compile(f"^{name}"))


def log(page: Page) -> Locator:
    return page.locator(".hand-log")


def notices(page: Page) -> Locator:
    return page.locator(".dock .table-notices")


def sign_in(page: Page, client: Client) -> Page:
    cookies = client.http.cookies.items()
    page.context.add_cookies([{"name": k, "value": v, "url": client.url} for k, v in cookies])
    return page


def act(socket: Socket, table: str, action: str, to: int = 0) -> None:
    """On the player's next turn."""
    hand = socket.update(table, lambda m: "options" in m["you"])["table"]["hand"]
    socket.do(table, "act", hand=hand["number"], turn=hand["turn"], action=action, to=to)
    socket.update(table, lambda m: m["table"].get("hand") != hand)


class Club:
    """One server for a whole module, since starting one takes longer than playing a hand."""

    def __init__(self, server: Server) -> None:
        self.server, self.owner = server, server.owner()
        self._members: dict[str, Client] = {}

    def member(self, name: str) -> Client:
        if name not in self._members:
            self._members[name] = self.server.member(name)
        return self._members[name]

    def open_stake(self, big_blind: int = 10) -> tuple[str, str]:
        """Its name, and its first table."""
        name = f"Stake {next(_stakes)}"
        blinds = {"small_blind": big_blind // 2, "big_blind": big_blind}
        answer = self.owner.submit("/office/stakes/new", name=name, book="play", **blinds)
        assert answer.status_code == 303, answer.text
        return name, self.owner.games()[name]["tables"][0]["id"]


class Room:
    """A new 5/10 stake, whose table the owner holds paused until `deal`."""

    def __init__(self, club: Club, new_page: Callable[..., Page]) -> None:
        self.club, self.server, self.owner = club, club.server, club.owner
        self._new_page = new_page
        self.name, self.table = club.open_stake()
        self.floor = self.owner.socket()
        self.floor.do(self.table, "pause", paused=True)
        self.pages: list[Page] = []

    def visit(self, client: Client, *, phone: bool = False) -> Page:
        page = sign_in(self._new_page(phone=phone), client)
        page.goto(f"{self.server.url}/table/{self.table}")
        return page

    def sit(self, name: str, amount: int = 1000, seat: int | None = None) -> Socket:
        """Without a browser."""
        member = self.club.member(name)
        member.api("play-chips", "POST")
        socket = member.socket()
        socket.watch(self.table)
        socket.do(self.table, "sit", amount=amount, seat=seat)
        return socket

    def seat(self, name: str, *, phone: bool = False) -> Page:
        self.sit(name)
        return self.look(name, phone=phone)

    def look(self, name: str, *, phone: bool = False) -> Page:
        """The page of one who is seated."""
        page = self.visit(self.club.member(name), phone=phone)
        expect(page.locator(".seat.mine")).to_contain_text(name)
        self.pages.append(page)
        return page

    def start(self) -> list[int]:
        """The seats, in the order that they act before the flop."""
        self.floor.watch(self.table)
        self.floor.do(self.table, "pause", paused=False)
        update = self.floor.update(self.table, lambda m: "to_act" in m["table"].get("hand", {}))
        first, seats = update["table"]["hand"]["to_act"], update["table"]["seats"]
        return [n for n in (*range(first, len(seats)), *range(first)) if seats[n]]

    def deal(self) -> list[Page]:
        """The seated pages, in that order."""
        order = [str(seat) for seat in self.start()]
        return sorted(
            self.pages,
            key=lambda page: order.index(
                page.locator(".seat.mine").get_attribute("data-seat") or ""
            ),
        )
