from playwright.sync_api import expect

from tests.serving import Server


def test_the_floor_taps_in_a_bet_a_showdown_a_race_and_a_clock(new_page, tmp_path):
    with Server(tmp_path / "room") as server:
        cookies = server.owner().http.cookies
        page = new_page(phone=True)
        page.context.add_cookies(
            [{"name": name, "value": value, "url": server.url} for name, value in cookies.items()]
        )
        verdict = page.locator("#answer h2")

        def tap(group, *labels):
            for label in labels:
                row = page.get_by_role("group", name=f"Tap in: {group}")
                row.get_by_role("button", name=label, exact=True).click()

        def press(name):
            page.get_by_role("button", name=name, exact=True).click()

        def open_deck(seat):
            page.get_by_role("button", name=f"Cards of seat {seat} Tap in").click()

        page.goto(f"{server.url}/rulings?table=7&blinds=200/400&level_minutes=20")
        page.get_by_role("link", name="Call or raise?").click()
        page.get_by_label("Before the flop").check()
        tap("Bet faced", "1k", "100", "100")
        tap("Chips put in", "1k", "1k")
        expect(verdict).to_have_text("Call 1,200")
        page.get_by_role("link", name="Facing a re-raise?").click()
        expect(page.get_by_role("textbox", name="The last raise added")).to_be_focused()
        tap("Said first", "Raise")
        expect(verdict).to_have_text("Raise to 2,000")
        press("Record")
        expect(page.locator("article")).to_contain_text("Table 7")
        expect(page.locator("article h2")).to_have_text("Raise to 2,000")

        page.get_by_role("link", name="New ruling").click()
        page.get_by_role("link", name="Clock called").click()
        page.clock.install()
        expect(page.get_by_role("timer")).to_have_text("25")
        press("Start the clock")
        page.clock.fast_forward(25_000)
        expect(page.locator("#time-note")).to_have_text("Count aloud")
        page.clock.fast_forward(5_000)
        expect(verdict).to_have_text("The hand is dead")
        press("Start again")
        press("The player acted")
        expect(verdict).to_have_text("The action stands")

        page.goto(f"{server.url}/rulings/showdown?board=2c+7d+9h+Js+3c")
        for seat, chip, keys in ((2, "100", "asah"), (5, "500", "kskh")):
            press(f"Seat {seat}")
            tap(f"Seat {seat} put in", chip)
            open_deck(seat)
            page.keyboard.type(keys)
        expect(verdict).to_have_text("Seat 5 takes 400, seat 2 takes 200")

        page.goto(f"{server.url}/rulings/chip-race?old=25&new=100&chips1=3&chips2=2")
        open_deck(1)
        press("K♠\ufe0e")
        open_deck(2)
        press("A♣\ufe0e")
        expect(verdict).to_have_text("Seat 2 gets 1")
