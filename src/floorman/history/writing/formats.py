"""The formats that a hand can be written in."""

from collections.abc import Callable

from msgspec import Struct

from floorman.history.writing.heading import Heading
from floorman.history.writing.ohh import ohh_text
from floorman.history.writing.phh import phh_text
from floorman.history.writing.pokerstars import pokerstars_text
from floorman.history.writing.transcript import Transcript
from floorman.refusal import Refusal


class Format(Struct, frozen=True):
    suffix: str
    write: Callable[[Heading, Transcript], str]
    """A file is any number of these, one after another."""


FORMATS = {
    "phh": Format(".phhs", phh_text),
    "ohh": Format(".ohh", ohh_text),
    "pokerstars": Format(".txt", pokerstars_text),
}


def format_named(name: str) -> Format:
    if name.lower() not in FORMATS:
        raise Refusal("malformed", f"The format must be one of: {', '.join(FORMATS)}.")
    return FORMATS[name.lower()]
