from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, expect

from tests.browser.pocket import new_phone, notifications, put_away
from tests.serving import PASSWORD, Server
from tests.web.club import open_stake


def test_csh_15_the_lobby_filters_and_shows_a_call_without_a_reload(
    tmp_path: Path, new_page: Callable[..., Page]
) -> None:
    with Server(tmp_path / "room") as server:
        owner = server.owner()
        table = open_stake(owner, "Duel", book="play", seats=2, limit="pot_limit")
        seated = [owner.socket(), server.member("Bob").socket()]
        for socket in seated:
            socket.do(table, "sit", amount=100)
            socket.do(table, "sit_out")

        page = new_phone(new_page)
        page.goto(f"{server.url}/sign-up")
        page.get_by_label("Name").fill("Ann")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign up").click()
        expect(page.locator(".stake h2")).to_have_text(["Duel", "Practice"])
        page.get_by_label("Limit").select_option("pot_limit")
        expect(page.locator(".stake h2")).to_have_text(["Duel"])

        page.get_by_role("button", name="Join the waiting list").click()
        expect(page.get_by_text("You are number 1 of 1")).to_be_visible()
        page.get_by_label("Notify me").check()
        put_away(page)
        seated[0].do(table, "leave")
        expect(page.locator(".call")).to_contain_text("kept for 4:", timeout=15_000)
        assert notifications(page, 1) == [["Your seat is ready at Duel", f"/table/{table}"]]
        page.get_by_role("link", name="Take the seat").click()
        expect(page).to_have_url(f"{server.url}/table/{table}")
        page.close()
