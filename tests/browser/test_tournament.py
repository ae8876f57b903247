"""Tournaments at the browser's table. Those without a browser play over sockets."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import Locator, Page, WebSocketRoute, expect

from tests.browser.at_table import Club, button, choice, log, notices, sign_in
from tests.serving import Server, Socket
from tests.web.club import deposit

NAMES = ("Ann", "Ben", "Cat", "Dee", "Eve", "Fay")
GLANCE_MS = 100
MOST_GLANCES = 1500


class Event:
    """A €10 tournament of ten big blinds each, which pays 70% and 30%."""

    def __init__(self, club: Club, new_page: Callable[..., Page]) -> None:
        self.club, self.new_page = club, new_page
        self.sockets: dict[str, Socket] = {}

    def open(self, players: int, **fields: object) -> None:
        usual = {"levels": "50/100 0 30\n100/200 25 30", "starting_stack": 1000, "fee": 0}
        self.number = self.club.owner.open_tournament(
            name="Friday", max_players=players, prize_shares="70 30", **(usual | fields)
        )
        self.head, self.floor = f"{self.number}-0", self.club.owner.socket()
        for name in NAMES[:players]:
            self.club.member(name).post("/account/data/details", full_name=name, born="1990-01-01")
            assert deposit(self.club.owner, name, "100").status_code == 303

    def connect(self, name: str) -> Socket:
        socket = self.sockets[name] = self.club.member(name).socket()
        socket.send(type="watch", table=self.head)
        return socket

    def register(self, *names: str) -> None:
        for name in names:
            self.connect(name).do(self.head, "register")

    def table_of(self, name: str) -> str:
        [table] = self.club.member(name).api("my-tables")
        return table["id"]

    def device(self, name: str, *, phone: bool = False) -> Page:
        return sign_in(self.new_page(phone=phone), self.club.member(name))

    def look(self, name: str, page: Page) -> Page:
        page.goto(f"{self.club.server.url}/table/{self.table_of(name)}")
        expect(page.locator(".seat.mine")).to_contain_text(name)
        return page

    def balances(self) -> dict[str, int]:
        """In cents. Only an open game can be asked."""
        another = f"{self.club.owner.open_tournament()}-0"
        return {name: self.club.member(name).balance(another) or 0 for name in NAMES}

    def play(self, pages: list[Page], until: Callable[[], object]) -> None:
        """The pages go all in at each turn, and so do the sockets that watch a table."""
        for _ in range(MOST_GLANCES):
            if until():
                return
            for socket in self.sockets.values():
                shove(socket)
            for page in pages:
                if choice(page, "").count():
                    if button(page, "All in").count():
                        page.locator(".quick").last.click()
                    choice(page, "(Check|Call|All in)").last.click()
            pages[0].wait_for_timeout(GLANCE_MS)
        raise AssertionError("The tournament stood still.")


def shove(socket: Socket) -> None:
    with suppress(TimeoutError):
        while True:
            message = json.loads(socket.connection.recv(0))
            if message["type"] == "update":
                socket.latest[message["table"]["id"]] = message
    while socket.latest:
        table, update = socket.latest.popitem()
        if options := update["you"].get("options"):
            hand, to = update["table"]["hand"], options.get("max_raise_to", 0)
            action = "raise" if to else "call" if options["call"] else "check"
            socket.begin(table, "act", hand=hand["number"], turn=hand["turn"], action=action, to=to)


def strip(page: Page) -> Locator:
    return page.locator(".tournament-strip")


@pytest.fixture
def event(tmp_path: Path, new_page: Callable[..., Page]) -> Iterator[Event]:
    with Server(tmp_path / "room") as server:
        yield Event(Club(server), new_page)


def test_two_tables_play_from_registration_through_a_move_and_a_restart_to_the_prizes(
    event: Event,
) -> None:
    server = event.club.server
    event.open(6, seats=5)
    ann = event.device("Ann", phone=True)
    ann.goto(f"{server.url}/tournament/{event.number}")
    button(ann, "Register").click()
    expect(button(ann, "Unregister")).to_be_visible()
    event.register(*NAMES[1:])
    event.floor.do(event.head, "pause", paused=True)
    expect(ann.locator(".seat.mine")).to_contain_text("1,000")
    expect(strip(ann)).to_contain_text(re.compile(r"Level 1 · \d+:\d\d 50/100 Next 100/200 \(25\)"))
    expect(strip(ann)).to_contain_text("Left 6/6 Avg 1,000")
    assert ann.locator(".tournament-facts").evaluate("facts => facts.scrollWidth") == 360

    # With a browser at each table, one of them has to move. A disqualification brings that about
    # and leaves the stacks equal, so that one all-in is likely to settle the rest.
    other, cheat, _ = (name for name in NAMES if event.table_of(name) != event.table_of("Ann"))
    pages = {"Ann": ann, other: event.look(other, event.device(other))}
    moved = next(page for page in pages.values() if page.url.endswith("-2"))
    event.sockets.pop(other).connection.close()
    seats = event.sockets.pop(cheat).watch(event.table_of(cheat))["table"]["seats"]
    [member] = (seat["person"]["id"] for seat in seats if seat and seat["person"]["name"] == cheat)
    event.floor.do(event.head, "disqualify", member=member)
    expect(notices(moved)).to_contain_text("You were moved to table 1")
    expect(moved.locator(".seat:not(.vacant)")).to_have_count(5)

    event.floor.do(event.head, "pause", paused=False)
    own_cards = moved.locator(".seat.mine .playing-card")
    expect(own_cards).to_have_count(2)
    dealt = own_cards.first.get_attribute("data-card") or ""
    server.restart()
    expect(strip(moved)).to_contain_text("The room restarted")
    expect(own_cards.first).to_have_attribute("data-card", dealt)
    for name in event.sockets:
        event.connect(name).send(type="watch", table=f"{event.number}-1")
    expect(strip(moved)).not_to_contain_text("The room restarted")
    event.play([*pages.values()], ann.locator(".outcome").count)

    won = {name: balance - 9000 for name, balance in event.balances().items()}
    assert (sum(won.values()), max(won.values()), won[cheat]) == (6000, 4200, 0)
    for name, page in pages.items():
        outcome = page.locator(".outcome")
        expect(outcome).to_contain_text("champion" if won[name] == 4200 else "of 6")
        prizes = re.findall(r"You win €([\d.]+)\.", outcome.inner_text())
        assert sum(round(100 * float(prize)) for prize in prizes) == won[name]


def lose_a_stack(event: Event, **fields: object) -> tuple[Page, Page]:
    """Ann and Ben go all in while Cat is away. Gives the loser's page, and the winner's."""
    event.open(3, rebuy_price=10, rebuy_last_level=1, rebuy_stack_limit=500, **fields)
    event.register("Ann", "Ben", "Cat")
    event.sockets["Cat"].do(event.table_of("Cat"), "sit_out")
    ann = event.look("Ann", event.device("Ann", phone=True))
    ben = event.look("Ben", event.device("Ben"))
    expect(ann.locator(".seat.away")).to_contain_text("Cat")
    event.play([ann, ben], lambda: button(ann, "Give up").count() + button(ben, "Give up").count())
    event.floor.do(event.head, "pause", paused=True)
    return (ann, ben) if button(ann, "Give up").count() else (ben, ann)


def test_a_player_gives_up_and_enters_again_and_the_floor_witnesses_a_deal(event: Event) -> None:
    loser, winner = lose_a_stack(event, late_levels=1, re_entries=1, preset="festival")
    button(loser, "Give up").click()
    expect(notices(loser)).to_contain_text("You are out")
    expect(log(winner)).to_contain_text("is knocked out")
    button(loser, "Re-enter for €10").click()
    button(loser, "Pay and play").click()
    expect(loser.locator(".seat.mine .seat-stack")).to_have_text("1,000")
    expect(strip(winner)).to_contain_text("Left 3/4")

    event.floor.do(event.head, "amend", level=2)
    event.floor.do(event.head, "offer_deal", kind="chips")
    button(loser, "No deal").click()
    expect(notices(loser)).not_to_contain_text("deal")
    button(winner, "Menu").click()
    button(winner, "Offer a deal").click()
    winner.get_by_label("Left to play for").fill("4")
    button(winner, "Offer it").click()
    expect(notices(loser)).to_contain_text("A deal by ICM is offered. You would get €")
    for socket in event.sockets.values():
        socket.do(event.head, "answer_deal", deal=2, agree=True)
    floor = sign_in(event.new_page(), event.club.owner)
    floor.goto(winner.url)
    button(floor, "See the deal").click()
    button(floor, "Witness").click()
    expect(notices(loser)).to_contain_text("A deal is made. €4 is left to play for.")


def test_trn_13_a_rebuy_and_trn_24_a_typed_deal(event: Event) -> None:
    loser, _ = pages = lose_a_stack(event, add_on_price=5, add_on_chips=500, add_on_last_level=1)
    ann, ben = sorted(pages, key=lambda page: page.locator(".mine .seat-name").inner_text())
    expect(notices(loser)).to_contain_text(re.compile(r"Rebuy 1,000 chips for €10\? \d+s"))
    button(loser, "Rebuy €10").click()
    button(loser, "Add-on").click()
    button(loser, "Buy the chips").click()
    expect(loser.locator(".seat.mine .seat-stack")).to_have_text("1,500")
    expect(strip(loser)).to_contain_text("Paused")

    event.floor.do(event.head, "amend", level=2)
    expect(strip(ann)).to_contain_text("Level 2")
    button(ann, "Menu").click()
    button(ann, "Offer a deal").click()
    ann.get_by_label("Divide by").select_option("typed")
    for name, share in ("Ann", "20"), ("Ben", "15,50"), ("Cat", "9"):
        ann.get_by_role("textbox", name=name).fill(share)
    expect(ann.get_by_role("dialog")).to_contain_text("€0.50 is still to be shared out")
    ann.get_by_role("textbox", name="Cat").fill("9.50")
    button(ann, "Offer it").click()
    expect(notices(ben)).to_contain_text("You would get €15.50")
    for page in ann, ben:
        button(page, "See the deal").click()
        button(page, "Agree").click()
    expect(ben.locator(".deal-row", has_text="Agreed")).to_have_count(2)
    event.sockets["Cat"].do(event.head, "answer_deal", deal=1, agree=True)
    expect(ann.locator(".outcome")).to_contain_text("You win €20.")
    expect(ben.locator(".outcome")).to_contain_text("You win €15.50.")


class Lock:
    """A phone's socket, which hears nothing while the phone is locked."""

    def __init__(self, page: Page) -> None:
        self.locked = False
        page.route_web_socket("**/ws?*", self._connect)

    def _connect(self, route: WebSocketRoute) -> None:
        self.route = route
        route.connect_to_server().on_message(lambda text: None if self.locked else route.send(text))


@pytest.mark.parametrize("coming_back", ["unlock", "reload"])
def test_a_screen_that_missed_its_move_finds_the_seat(event: Event, coming_back: str) -> None:
    event.open(4, seats=3)
    event.register(*NAMES[:4])
    event.floor.do(event.head, "pause", paused=True)
    closing = f"{event.number}-2"
    mover, cheat = (name for name in NAMES[:4] if event.table_of(name) == closing)
    page = event.device(mover, phone=True)
    lock = Lock(page)
    event.look(mover, page)
    floor = sign_in(event.new_page(), event.club.owner)
    floor.goto(page.url)

    lock.locked = True
    button(floor, cheat).click()
    button(floor, "Disqualify").click()
    button(floor, "Disqualify").click()
    expect(log(floor)).to_contain_text(f"Olive disqualifies {cheat}")
    expect(floor.get_by_text("This table is closed")).to_be_visible()
    expect(button(floor, "Go to the tournament page")).to_be_visible()
    assert page.url.endswith(closing)
    lock.locked = False
    if coming_back == "reload":
        page.reload()
    else:
        lock.route.close()

    expect(notices(page)).to_contain_text("You were moved to table 1")
    expect(page.locator(".pane")).to_have_count(1)
    assert page.url.endswith(event.table_of(mover))


def test_away_back_on_a_break_and_cancelled(event: Event) -> None:
    event.open(3, bounty=5)
    event.register(*NAMES[:3])
    event.floor.do(event.head, "take_break", minutes=5)
    ann = event.look("Ann", event.device("Ann", phone=True))
    expect(strip(ann)).to_contain_text(re.compile(r"Break\. Play resumes in [45]:\d\d"))
    expect(ann.locator(".seat-bounty")).to_have_text(["◎ €5"] * 3)

    button(ann, "Menu").click()
    expect(ann.get_by_role("dialog")).not_to_contain_text(re.compile("top-up|seat$|Leave|list"))
    ann.get_by_label("Sit out").check()
    button(ann, "Close").last.click()
    expect(notices(ann)).to_contain_text("blinded off")
    button(ann, "I’m back").click()
    expect(ann.locator(".seat.away")).to_have_count(0)

    event.floor.do(event.head, "cancel", option=1)
    expect(ann.locator(".outcome")).to_contain_text("The tournament is cancelled")
    button(ann, "See the results").click()
    expect(ann).to_have_url(re.compile(f"/tournament/{event.number}$"))
