"""A shared hand, watched by someone who is not signed in."""

import re

from playwright.sync_api import expect

from floorman.office.review.search import Search, find_hands
from floorman.office.review.shares import share_hand, shares_of
from tests.cardroom import CardRoom
from tests.serving import Server


def test_a_shared_hand_is_stepped_scrubbed_and_played(tmp_path, new_page) -> None:
    club = CardRoom(tmp_path / "room")
    club.open()
    club.start(1, 2, 3)
    club.act(30, "fold", "call", "check", 970, "call")
    club.finish()
    with club.folder.database.write() as connection:
        [(_, *hand)] = find_hands(connection, 1, Search())
        share_hand(connection, 1, hand, club.now, hide_names=True, hide_cards=False)
        [share] = shares_of(connection, 1)
    club.close()

    with Server(tmp_path / "room") as server:
        page = new_page(phone=True)
        page.goto(f"{server.url}/h/{share.token}")
        said, board = page.locator("#said"), page.locator(".board .playing-card")
        chances = page.locator('.seat-tag[data-tone="chance"]')
        face_up = page.locator(".hole-cards .playing-card:not(.back)")
        expect(chances).to_have_text([re.compile(r"≈\d+%")])
        expect(face_up).to_have_count(2)

        page.keyboard.press("ArrowRight")
        expect(said).to_have_text("Hero raises to 30")
        page.get_by_role("button", name="Turn", exact=True).click()
        expect(board).to_have_count(4)
        expect(face_up).to_have_count(4)
        expect(chances).to_have_text([re.compile(r"^\d+%")] * 2)
        rival = page.locator(".seat.face-up:not(.mine)")
        badge, name = (rival.locator(part).bounding_box() for part in (".seat-tag", ".seat-name"))
        assert badge["y"] + badge["height"] <= name["y"]
        page.keyboard.press("PageUp")
        expect(board).to_have_count(3)
        expect(face_up).to_have_count(2)

        scrub = page.get_by_role("slider")
        scrub.fill(str(int(scrub.get_attribute("max")) - 2))
        page.get_by_role("button", name="Play").click()
        expect(said).to_contain_text("wins")
        expect(page.get_by_role("button", name="Play")).to_be_visible()
        won = rival.locator('.seat-tag[data-tone="won"]').bounding_box()
        cards = rival.locator(".hole-cards").bounding_box()
        assert won["y"] >= cards["y"] + cards["height"]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
