"""Make the manual's pictures in real rooms: `python -m scripts.screenshots [SCENE...]`."""

import io
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tests.api.programs import Program
from tests.browser.conftest import NO_WINDOW_FURNITURE
from tests.serving import PASSWORD, Client, ColdServer
from tests.web.club import open_stake, play_to_a_fold_on_the_flop
from tests.web.home import Home
from tests.web.live_floor import Floor, walk_ins

IMAGES = Path(__file__).parent.parent / "docs" / "images"
DESKTOP, PHONE, TV = (1280, 800), (390, 780), (1280, 720)
PATIENCE_MS = 180_000
SETTLE_MS = 1500
NICKNAMES = ("Big Slick", "Cowboys", "Snowmen", "Ducks", "Fishhooks", "Sailboats")


def window(browser: Browser, client: Client, path: str, size: tuple[int, int]) -> Page:
    page = browser.new_page(
        viewport={"width": size[0], "height": size[1]},
        device_scale_factor=1.5,
        color_scheme="dark",
        service_workers="block",
    )
    page.set_default_timeout(PATIENCE_MS)
    cookies = client.http.cookies.items()
    page.context.add_cookies([{"name": k, "value": v, "url": client.url} for k, v in cookies])
    page.goto(client.url + path)
    return page


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(SETTLE_MS)
    picture = page.screenshot(scale="device" if page.evaluate("innerWidth") == PHONE[0] else "css")
    Image.open(io.BytesIO(picture)).save(IMAGES / f"{name}.webp", quality=85, method=6)


def play_to_a_good_moment(page: Page) -> None:
    """Check and call until there is a bet to face, with a board and three players in."""
    page.get_by_role("button", name="Take a seat").click()
    page.get_by_role("button", name="Sit down").click()
    while True:
        move = page.get_by_role("button", name=re.compile("^(Post now|Buy more chips|Add chips)"))
        call = page.locator(".to-act .choice.call")
        call.or_(move).last.wait_for()
        if not call.count():
            move.last.click()
            page.wait_for_timeout(SETTLE_MS)
            continue
        if (
            page.locator(".board .playing-card").count()
            and page.locator(".seat.playing").count() >= 3
            and page.locator(".sizing .call", has_text="Call").count()
        ):
            return
        call.click()


def table(browser: Browser, folder: Path) -> None:
    with ColdServer(folder, "--demo") as server:
        visitor = server.member("Big Slick")
        page = window(browser, visitor, visitor.post("/play").headers["location"], DESKTOP)
        play_to_a_good_moment(page)
        save(page, "table-desktop")
        page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
        save(page, "table-phone")


def home(browser: Browser, folder: Path) -> None:
    with ColdServer(folder, "--public-url", "https://poker.example.org") as server:
        server.owner("The House", room_name="The Card Room")
        save(window(browser, server.client(), "/host", PHONE), "home-host")
        game = Home(server, NICKNAMES[0], name="Friday game")
        host, friends = game.sit(game.host), [game.join(name) for name in NICKNAMES[1:5]]
        for friend in friends:
            game.sit(friend)
        page = window(browser, game.host, f"/table/{game.table}", PHONE)
        save(page, "home-table")
        # Fines move chips with no hand to wait for.
        for loser in (0, 0, 0, 0, 0, 1, 1, 1, 2):
            game.fine(host, friends[loser])
        game.end()
        page.close()
        save(window(browser, game.host, game.results_link(), PHONE), "home-results")


def office(browser: Browser, folder: Path) -> None:
    with ColdServer(folder, "--public-url", "https://poker.example.org") as server:
        owner = server.owner("The House", room_name="The Card Room", preset="casino")
        raked = open_stake(owner, "High table", small_blind="10", big_blind="20", preset="casino")
        bank, sockets = Program(server, owner), []
        for name in NICKNAMES[:2]:
            player = server.client()
            player.post("/sign-up", name=name, password=PASSWORD, born="1980-01-01")
            sockets.append(socket := player.socket())
            member = socket.watch(raked)["you"]["member"]
            bank.post(f"/members/{member}/credits", amount="2500")
            socket.do(raked, "sit", amount=1000_00)
        play_to_a_fold_on_the_flop(raked, sockets)
        owner.post("/office/today/first-steps")
        save(window(browser, owner, "/office/today", DESKTOP), "office-today")
        save(window(browser, server.client(), "/api-reference", DESKTOP), "api-reference")


def live(browser: Browser, folder: Path) -> None:
    with ColdServer(folder, "--public-url", "https://poker.example.org") as server:
        owner = server.owner("The House", room_name="The Card Room")
        members = list(walk_ins(owner, *(f"Player {n}" for n in range(1, 27))).values())
        floor = Floor(owner, "Sunday Deepstack", players=30)
        floor.enter(*members)
        floor.do("start")
        floor.do("clock", action="level", value=3)
        floor.out(members[4], members[0])
        save(window(browser, owner, floor.path, PHONE), "live-floor")
        tv = window(browser, server.client(), "/tv", TV)
        tv.click("#sound")
        code = tv.locator("#code", has_text=re.compile(r"\w")).inner_text()
        owner.post(f"{floor.path}/screens", code=code, name="")
        tv.locator(".time").wait_for()
        save(tv, "live-tv")


SCENES = {scene.__name__: scene for scene in (home, office, live, table)}


def main() -> None:
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[NO_WINDOW_FURNITURE])
        for name in sys.argv[1:] or SCENES:
            SCENES[name](browser, Path(folder) / name)
            for context in browser.contexts:
                context.close()


if __name__ == "__main__":
    main()
