"""People at a real table, in real browsers."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Locator, Page, expect

from tests.serving import Client, Server

MARKUP_NAME = "<b>Bo</b>"

expect.set_options(timeout=15_000)


def button(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=re.compile(f"^{name}"))


def choice(page: Page, name: str) -> Locator:
    """One of the three buttons, on the viewer's turn."""
    return page.locator(".to-act .choices").get_by_role("button", name=re.compile(f"^{name}"))


def plan(page: Page, name: str) -> Locator:
    return page.locator(".choice.plan", has_text=name)


def own_cards(page: Page) -> list[str | None]:
    cards = page.locator(".seat.mine .playing-card:not(.back)")
    expect(cards).to_have_count(2)
    return [card.get_attribute("data-card") for card in cards.all()]


def log(page: Page) -> Locator:
    return page.locator(".hand-log")


class Room:
    """A room with its practice table, which the owner holds paused until `deal`."""

    def __init__(self, server: Server, new_page: Callable[..., Page]) -> None:
        self.server, self._new_page = server, new_page
        self.owner = server.owner()
        self.table = self.owner.games()["Practice"]["tables"][0]["id"]
        self.floor = self.owner.socket()
        self.floor.do(self.table, "pause", paused=True)
        self.pages: list[Page] = []

    def visit(self, client: Client, *, phone: bool = False) -> Page:
        page, url = self._new_page(phone=phone), self.server.url
        cookies = client.http.cookies.items()
        page.context.add_cookies([{"name": k, "value": v, "url": url} for k, v in cookies])
        page.goto(f"{url}/table/{self.table}")
        return page

    def seat(self, name: str, *, phone: bool = False) -> Page:
        page = self.visit(self.server.member(name), phone=phone)
        button(page, "Take a seat").click()
        button(page, "Sit down").click()
        expect(page.locator(".seat.mine")).to_contain_text(name)
        self.pages.append(page)
        return page

    def deal(self) -> list[Page]:
        """The seated pages, in the order that they act before the flop."""
        self.floor.watch(self.table)
        self.floor.do(self.table, "pause", paused=False)
        update = self.floor.update(self.table, lambda m: "to_act" in m["table"].get("hand", {}))
        table = update["table"]

        def wait_for_turn(page: Page) -> int:
            seat = int(page.locator(".seat.mine").get_attribute("data-seat") or "")
            return (seat - table["hand"]["to_act"]) % len(table["seats"])

        return sorted(self.pages, key=wait_for_turn)


@pytest.fixture
def flags() -> list[str]:
    return []


@pytest.fixture
def room(tmp_path: Path, new_page: Callable[..., Page], flags: list[str]) -> Iterator[Room]:
    with Server(tmp_path / "room", *flags) as server:
        yield Room(server, new_page)


def test_two_browsers_play_a_hand_to_the_showdown(room: Room) -> None:
    phone = room.seat("Ann", phone=True)
    room.seat("Ben")
    first, second = room.deal()
    for page in (first, second):
        assert len(set(own_cards(page))) == 2
        expect(page.locator(".seat:not(.mine) .playing-card.back")).to_have_count(2)

    first.get_by_label("Amount").fill("30")
    choice(first, "Raise to 30").click()
    choice(second, "Call 20").click()
    expect(first.locator(".board .playing-card")).to_have_count(3)
    button(second, "½ pot").click()
    choice(second, "Bet 30").click()
    choice(first, "Call 30").click()
    for page in (second, first, second):
        choice(page, "Check").click()
    expect(first.locator(".pot")).to_have_text("Pot 120")
    expect(choice(first, "Check")).to_be_enabled()
    first.keyboard.press("c")

    expect(phone.locator(".playing-card.winning").nth(4)).to_be_visible()
    for page in (first, second):
        expect(log(page)).to_contain_text(re.compile(r"wins (120|60) with \w"))
    assert phone.evaluate("document.documentElement.scrollHeight") == 640


def test_a_reload_a_second_tab_and_a_restart_keep_the_seat_and_the_cards(room: Room) -> None:
    room.seat("Ann")
    room.seat("Ben")
    first, second = room.deal()
    cards = own_cards(first)

    first.reload()
    assert own_cards(first) == cards
    tab = first.context.new_page()
    tab.goto(first.url)
    assert own_cards(tab) == cards

    room.server.kill()
    expect(tab.get_by_text("Reconnecting")).to_be_visible()
    choice(tab, "Call 5").click()
    room.server.start()
    expect(choice(second, "Check")).to_be_visible()
    expect(log(first).get_by_text("calls 5")).to_have_count(1)
    expect(log(first).get_by_text("posts the big blind")).to_have_count(1)
    assert own_cards(first) == cards


def test_a_preselected_call_clears_on_a_raise_and_is_made_if_the_bet_stays(room: Room) -> None:
    for name in ("Ann", "Ben", "Cat"):
        room.seat(name)
    first, small, big = room.deal()

    plan(small, "Call 5").click()
    expect(plan(small, "Call 5")).to_have_attribute("aria-pressed", "true")
    choice(first, "Raise to 20").click()
    expect(choice(small, "Call 15")).to_be_enabled()
    expect(log(small)).not_to_contain_text("calls")

    plan(big, "Call 10").click()
    choice(small, "Call 15").click()
    expect(log(big)).to_contain_text("calls 10")


def test_a_press_aimed_at_check_never_becomes_a_call(room: Room) -> None:
    room.seat("Ann")
    room.seat("Ben")
    first, second = room.deal()

    plan(second, "Check").last.hover(position={"x": 12, "y": 30})
    second.mouse.down()
    choice(first, "Raise to 20").click()
    expect(choice(second, "Call 10")).to_be_enabled()
    second.mouse.up()

    choice(second, "Fold").click()
    expect(log(first)).to_contain_text("folds")
    expect(log(first)).not_to_contain_text("calls")


def test_a_doubtful_amount_and_a_needless_fold_both_ask(room: Room) -> None:
    room.seat("Ann")
    room.seat("Ben")
    first, second = room.deal()

    first.get_by_label("Amount").fill("2k")
    expect(first.get_by_text("The most is")).to_be_visible()
    expect(choice(first, "Raise")).to_be_disabled()
    choice(first, "Call 5").click()

    choice(second, "Fold").click()
    button(second, "Cancel").click()
    choice(second, "Check").click()
    expect(first.locator(".board .playing-card")).to_have_count(3)


def test_markup_in_a_name_and_in_chat_stays_text(room: Room) -> None:
    said = "<img src=x onerror=alert(1)> & <i>hello</i>"
    ann, bo = room.seat("Ann"), room.seat(MARKUP_NAME)
    bo.get_by_label("Message").fill(said)
    button(bo, "Send").click()

    line = ann.locator(".chat-lines p")
    expect(line).to_have_text(f"{MARKUP_NAME} {said}")
    expect(log(ann)).to_contain_text(f"{MARKUP_NAME} sits down")
    expect(ann.locator(".journal :is(img, b, i), .seat-name *")).to_have_count(0)

    line.get_by_role("button").click()
    ann.get_by_role("dialog", name=MARKUP_NAME).get_by_label("Hide their chat").check()
    expect(line).to_be_hidden()


@pytest.mark.parametrize("flags", [["--demo"]])
def test_a_phone_brings_forward_the_table_that_needs_an_action(room: Room) -> None:
    room.seat("Ann", phone=True)
    room.seat("Ben", phone=True)
    elsewhere = room.owner.games()["The Snug"]["tables"][0]["id"]
    first, second = room.deal()

    second.goto(f"{room.server.url}/tables?t={elsewhere}&t={room.table}")
    expect(second.locator("#tabs button")).to_have_count(2)
    expect(second.locator(".seat.mine")).to_be_hidden()
    choice(first, "Call 5").click()
    expect(choice(second, "Check")).to_be_visible()


def test_the_floor_changes_the_terms_and_an_all_in_is_run_twice(room: Room) -> None:
    floor = room.visit(room.owner, phone=True)
    button(floor, "Floor").click()
    button(floor, "Stakes and settings").click()
    floor.get_by_label("Big blind", exact=True).fill("ten")
    floor.get_by_label("Run it twice").check()
    button(floor, "Save").click()
    expect(floor.get_by_role("dialog")).to_contain_text("Big blind: Write an amount")
    floor.get_by_label("Big blind", exact=True).fill("20")
    button(floor, "Save").click()
    expect(log(floor)).to_contain_text("Olive changes the game: big blind 20, run it twice on")

    room.seat("Ann")
    room.seat("Ben")
    first, second = room.deal()
    button(first, "All in").click()
    choice(first, "All in").click()
    choice(second, "Call all in").click()
    expect(floor.locator("[data-tone=chance]")).to_have_count(2)
    button(first, "Twice").click()
    button(second, "Twice").click()
    expect(floor.get_by_role("group", name="Second board").get_by_role("img")).to_have_count(5)
    expect(log(floor)).to_contain_text(re.compile(r"wins [\d,]+ on the second board"))


def test_csh_18_the_page_follows_a_table_change_that_the_floor_approves(room: Room) -> None:
    ann = room.seat("Ann", phone=True)
    for number in range(5):
        room.server.member(f"Player {number}").socket().do(room.table, "sit", amount=1000)
    floor = room.visit(room.owner)

    button(ann, "Menu").click()
    button(ann, "Change tables").click()
    button(ann, "Ask the floor").click()
    expect(ann.get_by_text("Waiting for the floor")).to_be_visible()
    button(floor, "Approve").click()

    expect(ann.get_by_role("heading", name="Practice, table 2")).to_be_visible()
    expect(ann.locator(".seat.mine")).to_contain_text("1,000")
    expect(ann).to_have_url(re.compile(r"/table/\d+-2$"))
