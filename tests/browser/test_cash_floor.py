from playwright.sync_api import expect

from tests.browser.at_table import sign_in
from tests.serving import Server
from tests.web.cash_floor import add_stake, open_session, step, walk_in
from tests.web.staff import hire


def tap(within, name):
    within.get_by_role("button", name=name).first.click()


def confirm(page, verb):
    page.get_by_role("dialog").get_by_role("button", name=verb, exact=True).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_csh_15_csh_19_csh_25_from_the_list_to_a_pick_up(tmp_path, new_page):
    with Server(tmp_path / "room") as server:
        owner = server.owner()
        session = open_session(owner)
        add_stake(owner, session)
        ada, ben = (walk_in(owner, name) for name in ("Ada North", "Ben East"))
        floor = sign_in(new_page(phone=True), hire(server, owner, "Fay", "floor"))
        window, tv = sign_in(new_page(), hire(server, owner, "Cass", "cashier")), new_page()
        for page in floor, window:
            page.goto(f"{server.url}/cash-floor")
        tv.goto(f"{server.url}/tv")
        expect(tv.locator("#code")).not_to_be_empty()
        owner.post(f"/live/{session.rpartition('/')[2]}/screens", code=tv.inner_text("#code"))

        tap(floor, "Add a name")
        floor.keyboard.type("ada\n")
        expect(tv.locator(".games")).to_contain_text("Ada North")
        tap(floor, "Open a table")
        confirm(floor, "Open")
        expect(tv.locator(".called")).to_contain_text("Ada North")
        expect(tv.locator(".called .timer")).to_contain_text("4:")
        tap(floor.locator(".task"), "Seat")
        floor.get_by_label("Buy-in").fill("20")
        floor.get_by_label("on their way").check()
        floor.keyboard.press("Enter")
        expect(floor.get_by_role("dialog")).to_contain_text("The least they can bring is €80")
        floor.get_by_label("Buy-in").fill("200")
        confirm(floor, "Seat")

        tap(window.locator(".task"), "Sell")
        confirm(window, "Sell")
        expect(window.locator(".totals")).to_contain_text("Chips out€200")

        step(owner, session, "seat", member=ben, table=1, seat=1)
        tap(floor, "Draw the button")
        tap(floor.get_by_role("article", name="Table 1"), "Ada North")
        tap(floor, "Asks for another seat")
        confirm(floor, "Note it")
        tap(floor.locator(".task"), "Move")
        floor.get_by_label("big blind last").select_option("1")
        confirm(floor, "Move")
        expect(floor.locator(".toast")).to_contain_text("Ada North moves to table 1, seat 3")

        step(owner, session, "away", member=ada)
        step(owner, session, "break_table", table=1)
        tap(floor.locator(".task"), "Count")
        floor.get_by_label("Their chips").fill("180")
        confirm(floor, "Sign the count")
        tap(window.locator(".task"), "Sign")
        window.get_by_label("Their chips").fill("180")
        confirm(window, "Sign the count")
        tap(window, "Close the session")
        confirm(window, "Close it")
        expect(window.locator(".totals")).to_contain_text("Not returned, and owed€20")
        expect(tv.locator(".games")).to_contain_text("The cash games are over")
