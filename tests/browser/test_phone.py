"""The room as a phone holds it, and as someone uses it without a mouse or with weak sight."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.at_table import Club, Room, act, button, choice, log, sign_in
from tests.browser.axe import faults
from tests.browser.pocket import new_phone, notifications, put_away
from tests.serving import Server
from tests.web.desk import Desk, walk_in
from tests.web.entrants import attend, register

NOTE_ANIMATED = """
window.animated = new Set();
window.animations = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
  const animation = animate.apply(this, given);
  for (const frame of animation.effect.getKeyframes()) for (const key in frame) animated.add(key);
  animations.push(animation);
  return animation;
};
addEventListener("transitionrun", ({ propertyName }) => animated.add(propertyName));
"""
RUNNING_OFF_THE_PAGE = """animations.filter(({ playState, effect }) =>
  playState === "running" && !effect.target.isConnected && effect.getTiming().duration > 2000
).length"""
NOT_PROPERTIES = {"offset", "computedOffset", "easing", "composite"}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("phone") / "room") as server:
        yield Club(server)


def tab_to(page, target):
    expect(target).to_be_enabled()
    for _ in range(40):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def test_a_hand_by_keyboard_alone_with_cheap_motion_and_no_serious_fault(club, new_page):
    room = Room(club, new_page)
    ben = room.sit("Ben")
    page = sign_in(new_page(), club.member("Ann"))
    page.add_init_script(NOTE_ANIMATED)
    page.goto(f"{club.server.url}/table/{room.table}")
    for name in "Take a seat", "Sit down":
        tab_to(page, button(page, name))
        page.keyboard.press("Enter")
    expect(page.locator(".seat.mine")).to_contain_text("Ann")
    ben_is_first = room.start()[0] == ben.latest[room.table]["you"]["seat"]
    if ben_is_first:
        act(ben, room.table, "call")
    expect(choice(page, "Raise")).to_be_enabled()
    assert faults(page) == []
    assert page.evaluate("[...animated]").count("translate") == 0, "Reduced motion moves no card."

    page.emulate_media(reduced_motion="no-preference")
    page.keyboard.type("a40\n")
    expect(page.locator(".choices")).to_be_focused()
    act(ben, room.table, "call")
    if not ben_is_first:
        act(ben, room.table, "check")
    for control in button(page, "Show if I win"), choice(page, "Bet"):
        tab_to(page, control)
        page.keyboard.press("Space")
    expect(page.locator(".choices")).to_be_focused()
    expect(log(page)).not_to_contain_text("Ann shows")
    act(ben, room.table, "fold")
    story = "Ann raises to 40.*Ann bets.*Ann wins 80.*Ann shows"
    expect(log(page)).to_contain_text(re.compile(story))
    animated = set(page.evaluate("[...animated]")) - NOT_PROPERTIES
    assert animated == {"opacity", "transform", "translate", "scale"}
    assert page.evaluate(RUNNING_OFF_THE_PAGE) == 0

    tab_to(page, page.get_by_label("Message"))
    page.keyboard.type("gg\n")
    expect(page.locator(".chat-lines")).to_contain_text("gg")
    page.keyboard.press("Escape")
    expect(page.locator(".choices")).to_be_focused()
    for name in "Menu", "Leave the table", "Leave$":
        tab_to(page, button(page, name))
        page.keyboard.press("Enter")
    expect(button(page, "Menu")).to_be_focused()


def test_pages_follow_the_system_and_have_no_serious_fault(club, new_page):
    desk = Desk(club.owner, "Friday")
    member = walk_in(club.owner, "Jan Novak")
    tournament = club.owner.open_tournament(book="play")
    page = sign_in(new_page(phone=True), club.owner)
    for path in "/lobby", f"/tournament/{tournament}", "/office/today":
        page.goto(club.server.url + path)
        assert faults(page) == [], path
    menu = page.locator(".office summary", has_text="Money")
    menu.press("Enter")
    page.get_by_role("link", name="Tills").press("Escape")
    expect(menu).to_be_focused()
    page.goto(f"{club.server.url}{desk.path}/desk?player={member}")
    expect(page.get_by_label("Cash given")).to_be_visible()
    assert faults(page) == []
    for scheme, colour in ("light", "rgb(243, 245, 241)"), ("dark", "rgb(14, 21, 19)"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_css("background-color", colour)


def test_a_phone_that_is_put_away_is_notified_and_offline_is_told_so(club, new_page):
    room, cat = Room(club, new_page), club.member("Cat")
    page = sign_in(new_phone(new_page), cat)
    room.sit("Cat")
    ben = room.sit("Ben")

    tournament = club.owner.open_tournament(
        book="play", name="Duel", max_players=2, prize_shares="100"
    )
    register(cat, tournament)
    page.goto(f"{club.server.url}/tournament/{tournament}")
    page.get_by_label("Notify me").check()
    assert notifications(page, 0) == []
    put_away(page)
    attend(club.member("Ben"), tournament)
    register(club.member("Ben"), tournament)
    page.wait_for_url(f"**/table/{tournament}-1")
    starting = ["Your tournament is starting", f"/table/{tournament}-1"]
    assert notifications(page, 1) == [starting]

    page.goto(f"{club.server.url}/table/{room.table}")
    expect(page.locator(".seat.mine")).to_be_visible()
    put_away(page)
    if room.start()[0] == ben.latest[room.table]["you"]["seat"]:
        act(ben, room.table, "call")
    turn = [f"Your turn at {room.name}, table 1", f"/table/{room.table}"]
    assert notifications(page, 2) == [starting, turn]
    put_away(page, False)
    assert notifications(page, 1) == [starting]
    assert page.evaluate("locks") == [{"released": True}, {"released": False}]

    club.server.kill()
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("The room cannot be reached")
    assert page.evaluate("caches.keys()") == []
    club.server.start()
    page.get_by_role("link", name="Try again").click()
    expect(page.locator(".seat.mine")).to_contain_text("Cat")
