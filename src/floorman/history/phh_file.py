"""Cutting a PHH file into hands before any is parsed, so that a broken one spoils no other."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from floorman.rules.toml_text import decoded

MAX_HAND_CHARACTERS = 256 * 1024

# The closing bracket is optional: a hand whose header is mistyped is still a hand of its own.
_HEADER = re.compile(r"""[ \t]*+\[[ \t]*+("[^"]*+"|'[^']*+'|[\w -]++)[ \t]*+\]?+[ \t]*+(#.*)?""")
_OPENS_LONG_STRING = re.compile(r"""[^#'"=]*+=[ \t]*+('{3}|"{3})""")
_VARIANT = re.compile(r"[ \t]*variant[ \t]*=")


@dataclass(slots=True)
class WrittenHand:
    label: str | None
    """The name in its header, such as "12"; None for a hand that has no header."""
    first_line: int
    lines: list[str] = field(default_factory=list)
    size: int = 0
    """In characters. Lines beyond MAX_HAND_CHARACTERS are counted and dropped."""
    blank: bool = True

    def add(self, line: str) -> None:
        self.size += len(line) + 1
        if self.size <= MAX_HAND_CHARACTERS:
            self.lines.append(line)
        if self.blank and line.lstrip()[:1] not in ("", "#"):
            self.blank = False


def written_hands(chunks: Iterable[bytes], *, single: bool = False) -> Iterator[WrittenHand]:
    """One hand at a time, however long the file. Even an empty file gives one.

    In a `single` file (.phh), headers that follow the hand's fields are the hand's own tables.
    """
    hand = WrittenHand(None, 1)
    open_quotes = ""
    before = ""
    for number, line in enumerate(_lines(chunks), 1):
        if open_quotes and _VARIANT.match(line) and (header := _HEADER.fullmatch(before)):
            # The string was never closed, and the next hand began a line ago.
            yield hand
            hand, open_quotes = WrittenHand(_label(header), number - 1), ""
            hand.add(before)
        elif open_quotes:
            open_quotes = "" if open_quotes in line else open_quotes
        elif not line[:1].isalpha() and (header := _HEADER.fullmatch(line)):
            if not (single and hand.label is None and not hand.blank):
                if not hand.blank:
                    yield hand
                hand = WrittenHand(_label(header), number)
        elif "'''" in line or '"""' in line:
            opening = _OPENS_LONG_STRING.match(line)
            open_quotes = opening[1] if opening and line.count(opening[1]) == 1 else ""
        hand.add(line)
        before = line
    yield hand


def _label(header: re.Match[str]) -> str:
    return header[1].strip("\"' ")[:60]


def _lines(chunks: Iterable[bytes]) -> Iterator[str]:
    unfinished = ""
    for text in decoded(chunks):
        *lines, unfinished = (unfinished + text).split("\n")
        yield from lines
        unfinished = unfinished[:MAX_HAND_CHARACTERS]
    yield unfinished
