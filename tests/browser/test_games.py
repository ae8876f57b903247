"""A hand of stud and a hand of draw, on a phone."""

from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, expect

from tests.browser.at_table import Club, Room, act, button, choice, log
from tests.serving import Server


def test_the_floor_changes_the_game_from_stud_to_draw(
    tmp_path: Path, new_page: Callable[..., Page]
) -> None:
    with Server(tmp_path / "room") as server:
        room = Room(Club(server), new_page)
        room.floor.do(room.table, "change", changes={"variant": "stud"})
        other, phone = room.sit("Ben"), room.visit(room.owner, phone=True)
        button(phone, "Take a seat").click()
        button(phone, "Sit down").click()
        expect(phone.locator(".seat.mine")).to_be_visible()
        own = phone.locator(".seat.mine .playing-card")
        ben_starts = room.start()[0] == other.watch(room.table)["you"]["seat"]
        expect(own).to_have_count(3)
        expect(phone.locator(".seat.mine .unseen")).to_have_count(2)
        expect(phone.locator(".seat:not(.mine) .playing-card:not(.back)")).to_have_count(1)

        button(phone, "Floor").click()
        button(phone, "Stakes and settings").click()
        phone.get_by_role("combobox", name="Game").first.select_option("single_draw")
        button(phone, "Save").click()
        if ben_starts:
            act(other, room.table, "call")
        choice(phone, "Complete 10").click()
        act(other, room.table, "fold")
        expect(log(phone)).to_contain_text("Olive completes to 10")

        expect(phone.locator(".pane-title")).to_contain_text("No-limit 2-7 single draw")
        ben_starts = "options" in other.update(room.table, is_draw_game)["you"]
        if ben_starts:
            act(other, room.table, "call")
            choice(phone, "Check").click()
        else:
            choice(phone, "Call").click()
            act(other, room.table, "check")
            hand = other.update(room.table, lambda m: m["you"].get("may_draw"))["table"]["hand"]
            other.do(room.table, "draw", hand=hand["number"], turn=hand["turn"])
        before = [card.get_attribute("data-card") for card in own.all()]
        phone.locator(".discard").nth(0).tap()
        phone.keyboard.press("3")
        expect(choice(phone, "Stand pat")).to_be_disabled()
        choice(phone, "Draw 2").click()
        expect(log(phone)).to_contain_text("Olive draws 2")
        after = [card.get_attribute("data-card") for card in own.all()]
        assert [place for place in range(5) if after[place] != before[place]] == [0, 2]


def is_draw_game(update: dict) -> bool:
    return update["table"].get("hand", {}).get("layout") == "draw"
