"""Make the README's pictures by playing at a demo table: `python -m scripts.screenshots`."""

import os
import re
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.serving import Server

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SCREENS = {"desktop": (1280, 800), "phone": (390, 780)}
PATIENCE_MS = 180_000
SETTLE_MS = 1500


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


def main() -> None:
    IMAGES.mkdir(parents=True, exist_ok=True)
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "room", "--demo") as server,
        sync_playwright() as playwright,
    ):
        visitor = server.member("Maya")
        page = playwright.chromium.launch(executable_path=chromium).new_page(device_scale_factor=2)
        page.set_default_timeout(PATIENCE_MS)
        cookies = visitor.http.cookies.items()
        page.context.add_cookies([{"name": k, "value": v, "url": server.url} for k, v in cookies])
        page.goto(server.url + visitor.post("/play").headers["location"])
        play_to_a_good_moment(page)
        page.mouse.move(0, 0)
        for name, (width, height) in SCREENS.items():
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_timeout(SETTLE_MS)
            scale = "device" if name == "phone" else "css"
            page.screenshot(path=IMAGES / f"table-{name}.png", scale=scale)


if __name__ == "__main__":
    main()
