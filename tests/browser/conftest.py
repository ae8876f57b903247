"""A real Chromium, and pages in it that fail their test on any script error."""

import os
import shutil
from collections.abc import Callable, Iterator

import pytest
from playwright.sync_api import Browser, BrowserContext, ConsoleMessage, Page, sync_playwright

# Chromium would start further processes for each window's own toolbar, which nobody sees here.
NO_WINDOW_FURNITURE = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,"
    "SpareRendererForSitePerProcess"
)
LAN_NAME = "room.test"


def on_the_lan(url: str) -> str:
    """The same server by a name that, unlike localhost, gives a page no secure context."""
    return url.replace("127.0.0.1", LAN_NAME)


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    """One for each module, because Playwright keeps an event loop running while it is open."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("Install chromium, or set CHROMIUM to its path.")
    flags = [
        NO_WINDOW_FURNITURE,
        f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
        "--no-proxy-server",
    ]
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=flags)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser: Browser) -> Iterator[Callable[..., Page]]:
    """Each call is another person's device: `new_page()` or `new_page(phone=True)`.

    Only `worker=True` gives it the service worker, which costs a thread to start.
    """
    contexts: list[BrowserContext] = []
    errors: list[str] = []

    def note_blocked_content(message: ConsoleMessage) -> None:
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(*, phone: bool = False, worker: bool = False) -> Page:
        context = browser.new_context(
            viewport={"width": 360, "height": 640} if phone else {"width": 1280, "height": 800},
            is_mobile=phone,
            has_touch=phone,
            reduced_motion="reduce",
            service_workers="allow" if worker else "block",
        )
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", note_blocked_content)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
