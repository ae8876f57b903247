"""The languages of the players' pages: choosing one, and saying a message in it."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from babel import Locale, localedata
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from markupsafe import Markup, escape
from starlette.requests import HTTPConnection

from floorman.rules.wording import ENGLISH, Translator, ordinal
from floorman.web.common_words import QUOTING

CATALOGUES = Path(__file__).parent.parent / "locales"
LANGUAGES = ["en", *sorted(file.stem for file in CATALOGUES.glob("*.po"))]
COOKIE = "language"

_STAFF_PAGES = ("/office/", "/live/", "/cash-floor/", "/rulings/", "/tv/", "/setup/")
_WANTED = re.compile(r"\s*([a-z]{2,3})(?:-[\w-]*)?\s*(?:;\s*q=([01](?:\.\d{0,3})?))?\s*")
_QUOTING = {
    message: re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.{1,60}?)", re.escape(message)))
    for message in QUOTING
}
_spoken = ContextVar("language", default="en")


def is_staff_page(request: HTTPConnection) -> bool:
    return f"{request.scope['path']}/".startswith(_STAFF_PAGES)


def language_of(request: HTTPConnection) -> str:
    """The one that they chose, else the best that their browser asks for."""
    if is_staff_page(request):
        return "en"
    if (chosen := request.cookies.get(COOKIE, "")) in LANGUAGES:
        return chosen
    asked = request.headers.get("accept-language", "")[:200].lower().split(",")
    wanted = [(each[1], float(each[2] or 1)) for each in map(_WANTED.fullmatch, asked) if each]
    offered = [(code, weight) for code, weight in wanted if code in LANGUAGES and weight]
    return max(offered, key=lambda each: each[1], default=("en", 0))[0]


def known_language(code: str) -> bool:
    return re.fullmatch("[a-z]{2,3}", code) is not None and localedata.exists(code)


def language_name(code: str, named_in: str = "") -> str:
    """In the language itself, unless another is given."""
    name = Locale(code).get_display_name(named_in or code) or code
    return name if named_in else name[0].upper() + name[1:]


@cache
def catalogue(language: str) -> Catalog:
    if language == "en":
        return Catalog("en")
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        return read_po(file, language)


def is_model_translated(language: str) -> bool:
    return "model-translated" in catalogue(language).last_translator


@cache
def translator(language: str) -> Translator:
    """Compiled here, so that neither a wheel nor a clone needs a step to build it."""
    if language == "en":
        return ENGLISH
    compiled = io.BytesIO()
    write_mo(compiled, catalogue(language))
    compiled.seek(0)
    return Translator(GNUTranslations(compiled))


@cache
def script_words(language: str) -> dict[str, str]:
    """The part of the catalogue that the table's scripts look up."""
    return {
        message.id: message.string
        for message in catalogue(language)
        if isinstance(message.id, str) and isinstance(message.string, str)
        if message.string and not message.fuzzy
        if any(file.endswith((".js", "common_words.py")) for file, _ in message.locations)
    }


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For templates rendered in this block, with their macros, which have no context."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def spoken() -> Translator:
    return translator(_spoken.get())


def say(message: str, /, **values: object) -> Markup:
    """A template's `_`. A translation is text, like any value that is not markup already."""
    return escape(spoken().catalogue.gettext(message)).format(**values)


def say_plural(one: str, many: str, number: int, /, **values: object) -> Markup:
    message = spoken().catalogue.ngettext(one, many, number)
    return escape(message).format(n=f"{number:,}", **values)


def say_ordinal(place: int) -> str:
    _ = spoken()
    return ordinal(place) if _ is ENGLISH else _("{place}th", place=f"{place:,}")


def translated(text: str) -> str:
    """For words that reach a template as data, such as a refusal. Unknown ones stay English."""
    for message, pattern in _QUOTING.items():
        if quoted := pattern.fullmatch(text or ""):
            return spoken()(message, **quoted.groupdict())
    return spoken().catalogue.gettext(text) if text else text
