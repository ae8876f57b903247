"""A whole home game on three phones, from the front page to who pays whom."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import Locator, Page, WebSocketRoute, expect

from tests.serving import Server
from tests.web.home import Home

expect.set_options(timeout=20_000)

# Plain HTTP on a home network has none of these, though 127.0.0.1 does.
AS_ON_A_HOME_NETWORK = """
    delete Navigator.prototype.clipboard;
    delete Navigator.prototype.share;
    delete Navigator.prototype.wakeLock;
    delete Crypto.prototype.randomUUID;
    delete Crypto.prototype.subtle;
"""


@pytest.fixture
def server(tmp_path: Path) -> Iterator[Server]:
    with Server(tmp_path / "room") as server:
        yield server


@pytest.fixture
def phone(new_page: Callable[..., Page]) -> Callable[[str], Page]:
    def open_on_a_phone(url: str) -> Page:
        page = new_page(phone=True)
        page.add_init_script(AS_ON_A_HOME_NETWORK)
        page.goto(url)
        return page

    return open_on_a_phone


def button(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=re.compile(f"^{name}"))


def in_dialog(page: Page, name: str) -> Locator:
    return page.get_by_role("dialog").last.get_by_role("button", name=re.compile(f"^{name}"))


def choice(page: Page, name: str) -> Locator:
    return page.locator(".to-act .choices").get_by_role("button", name=re.compile(f"^{name}"))


def own_name(page: Page) -> str:
    return page.locator(".seat.mine .seat-name").inner_text()


def dock(page: Page) -> Locator:
    return page.get_by_role("region", name="Your actions")


def log(page: Page) -> Locator:
    return page.locator(".hand-log")


def as_host(host: Page, *steps: str) -> None:
    button(host, "Host").click()
    for step in steps:
        in_dialog(host, step).click()


def ask_for_a_seat(page: Page, amount: str) -> None:
    button(page, "Take a seat").click()
    page.get_by_role("dialog").get_by_label("Amount").first.fill(amount)
    in_dialog(page, "Sit down").click()


def whose_turn(pages: list[Page]) -> Page:
    names = {own_name(page): page for page in pages}
    acting = pages[0].locator(".seat.acting .seat-name", has_text=re.compile("|".join(names)))
    return names[acting.inner_text()]


def fits_the_screen(page: Page) -> bool:
    return page.evaluate("document.documentElement.scrollWidth") == 360


def test_three_phones_play_an_evening_and_settle_up(
    server: Server, phone: Callable[[str], Page]
) -> None:
    host = phone(server.url)
    host.get_by_role("link", name="Host a home game").click()
    host.get_by_label("Your name").fill("Hana")
    host.get_by_label("Small blind").fill("0,50")
    host.get_by_label("Big blind").fill("1")
    host.get_by_text("Buy-ins and house rules").click()
    host.get_by_label("Turn time").fill("120")
    assert fits_the_screen(host)
    button(host, "Open the table").click()
    link = host.get_by_label("Invite link").input_value()
    expect(host.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    ask_for_a_seat(host, "100")

    def arrive(name: str, amount: str) -> Page:
        page = phone(link)
        page.get_by_label("Your name").fill(name)
        button(page, "Join the game").click()
        ask_for_a_seat(page, amount)
        expect(dock(page)).to_contain_text("Waiting for the host.")
        expect(dock(host)).to_contain_text(f"{name} asks to sit with €{amount}")
        # On the host's own turn, the betting buttons cover the request.
        as_host(host, "Approve")
        host.keyboard.press("Escape")
        expect(page.locator(".seat.mine")).to_contain_text(name)
        return page

    ann = arrive("Ann", "40")
    button(host, "Start the game").click()
    first = whose_turn([host, ann])
    second = ann if first is host else host
    expect(ann.locator(".seat.mine .playing-card:not(.back)")).to_have_count(2)
    expect(host.locator(".seat:not(.mine) .playing-card.back")).to_have_count(2)

    ben = arrive("Ben", "60")
    assert "Provisional" in ben.request.get(f"{ben.url}/results").text()
    as_host(host, "Pause after this hand")
    button(first, "All in").click()
    choice(first, "(All in|Raise)").click()
    choice(second, "(All in|Call)").click()
    expect(ben.locator(".board .playing-card")).to_have_count(5)
    expect(log(ben)).to_contain_text("wins")
    expect(dock(ben)).to_contain_text("The host has paused the game")
    expect(ben.locator(".board .playing-card")).to_have_count(0)

    button(ann, "Menu").click()
    in_dialog(ann, "Add chips").click()
    ann.get_by_role("dialog").get_by_label("Amount").first.fill("25")
    in_dialog(ann, "Add chips").click()
    expect(dock(host)).to_contain_text("Ann asks to add €25")
    button(host, "Approve").click()

    as_host(host, "Stakes and settings")
    host.get_by_label("Small blind").fill("1")
    host.get_by_label("Big blind", exact=True).fill("2")
    in_dialog(host, "Save").click()
    button(host, "Resume").click()
    expect(log(ben)).to_contain_text(re.compile(r"posts the big blind\D*€2"))

    as_host(host, "End the game", "End the game")
    playing = [page for page in (host, ann, ben) if page.locator(".mine .playing-card").count()]
    while len(playing) > 1:
        folder = whose_turn(playing)
        choice(folder, "Fold").click()
        playing.remove(folder)

    for page in (host, ann, ben):
        expect(page.get_by_role("heading", name="Who pays whom")).to_be_visible()
    assert fits_the_screen(ann)
    button(ann, "Copy as text").click()
    ann.evaluate("document.body.append(document.createElement('textarea'))")
    ann.locator("body > textarea").press("Control+V")
    pasted = ann.locator("body > textarea").input_value()

    rows = re.findall(r"(\w+): \S+ \(in €([\d.]+), out €([\d.]+)\)", pasted)
    assert {name: bought for name, bought, _ in rows} == {"Hana": "100", "Ann": "65", "Ben": "60"}
    owed = Counter({name: Decimal(out) - Decimal(bought) for name, bought, out in rows})
    payments = re.findall(r"(\w+) pays (\w+) €([\d.]+)", pasted)
    assert len(payments) in (1, 2)
    for payer, payee, amount in payments:
        expect(ben.locator(".debts")).to_contain_text(f"{payer} pays {payee} €{amount}")
        owed[payer] += Decimal(amount)
        owed[payee] -= Decimal(amount)
    assert not any(owed.values())

    ben.get_by_role("link", name="The season's totals").click()
    expect(ben.get_by_role("img", name="Each player's total")).to_be_visible()
    assert fits_the_screen(ben)


def test_a_guest_s_picture_and_seat_follow_them_to_another_phone(
    server: Server, phone: Callable[[str], Page], tmp_path: Path
) -> None:
    old = phone(f"{server.url}/host")
    old.get_by_label("Your name").fill("Hana")
    button(old, "Open the table").click()
    ask_for_a_seat(old, "20")
    expect(old.locator(".seat.mine")).to_contain_text("Hana")
    link, table = old.get_by_label("Invite link").input_value(), old.url.rpartition("/")[2]
    for name in "Ann", "Ben":
        friend = server.client()
        friend.post(link.removeprefix(server.url), player=name)
        socket = friend.socket()
        socket.watch(table)
        socket.do(table, "sit", amount=1000)
    as_host(old, "Approve all")
    expect(in_dialog(old, "(Ann|Ben)$")).to_have_count(2)

    old.goto(f"{server.url}/account")
    Image.radial_gradient("L").save(tmp_path / "me.jpg")
    old.get_by_label("Choose a picture").set_input_files(tmp_path / "me.jpg")
    expect(button(old, "Remove")).to_be_visible()
    button(old, "Move to another device").click()

    new = phone(old.get_by_label("Your link", exact=True).input_value())
    button(new, "Play on this device").click()
    expect(new.locator(".seat.mine img")).to_have_js_property("naturalWidth", 192)
    expect(button(new, "Start the game")).to_be_visible()


def test_a_phone_that_slept_through_the_end_wakes_to_the_results(
    server: Server, phone: Callable[[str], Page]
) -> None:
    home = Home(server)
    page = phone(server.url + home.link)
    lines: list[WebSocketRoute] = []
    lost: list[WebSocketRoute] = []

    def carry(line: WebSocketRoute) -> None:
        lines.append(line)
        line.connect_to_server().on_message(lambda text: None if line in lost else line.send(text))

    page.route_web_socket("**/ws?*", carry)
    page.get_by_label("Your name").fill("Ann")
    button(page, "Join the game").click()
    ask_for_a_seat(page, "50")
    expect(page.locator(".seat.mine")).to_contain_text("Ann")

    lost.extend(lines)
    home.end()
    lines[-1].close(code=4000)
    expect(page.get_by_text("Final results")).to_be_visible()
