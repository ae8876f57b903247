"""Thirty players, two staff phones and a TV, from the plan to closed books, over plain HTTP."""

import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.conftest import on_the_lan
from tests.serving import Server
from tests.web.live_floor import Floor, walk_ins
from tests.web.staff import hire

FIRST_NAMES = ("Ada", "Ben", "Cleo", "Dov", "Eva", "Finn")
NAMES = [
    f"{first} {last}" for first in FIRST_NAMES for last in ("Hill", "Moor", "Park", "Reed", "Vale")
]


def press(page, name):
    """The button in the open dialog, or else on the page."""
    dialog = page.get_by_role("dialog")
    (dialog if dialog.count() else page).get_by_role("button", name=name, exact=True).click()


def confirm(page, name):
    page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def begin_knock_out(phone, name, by=None):
    phone.get_by_role("searchbox").fill(name)
    phone.keyboard.press("Enter")
    press(phone, "Knock out…")
    if by:
        phone.get_by_role("dialog").get_by_role("checkbox", name=by).check()


class Event:
    def __init__(self, server, new_page):
        self.server, self.new_page, self.owner = server, new_page, server.owner()
        self.url = on_the_lan(server.url)
        self.laptop = self.device(self.owner)

    def device(self, client, *, phone=False):
        page = self.new_page(phone=phone)
        cookies = client.http.cookies.items()
        page.context.add_cookies([{"name": k, "value": v, "url": self.url} for k, v in cookies])
        page.add_init_script("window.print = () => {}")
        return page

    def plan(self):
        page = self.laptop
        page.goto(f"{self.url}/live/new")
        assert page.evaluate("isSecureContext") is False
        page.get_by_label("Players").fill("30")
        page.get_by_label("Hours").fill("4")
        page.get_by_label("Your chips").select_option("club")
        press(page, "Propose a plan")
        page.get_by_label("Event's name").fill("Saturday")
        page.get_by_label("Buy-in").fill("100")
        page.get_by_label("Fee", exact=True).fill("10")
        page.get_by_text("Tables and entries").click()
        page.get_by_label("Seats at a table").fill("10")
        page.get_by_label("Open at the start").fill("3")
        page.locator("summary", has_text="Prizes").click()
        page.get_by_label("Shares, in percent").fill("50 30 20")
        page.get_by_label("Banknotes in the till").fill("10 20 50 100 200")
        press(page, "Open for entries")
        page.wait_for_url(re.compile(r"/live/\d+$"))
        self.floor = Floor.at(self.owner, page.url.removeprefix(self.url))
        self.pages = page.url

    def open_till(self):
        self.laptop.goto(f"{self.url}/office")
        office = self.laptop.get_by_role("navigation", name="Office")
        assert office.bounding_box()["height"] < 50
        office.get_by_text("Money").click()
        office.get_by_role("link", name="Tills").click()
        self.laptop.get_by_label("Float").fill("200")
        self.laptop.keyboard.press("Enter")
        self.laptop.wait_for_url(re.compile(r"/tills/\d+$"))
        self.till = self.laptop.url

    def pair_tv(self):
        self.tv = self.new_page()
        self.tv.goto(f"{self.url}/tv")
        expect(self.tv.locator("#code")).not_to_be_empty()
        self.laptop.goto(f"{self.pages}/screens")
        self.laptop.get_by_label("Code", exact=True).fill(self.tv.inner_text("#code"))
        press(self.laptop, "Pair")
        self.public = self.laptop.get_by_label("The link", exact=True).input_value()
        expect(self.tv.locator(".state")).to_have_text("Starting soon")

    def register(self):
        self.members, page = walk_ins(self.owner, *NAMES), self.laptop
        self.names = {member: name for name, member in self.members.items()}
        page.goto(f"{self.pages}/desk")
        expect(page.locator("#latest")).to_contain_text("Nobody has entered yet")
        page.keyboard.type(f"{NAMES[0]}\n")
        expect(page.get_by_label("Cash given")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator(".paper")).to_contain_text(re.compile(rf"{NAMES[0]}.*Table", re.DOTALL))
        self.floor.enter(*list(self.names)[1:], amount=11_000)
        expect(page.locator("#counts")).to_contain_text("Entries30")

    def staff_phone(self, name):
        phone = self.device(hire(self.server, self.owner, name, "floor"), phone=True)
        phone.goto(self.pages)
        return phone

    def seated(self):
        """The members at each table, the fullest first."""
        tables = [[*filter(None, seats)] for seats in self.floor.view()["tables"].values()]
        return sorted(tables, key=len, reverse=True)

    def shows_left(self, left, *phones):
        expect(self.tv.locator(".figures")).to_contain_text(f"Players{left}of 30")
        for phone in phones:
            expect(phone.locator(".clock-figures")).to_contain_text(f"Left{left} of 30")

    def results(self):
        sheet = self.owner.get(f"{self.public.removeprefix(self.url)}/results.csv")
        rows = (line.split(",") for line in sheet.text.splitlines()[1:])
        return [(int(place), int(name.split()[1]), prize) for place, name, _, prize, *_ in rows]


def test_a_thirty_player_event_from_plan_to_closed_books(tmp_path, new_page):
    with Server(tmp_path / "room") as server:
        event = Event(server, new_page)
        event.plan()
        event.open_till()
        event.pair_tv()
        event.register()
        fay, gus = event.staff_phone("Fay"), event.staff_phone("Gus")
        start(event, fay, gus)
        out = undo_a_wrong_knock_out(event, fay, gus)
        out += balance_and_break(event, fay, gus)
        out += play_the_final_table(event, fay, gus)

        prizes = ["1500.00", "900.00", "600.00", *["0.00"] * 27]
        assert event.results() == list(zip(range(1, 31), reversed(out), prizes, strict=True))
        pay_and_close(event, *out[:-4:-1])
        expect(gus.locator("#to-do")).to_have_text("The books are closed")
    command = [sys.executable, "-m", "floorman", "audit", "--data", str(server.data)]
    audit = subprocess.run(command, capture_output=True, text=True, check=False)
    assert audit.returncode == 0, audit.stdout + audit.stderr


def start(event, fay, gus):
    press(fay, "Start")
    expect(event.tv.locator(".level")).to_have_text("Level 1")
    expect(event.tv.locator(".prizes")).to_contain_text("€3,000")
    press(gus, "Pause")
    expect(event.tv.locator(".state")).to_have_text("Paused")
    expect(fay.get_by_role("timer")).to_have_text(event.tv.inner_text(".time"))
    press(fay, "Resume")
    press(fay, "More…")
    press(fay, "Close registration")
    confirm(fay, "Close registration")


def undo_a_wrong_knock_out(event, fay, gus):
    """Gives those who are out, the first first, as do the steps that follow."""
    one, two, three = event.seated()
    wrong, later = one[0], [two[0], three[0]]
    name = event.names[wrong]
    for phone in fay, gus:
        begin_knock_out(phone, name, by=event.names[one[1]])
    confirm(fay, "Knock out")
    press(gus, "Knock out")
    expect(gus.get_by_role("dialog")).to_contain_text("out already")
    gus.keyboard.press("Escape")
    begin_knock_out(gus, event.names[later[0]])
    confirm(gus, "Knock out")
    event.floor.out(later[1])
    event.shows_left(27, fay, gus)
    assert [row[:2] for row in event.results()] == [(28, later[1]), (29, later[0]), (30, wrong)]

    gus.get_by_role("link", name="Log", exact=True).click()
    gus.get_by_role("listitem").filter(has_text=name, has_not_text="seat").first.get_by_role(
        "link"
    ).click()
    expect(gus.get_by_role("row", name=event.names[later[0]])).to_contain_text(
        re.compile("29th.*30th")
    )
    gus.get_by_label("Reason").fill("Wrong player")
    press(gus, "Undo this step")
    expect(gus.locator("li.void")).to_contain_text(name)
    gus.goto(event.pages)
    event.shows_left(28, fay, gus)
    expect(
        fay.locator("#hall").get_by_role("button", name=re.compile(rf"^\d+ {name}"))
    ).to_be_visible()
    return later


def balance_and_break(event, fay, gus):
    floor, (full, _, short) = event.floor, event.seated()
    out, mover = [short[0]], event.names[full[0]]
    own = event.new_page(phone=True)
    own.goto(f"{event.public}?player={full[0]}")
    floor.out(out[0])
    press(fay, "Choose who…")
    fay.get_by_role("radio", name=mover).check()
    fay.locator(".seat-numbers").get_by_role("radio").first.check()
    confirm(fay, "Move")
    table, seat = next(
        (table, seats.index(full[0]) + 1)
        for table, seats in floor.view()["tables"].items()
        if full[0] in seats
    )
    expect(event.tv.locator(".calls")).to_contain_text(f"{mover[:-3]}.{table}–{seat}")
    expect(gus.locator("#to-do")).to_be_empty()
    expect(own.locator("#own")).to_contain_text(f"Table {table}, seat {seat}", timeout=15_000)

    out += knock_out_to(event, 20)
    expect(fay.locator("#to-do")).to_contain_text("Break table 3")
    press(gus, "Accept")
    expect(fay.locator("#hall h2").filter(has_text="Table")).to_have_text(["Table 1", "Table 2"])
    return out + knock_out_to(event, 10)


def knock_out_to(event, left):
    """Always from the fullest table, so that none needs balancing."""
    tables, out = event.seated(), []
    while sum(map(len, tables)) > left:
        out.append(max(tables, key=len).pop())
        event.floor.out(out[-1])
    return out


def play_the_final_table(event, fay, gus):
    press(fay, "Draw seats")
    expect(gus.locator("#hall h2").filter(has_text="Table")).to_have_count(1)
    out = knock_out_to(event, 2)
    [[winner, second]] = event.seated()
    event.shows_left(2, fay, gus)
    begin_knock_out(fay, event.names[second], by=event.names[winner])
    confirm(fay, "Knock out")
    expect(event.tv.locator(".winner")).to_have_text(f"Player {winner}")
    expect(gus.locator("#clock")).to_contain_text("Over")
    return [*out, second, winner]


def pay_and_close(event, first, second, third):
    page = event.laptop
    page.goto(f"{event.pages}/payouts")
    page.get_by_role("link", name=event.names[first]).click()
    expect(page.locator(".sale")).to_contain_text(
        re.compile("€1,500.*7 × €200.*1 × €100", re.DOTALL)
    )
    press(page, "Pay in cash")
    expect(page.locator("main")).to_contain_text("Received by the player")
    event.floor.do("pay", member=second, amount=90_000)
    event.floor.do("pay", member=third, amount=60_000)
    page.goto(f"{event.pages}/payouts")
    expect(page.get_by_text("Settled")).to_have_count(3)
    page.on("dialog", lambda question: question.accept())
    press(page, "Close the books")
    expect(page.get_by_text("Closed", exact=True)).to_be_visible()

    # The float, and thirty fees.
    page.goto(event.till)
    expect(page.locator(".totals")).to_contain_text(re.compile(r"Should hold\s*€500(?![.,\d])"))
    page.get_by_label("€100 notes").fill("5")
    press(page, "Close the shift")
    expect(page.get_by_text("The drawer was right")).to_be_visible()


COUNT_NOTES = """
window.notes = 0;
OscillatorNode.prototype.start = () => notes++;
OscillatorNode.prototype.stop = () => {};
"""


def test_trn_4_a_host_runs_a_kitchen_table_from_one_phone_without_a_no_show(tmp_path, new_page):
    with Server(tmp_path / "room") as server:
        server.owner()
        phone = new_page(phone=True)
        phone.add_init_script(COUNT_NOTES)
        phone.goto(f"{on_the_lan(server.url)}/live/new?players=6&hours=3&set=plain_300")
        phone.get_by_label("Your name").fill("Kit")
        phone.get_by_label("Buy-in").fill("20")
        press(phone, "Open for entries")
        press(phone, "Kit")
        expect(phone.locator("#counts")).to_contain_text("Entries1")
        assert len({tab.bounding_box()["y"] for tab in phone.locator(".lined a").all()}) == 1
        phone.get_by_label("Who is playing?").press_sequentially("Ann\n")
        expect(phone.locator("#counts")).to_contain_text("Entries2")
        phone.get_by_label("Who is playing?").press_sequentially("Max\n")
        expect(phone.locator("#counts")).to_contain_text("Entries3")
        press(phone, "Start the clock")
        phone.get_by_role("dialog").get_by_role("checkbox", name="Max").check()
        confirm(phone, "Start")

        expect(phone.locator(".seat-line")).to_have_count(2)
        press(phone, "Clock…")
        press(phone, "On to level 2")
        phone.wait_for_function("() => notes > 0")
        begin_knock_out(phone, "Kit")
        confirm(phone, "Knock out")
        press(phone, "Close registration…")
        confirm(phone, "Close registration")
        phone.get_by_role("link", name="Who pays whom").click()
        expect(phone.get_by_role("row", name="Kit pays Ann")).to_contain_text("€40")
        expect(phone.get_by_role("row", name="Kit pays Max")).to_contain_text("€20")
