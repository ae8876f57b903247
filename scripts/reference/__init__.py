"""The reference pages and the list of promises, both read from the code."""

from pathlib import Path

from scripts.reference import api, commands, library, settings, socket, web

ROOT = Path(__file__).parents[2]
PROMISED = ROOT / "tests" / "docs" / "promised.txt"
MARK = "<!-- `python -m scripts.reference` writes all that follows. -->"
PAGES = {
    "api": [api.reference],
    "commands": [commands.reference],
    "public-surface": [library.reference, web.reference],
    "settings": [settings.reference],
    "socket": [socket.reference],
}


def path_of(page: str) -> Path:
    return ROOT / "docs" / "reference" / f"{page}.md"


def current_text(page: str) -> str:
    """The page's own opening, and then what the code says today."""
    opening = path_of(page).read_text("utf-8").partition(MARK)[0]
    blocks = [block for part in PAGES[page] for block in part() if block]
    return opening + "\n\n".join([MARK, *blocks]) + "\n"


def surface() -> set[str]:
    parts = (api, commands, library, settings, socket, web)
    return {promise for part in parts for promise in part.promises()}


def promised() -> set[str]:
    return set(PROMISED.read_text("utf-8").splitlines())
