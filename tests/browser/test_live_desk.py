from playwright.sync_api import expect

from tests.serving import Server
from tests.web.desk import Desk, walk_in

NOTE_PRINTS = """
window.printed = [];
window.print = () => printed.push(document.querySelector(".paper").textContent);
"""


def test_the_desk_works_by_keyboard_alone(tmp_path, new_page):
    with Server(tmp_path / "room") as server:
        owner = server.owner()
        desk = Desk(owner, "Friday")
        walk_in(owner, "Jan Novak")
        walk_in(owner, "Petra Novak")
        page = new_page()
        cookies = owner.http.cookies.items()
        page.context.add_cookies([{"name": k, "value": v, "url": server.url} for k, v in cookies])
        page.add_init_script(NOTE_PRINTS)
        page.goto(f"{server.url}{desk.path}/desk")
        keys, search = page.keyboard, page.get_by_role("combobox", name="Find or add")
        given, latest = page.get_by_label("Cash given"), page.locator("#latest")
        expect(latest).to_contain_text("Nobody has entered yet")

        # Six keys, with no wait for the list.
        for key in "n", "o", "v", "ArrowDown", "Enter":
            keys.press(key)
        expect(given).to_be_focused()
        keys.press("Enter")
        expect(latest).to_contain_text("Petra Novak")
        expect(search).to_be_focused()
        expect(page.locator(".paper")).to_contain_text("Petra Novak")

        keys.type("Walt Inn\n")
        expect(page.get_by_label("Full name")).to_be_focused()
        keys.press("Enter")
        expect(given).to_be_focused()
        keys.type("15\n")
        expect(page.locator("#card").get_by_role("alert")).to_have_text("€95 short")
        keys.type("0\n")
        expect(page.locator(".toast")).to_contain_text("Change: €40")
        expect(search).to_be_focused()
        expect(page.locator(".paper")).to_contain_text("Walt Inn")

        latest.get_by_role("button", name="Undo").first.press("Enter")
        page.get_by_role("dialog").get_by_role("button", name="Undo").press("Enter")
        expect(latest.locator("li").first).to_contain_text("Walt InnPayment · €110 · cash")
        expect(page.locator("#counts")).to_contain_text("Entries1")
        assert ["Table" in paper for paper in page.evaluate("printed")] == [True, True]

        # One Enter saves every panel that has been filled in.
        strict = Desk(owner, "Main", needs_identity="on")
        member = walk_in(owner, "Ida Dent")
        page.goto(f"{server.url}{strict.path}/desk?player={member}")
        page.get_by_label("Number", exact=True).fill("X123")
        page.get_by_role("radio", name="Agrees").first.check()
        page.get_by_label("Date of birth").fill("1980-02-03")
        page.get_by_label("City", exact=True).press("Enter")
        expect(given).to_be_focused()
        expect(page.get_by_role("radio", name="Agrees").first).to_be_checked()
