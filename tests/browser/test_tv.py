"""The clock on TVs whose own clocks are wrong, and whose room goes away."""

from playwright.sync_api import expect

from floorman.venue.programme import Break, Chip
from tests.serving import Server
from tests.venue.running import programme
from tests.web.hall import Hall

# The page's own clock is set wrong. It notes the true time of each reading, and counts its notes.
WATCHED = """
const trueNow = Date.now;
Date.now = () => trueNow() + %d;
window.readings = {};
new MutationObserver(() => {
  const time = document.querySelector(".time")?.textContent;
  if (time) readings[time] ??= trueNow();
}).observe(document, {childList: true, subtree: true});
window.notes = 0;
OscillatorNode.prototype.start = () => notes++;
OscillatorNode.prototype.stop = () => {};
"""


def test_screens_agree_count_on_alone_and_come_back(tmp_path, new_page):
    chips = (Chip(25, "#2e8b57"), Chip(100, "#1b1b1f"))
    planned = programme(breaks=(Break(1, 10, colour_up=(25,)),), chips=chips)
    with Hall(tmp_path / "room", ["Ann Archer", "Bob Brewer", "Cy Cooper"], [(planned, 3)]) as hall:
        [event], tv, phone = hall.events, new_page(), new_page(phone=True)
        tv.add_init_script(WATCHED % 7_200_400)
        phone.add_init_script(WATCHED % -86_400_700)
        tv.goto(f"{hall.server.url}/tv")
        tv.click("#sound")
        expect(tv.locator("#code")).not_to_be_empty()
        event.pair(tv.inner_text("#code"))
        phone.goto(hall.server.url + event.public)
        expect(tv.locator(".state")).to_have_text("Starting soon")
        expect(tv.locator(".colour-up")).to_contain_text("Colour up 25")

        event.step("start")
        for page in tv, phone:
            expect(page.locator(".time")).to_have_text("19:55", timeout=15_000)
        ours, theirs = (page.evaluate("readings") for page in (tv, phone))
        # The middle of three, since a busy test machine may hold up either page once.
        gaps = sorted(abs(ours[time] - theirs[time]) for time in ("19:58", "19:57", "19:56"))
        assert gaps[1] < 250

        event.step("clock", action="pause")
        event.step("clock", action="level", value=1)
        event.step("clock", action="add", value=-1197)
        expect(tv.locator(".time")).to_have_text("0:03")
        heard = tv.evaluate("notes")
        event.step("clock", action="resume")
        expect(tv.locator(".state")).to_be_empty()
        hall.server.kill()
        expect(tv.locator("#offline")).to_be_visible()
        expect(tv.locator(".level")).to_have_text("Break", timeout=15_000)
        expect(tv.locator(".chief")).to_have_text("50 / 100")
        assert tv.evaluate("notes") > heard

        hall.server.start()
        expect(tv.locator("#offline")).to_be_hidden(timeout=15_000)
        tv.reload()
        event.step("clock", action="break", value=0)
        event.step("redraw", draws=0)
        expect(tv.locator(".chips li")).to_have_text(["100"])
        expect(tv.locator(".calls")).to_contain_text("Bob B.")
        for member in hall.members[1:]:
            event.out(member)
        expect(tv.locator(".winner")).to_have_text("Ann Archer")

        hall.owner.post(hall.screen_path(event, "Screen 1"), do="remove")
        expect(tv.locator("#code")).to_be_visible()


def test_a_draw_of_two_thousand_comes_round_in_two_minutes(tmp_path, new_page):
    with Server(tmp_path / "room") as server:
        tv = new_page()
        tv.goto(f"{server.url}/tv")
        tv.add_style_tag(url="/static/tv/clock.css")
        names = tv.evaluate(
            """async () => {
              const { drawSeatDraw } = await import("/static/tv/calls.js");
              const board = document.body.appendChild(document.createElement("section"));
              board.className = "draw";
              const seat = (_, n) => [`Player ${n}`, null, [1, 0], true, null];
              const seats = Array.from({ length: 2000 }, seat);
              const seen = new Set();
              for (let now = 0; now < 120_000; now += 3000) {
                drawSeatDraw(board, seats, now);
                for (const name of board.querySelectorAll("bdi")) seen.add(name.textContent);
              }
              return seen.size;
            }"""
        )
        assert names == 2000
