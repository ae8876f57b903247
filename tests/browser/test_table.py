"""People at a real table, in real browsers."""

import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import Locator, Page, expect

from tests.browser.at_table import Club, Room, act, button, choice, log, notices
from tests.serving import Server

MARKUP_NAME = "<b>Bo</b>"


def plan(page: Page, name: str) -> Locator:
    return page.locator(".choice.plan", has_text=name)


def own_cards(page: Page) -> list[str | None]:
    cards = page.locator(".seat.mine .playing-card:not(.back)")
    expect(cards).to_have_count(2)
    return [card.get_attribute("data-card") for card in cards.all()]


@pytest.fixture(scope="module")
def club(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Club]:
    with Server(tmp_path_factory.mktemp("table") / "room") as server:
        yield Club(server)


@pytest.fixture
def room(club: Club, new_page: Callable[..., Page]) -> Room:
    return Room(club, new_page)


def test_two_browsers_play_a_hand_to_the_showdown(room: Room) -> None:
    phone = room.visit(room.club.member("Ann"), phone=True)
    button(phone, "Take a seat").click()
    button(phone, "Sit down").click()
    expect(phone.locator(".seat.mine")).to_contain_text("Ann")
    room.pages.append(phone)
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


def test_a_phone_brings_forward_the_table_that_needs_an_action(room: Room) -> None:
    room.seat("Ann", phone=True)
    room.seat("Ben", phone=True)
    _, elsewhere = room.club.open_stake()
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
    expect(first.locator(".dock-status")).to_contain_text("Deciding whether to run it twice")
    button(second, "Twice").click()
    expect(floor.get_by_role("group", name="Second board").get_by_role("img")).to_have_count(5)
    expect(log(floor)).to_contain_text(re.compile(r"wins [\d,]+ on the second board"))


def test_csh_18_the_page_follows_a_table_change_that_the_floor_approves(room: Room) -> None:
    ann = room.seat("Ann", phone=True)
    for number in range(5):
        room.sit(f"Player {number}")
    floor = room.visit(room.owner)

    button(ann, "Menu").click()
    button(ann, "Change tables").click()
    button(ann, "Ask the floor").click()
    expect(ann.get_by_text("Waiting for the floor")).to_be_visible()
    button(floor, "Approve").click()

    expect(ann.get_by_role("heading", name=f"{room.name}, table 2")).to_be_visible()
    expect(ann.locator(".seat.mine")).to_contain_text("1,000")
    expect(ann).to_have_url(re.compile(r"/table/\d+-2$"))


def test_three_all_in_make_a_side_pot_and_each_pot_is_paid(room: Room) -> None:
    stacks = {0: 400, 1: 700, 2: 1000}
    sockets = [room.sit(name, stacks[n], n) for n, name in enumerate(("Ann", "Ben", "Cat"))]
    cat = room.look("Cat", phone=True)
    bet = 0
    for seat in room.start():
        act(
            sockets[seat],
            room.table,
            "raise" if min(stacks[seat], 700) > bet else "call",
            stacks[seat],
        )
        bet = max(bet, stacks[seat])

    expect(cat.locator(".side-pots span")).to_have_text(["Main 1,200", "Side 600"])
    expect(log(cat)).to_contain_text(re.compile(r"(Ben|Cat) wins (600|300) from side pot 1"))
    shown = cat.locator(".seat-stack").all_inner_texts()
    assert sum(int(stack.replace(",", "")) for stack in shown) == 2100

    button(cat, "Chat and log").click()
    expect(log(cat).locator("p").last).to_be_in_viewport(ratio=0.9)
    journal, dock = (cat.locator(part).bounding_box() for part in (".journal", ".dock"))
    assert journal
    assert dock
    assert journal["height"] == dock["y"], "It covers the felt, and no more."


def test_the_blinds_chop_when_both_have_chosen_to(room: Room) -> None:
    room.floor.do(room.table, "change", changes={"chop": True})
    sockets = [room.sit(name, seat=n) for n, name in enumerate(("Ann", "Ben", "Cat"))]
    for socket in sockets[1:]:
        socket.do(room.table, "prefer", chop=True)
    ann = room.look("Ann", phone=True)
    button(ann, "Menu").click()
    ann.get_by_label("Chop the blinds").check()
    button(ann, "Close").last.click()

    first = room.start()[0]
    room.floor.do(room.table, "pause", paused=True)
    act(sockets[first], room.table, "fold")
    expect(log(ann)).to_contain_text("The blinds are chopped")
    expect(ann.locator(".table-caption")).to_have_text("Blinds chopped")
    expect(ann.locator(".seat-stack")).to_have_text(["1,000"] * 3)


def test_csh_6_a_newcomer_buys_the_button(room: Room) -> None:
    room.floor.do(room.table, "change", changes={"buy_button": True})
    sockets = {2 * n: room.sit(name, seat=2 * n) for n, name in enumerate(("Ann", "Ben", "Cat"))}
    dealer, small, _ = room.start()
    room.sit("Dee", seat=small + 1)
    dee = room.look("Dee", phone=True)
    button(dee, "Buy the button").click()
    expect(notices(dee)).to_contain_text("You buy the button when you can")

    act(sockets[dealer], room.table, "fold")
    act(sockets[small], room.table, "fold")
    expect(log(dee)).to_contain_text("Dee posts the big blind of 10")
    expect(log(dee)).to_contain_text("Dee posts a dead blind of 5")
    expect(dee.locator(".seat.mine .seat-stack")).to_have_text("985")
    expect(notices(dee)).not_to_contain_text("buy the button")


def test_a_penalty_is_served_and_ends(room: Room) -> None:
    for name in "Ann", "Ben", "Cat":
        room.sit(name)
    cat, floor = room.look("Cat", phone=True), room.visit(room.owner)
    button(floor, "Cat").click()
    button(floor, "Give a penalty").click()
    floor.get_by_label("Hands").fill("1")
    floor.get_by_label("Reason").fill("Slow play")
    button(floor, "Give the penalty").click()
    expect(log(cat)).to_contain_text("Olive gives Cat a 1-hand penalty (Slow play)")
    expect(notices(cat)).to_contain_text("Hands still to sit out: 1")
    expect(cat.locator(".seat.mine")).to_contain_text("Penalty")

    room.start()
    expect(cat.locator(".seat:not(.mine) .playing-card")).to_have_count(4)
    expect(cat.locator(".seat.mine .playing-card")).to_have_count(0)
    expect(notices(cat)).not_to_contain_text("still to sit out")
    expect(cat.locator(".seat.mine")).to_have_class(re.compile("ready|waiting"))


def test_csh_13_the_players_of_a_broken_table_go_on_at_another(room: Room) -> None:
    sockets = [room.sit(f"Player {number}") for number in range(5)]
    ann, floor = room.seat("Ann", phone=True), room.visit(room.owner)
    for socket in sockets:
        socket.do(room.table, "leave")
    button(floor, "Floor").click()
    button(floor, "Break this table").click()
    button(floor, "Break the table").click()

    expect(ann.get_by_role("heading", name=f"{room.name}, table 2")).to_be_visible()
    expect(ann.locator(".seat.mine")).to_contain_text("1,000")
    expect(floor.get_by_text("This table is closed")).to_be_visible()


def test_csh_12_a_stake_closes_into_a_lower_one(room: Room) -> None:
    lower, its_table = room.club.open_stake(big_blind=4)
    ann, floor = room.seat("Ann", phone=True), room.visit(room.owner)
    button(floor, "Floor").click()
    button(floor, "Close this stake").click()
    floor.get_by_label("Its players").select_option(label=f"Move to {lower}")
    button(floor, "Close the stake").click()

    expect(ann).to_have_url(f"{room.server.url}/table/{its_table}")
    expect(ann.locator(".seat.mine")).to_contain_text("1,000")
    expect(ann.locator(".pane-title")).to_contain_text("2/4")
    expect(button(floor, "Back to the lobby")).to_be_visible()


def test_an_agreed_swap_stops_asking_and_is_made(room: Room) -> None:
    ben = room.sit("Ben", seat=0)
    room.sit("Ann", seat=3)
    ann = room.look("Ann", phone=True)
    ben.do(room.table, "ask_swap", seat=3)
    button(ann, "Swap").click()
    expect(notices(ann)).to_contain_text("The swap is agreed. Waiting for the floor.")
    expect(button(ann, "Swap")).to_have_count(0)

    [request] = room.floor.watch(room.table)["table"]["requests"]
    room.floor.do(room.table, "answer", request=request["id"], approve=True)
    expect(ann.locator(".seat.mine")).to_have_attribute("data-seat", "0")
    expect(notices(ann)).not_to_contain_text("swap")


def test_flt_11_maintenance_is_announced_and_then_explains_why_no_hand_starts(room: Room) -> None:
    def schedule(in_hours: int) -> None:
        start = datetime.now(UTC) + timedelta(hours=in_hours)
        times = {"starts_at": start, "ends_at": start + timedelta(hours=2)}
        typed = {name: f"{at:%Y-%m-%dT%H:%M}" for name, at in times.items()}
        assert room.owner.post("/office/settings/maintenance", **typed).status_code == 303

    ann = room.seat("Ann", phone=True)
    banner = ann.locator("#maintenance")
    try:
        schedule(in_hours=1)
        expect(banner).to_contain_text(re.compile(r"Maintenance in \d\d:\d\d"))
        schedule(in_hours=-1)
        room.sit("Ben")
        room.floor.do(room.table, "pause", paused=False)
        ann.reload()
        expect(banner).to_contain_text("Maintenance until")
        expect(ann.locator(".idle")).to_have_text("Stopped for maintenance")
    finally:
        room.owner.post("/office/settings/maintenance", call_off="yes")
    expect(banner).to_be_empty()
    own_cards(ann)
