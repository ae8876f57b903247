"""Levels with the breaks between them, as a director types them."""

import re

from floorman.money.amounts import parse_amount
from floorman.refusal import Refusal
from floorman.tournament.level_text import level_lines, levels_text, parse_levels
from floorman.tournament.plan import Level
from floorman.venue.programme import MAX_BREAK_MINUTES, Break, Programme

_BREAK = re.compile(r"\b(break|dinner|pause)\b")
_COLOUR_UP = re.compile(r"(?:colou?r|chip)[ -]?up|race(?: off)?")
_BLINDS = re.compile(r"\dk? ?/ ?\d")
_MINUTES = re.compile(r"(\d+)[ -]?min|(?:break|dinner|pause)\W*(\d+)\W*$")
_VALUE = re.compile(r"\d+(?:,\d{3}(?!\d))*k?")
_HOW = "Write a break as in: Break 10 min, colour up 25."


def schedule_text(programme: Programme) -> str:
    header, *rows = levels_text(programme.plan.levels).splitlines()
    lines = [header]
    for number, row in enumerate(rows, 1):
        lines.append(row)
        if rest := programme.break_after(number):
            values = " and ".join(map(str, rest.colour_up))
            lines.append(f"Break {rest.minutes} min" + (f", colour up {values}" if values else ""))
    return "\n".join(lines)


def parse_schedule(text: str) -> tuple[tuple[Level, ...], tuple[Break, ...]]:
    lines = text.lower().splitlines()
    rests = {
        number: line
        for number, line in enumerate(lines, 1)
        if (_BREAK.search(line) or _COLOUR_UP.search(line)) and not _BLINDS.search(line)
    }
    only_levels = "\n".join("" if n in rests else line for n, line in enumerate(lines, 1))
    levels, places = parse_levels(only_levels), level_lines(only_levels)
    breaks: list[Break] = []
    for number, line in rests.items():
        # Above the first level it is a title, such as "Spring Break Open".
        if after_level := sum(place < number for place in places):
            same = breaks.pop() if breaks and breaks[-1].after_level == after_level else None
            try:
                breaks.append(_break(line, same or Break(after_level, 0)))
            except Refusal as refusal:
                raise Refusal("malformed", f"Line {number}: {refusal.reason}") from None
    return levels, tuple(breaks)


def _break(line: str, so_far: Break) -> Break:
    """Lines that follow each other make one break."""
    before, *after = _COLOUR_UP.split(line, 1)
    length = _MINUTES.search(before) or _MINUTES.search(line)
    minutes = so_far.minutes + (parse_amount(length[1] or length[2], 0) if length else 0)
    if not 1 <= minutes <= MAX_BREAK_MINUTES:
        raise Refusal("malformed", f"a break lasts 1 to {MAX_BREAK_MINUTES} minutes. {_HOW}")
    typed = _VALUE.findall(_MINUTES.sub("", "".join(after)))
    values = {parse_amount(value.replace(",", ""), 0) for value in typed}
    return Break(so_far.after_level, minutes, tuple(sorted({*so_far.colour_up, *values})))
