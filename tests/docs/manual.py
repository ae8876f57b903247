"""The manual's pages, and the code in them."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text("utf-8")
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))
}
_FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
_PROGRAMS = ("floorman ", "python -m ", "make ")


def blocks(page, *languages):
    return [code for language, code in _FENCED.findall(PAGES[page]) if language in languages]


def prose(page):
    return _FENCED.sub("", PAGES[page])


def quoted(page):
    return [" ".join(code.split()) for code in re.findall(r"`([^`]+)`", prose(page))]


def _commands(script):
    lines = script.replace("\\\n", " ").splitlines()
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def sessions(page):
    """Each block's commands as lists of words, with the output if the block shows it."""
    found = [(_commands(code), "") for code in blocks(page, "sh")]
    for code in blocks(page, "text", ""):
        found += [(_commands(code), "")] if code.startswith(_PROGRAMS) else []
    for code in blocks(page, "console"):
        typed, _, printed = code.removeprefix("$ ").partition("\n")
        found.append((_commands(typed), printed))
    return found


def mentions(page):
    """Commands inside a sentence, which may leave out what they need."""
    return [shlex.split(code) for code in quoted(page) if code.startswith(_PROGRAMS)]
