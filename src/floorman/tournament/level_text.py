"""A blind structure as people type it, or paste it from a spreadsheet."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from floorman.money.amounts import parse_amount
from floorman.refusal import Refusal
from floorman.tournament.checks import MAX_LEVELS, level_fault
from floorman.tournament.plan import Level

MAX_TEXT_LENGTH = 40_000
MAX_LINE_LENGTH = 500

_HOW = "Write the small blind, big blind, ante and minutes, as in 25/50 0 10."
_NOTHING = ("", "-", "–", "—", "none", "no")
_BREAK = re.compile(r"\b(break|dinner|pause|colou?r[ -]?up|chip[ -]?up|end of)\b")
_LABEL = re.compile(r"(?:level|lvl|round|l|#) ?\d+[.:)]?(?![\d/])|\d+[.:)](?=\s)")
_GROUPED = re.compile(r"(?<![\d,])\d{1,3}(?:,\d{3})+(?![\d,])")
_MINUTES = re.compile(r"(?<![\d.,])(\d+) ?(?:minutes?|mins?)\b\.?")
_ANTE = re.compile(r"\(?\b(?:bb ?)?ante:? ?([\d.,]+[km]?)\)?|\(([\d.,]+[km]?)(?: ante)?\)")
_STARTS_WITH_BLINDS = re.compile(r"\W*(?!\d+/\d+/\d{4})\d[\d.,]*k? ?(?:/|[\t;, ] ?\d)")
_CLOCK = re.compile(r"(\d{1,2}):(\d\d)(:00)?")
_HEADINGS = {
    "ante": r"ante|\bbba\b",
    "small": r"small|\bsb\b",
    "big": r"\bbig|\bbb\b",
    "blinds": r"blind",
    "minutes": r"\bmin|duration|length",
    "time": r"^(level )?time$",
}


class _Row(NamedTuple):
    line: int
    text: str
    columns: list[str]
    """What the header above it calls each cell; empty if there is none."""


def levels_text(levels: Sequence[Level]) -> str:
    rows = (f"{lv.small_blind}/{lv.big_blind} {lv.ante} {lv.minutes}" for lv in levels)
    return "\n".join(["Blinds Ante Minutes", *rows])


def parse_levels(text: str, minutes: int = 10) -> tuple[Level, ...]:
    """A level with no length lasts as long as the one before, and the first for `minutes`."""
    rows = _rows(text)
    numbered = _are_numbered(rows)
    levels: list[Level] = []
    for row in rows:
        before = levels[-1] if levels else None
        try:
            cells = _by_header(row) or _by_position(row.text, numbered)
            level = _level(cells, before.minutes if before else minutes)
        except Refusal as refusal:
            raise Refusal("malformed", f"Line {row.line}: {refusal.reason}") from None
        if fault := level_fault(level, before):
            raise Refusal("malformed", f"Line {row.line}: {fault}")
        levels.append(level)
    return tuple(levels)


def level_lines(text: str) -> list[int]:
    """The number of the line on which each level stands."""
    return [row.line for row in _rows(text)]


def _rows(text: str) -> list[_Row]:
    """The lines that should be levels: not the title, the header, empty rows or breaks."""
    if len(text) > MAX_TEXT_LENGTH:
        raise Refusal("too_large", f"A structure has at most {MAX_TEXT_LENGTH:,} characters.")
    rows: list[_Row] = []
    columns: list[str] = []
    for number, typed in enumerate(text.replace("\ufeff", "").lower().splitlines(), 1):
        if len(typed) > MAX_LINE_LENGTH:
            raise Refusal("too_large", f"Line {number} has over {MAX_LINE_LENGTH} characters.")
        line = re.sub(r"[^\S\t]", " ", typed)
        if not re.search(r"\w", line):
            continue
        if header := _header(line):
            columns = header
        elif _has_blinds(line, bool(columns)) or (rows and not _BREAK.search(line)):
            rows.append(_Row(number, line, columns))
    if not rows:
        raise Refusal("malformed", f"There are no levels here. {_HOW}")
    if len(rows) > MAX_LEVELS:
        raise Refusal(
            "too_large", f"Line {rows[MAX_LEVELS].line}: there are at most {MAX_LEVELS} levels."
        )
    return rows


def _has_blinds(line: str, under_header: bool) -> bool:
    """Whether it is meant as a level, even if mistyped. A title or a break may hold a number."""
    words = re.findall(r"[^\W\d]{3,}", _ANTE.sub("", _MINUTES.sub("", _unlabelled(line))))
    if _BREAK.search(line):
        return bool(re.search(r"(?<![\d:])\d+k? ?[/\t;, ] ?\d+(?![\d:]| ?min)", _unlabelled(line)))
    if not words or under_header:
        return bool(re.search(r"\d", line))
    return bool(_STARTS_WITH_BLINDS.match(_unlabelled(line)))


def _unlabelled(line: str) -> str:
    label = _LABEL.match(line.lstrip())
    return line.lstrip()[label.end() :].lstrip(" \t;,") if label else line


def _cells(line: str) -> list[str] | None:
    """None if only spaces and slashes divide the line."""
    delimiter = next((mark for mark in "\t;|" if mark in line), None)
    if delimiter is None and "," in line:
        in_thousands = "," not in _GROUPED.sub("", line) and re.search(r"[ /-]", line.strip())
        delimiter = None if in_thousands else ","
    if delimiter is None:
        return None
    return [
        cell.strip()
        for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    ]


def _header(line: str) -> list[str]:
    if re.search(r"\d", line):
        return []
    titles = _cells(line) or re.findall(r"(?:big blind |bb )ante|(?:small|big) blind|[^\s/]+", line)
    columns = [
        next((name for name, words in _HEADINGS.items() if re.search(words, title)), "")
        for title in titles
    ]
    if "big" not in columns:
        columns = ["blinds" if column == "small" else column for column in columns]
    if "minutes" not in columns:
        columns = ["minutes" if column == "time" else column for column in columns]
    known = set(columns) - {""}
    names_level = bool(re.match(r"\W*(level|lvl|round)\b", line))
    if _cells(line) is None and "" in columns[names_level:]:
        return []  # A title such as "Blinds and antes".
    return columns if known & {"blinds", "big"} and len(known) + names_level > 1 else []


def _by_header(row: _Row) -> dict[str, str]:
    """Empty if the row does not follow the header's columns."""
    if not row.columns:
        return {}
    cells = _cells(row.text)
    if cells is None:
        spaced = _MINUTES.sub(r"\1", re.sub(r" ?/ ?", "/", row.text))
        cells = (spaced if "blinds" in row.columns else spaced.replace("/", " ")).split()
        if len(cells) != len(row.columns):
            return {}
    named = {name: cell for name, cell in zip(row.columns, cells, strict=False) if name}
    if "big" not in named:
        blinds = re.split(r"[/–-]", named.get("blinds", ""))
        if len(blinds) not in (2, 3):
            return {}
        named |= zip(("small", "big", "ante"), blinds, strict=False)
    return named


def _numbers(line: str) -> list[str]:
    cells = _cells(line) or line.split()
    parts = [
        part.strip() for cell in cells for part in re.split(r"/|(?<=[\dk]) ?[–-] ?(?=\d)", cell)
    ]
    if _cells(line) is None:
        parts = [part for part in parts if part]
        return parts[:1] + parts[2:] if parts[1:2] in (["-"], ["–"]) else parts
    filled = [index for index, part in enumerate(parts) if part]
    return parts[filled[0] : filled[-1] + 1] if filled else []


def _are_numbered(rows: Sequence[_Row]) -> bool:
    """Whether the first column counts the levels. Blinds of 1/2, 2/4, 3/6 count up too."""
    table = [_numbers(row.text) for row in rows]
    return all(
        len(cells) >= 3
        and cells[0] == str(number)
        and cells[2] not in ("0", *_NOTHING)
        and not re.match(r"\s*\d+ ?/", row.text)
        for number, (row, cells) in enumerate(zip(rows, table, strict=True), 1)
    ) and any(
        len(cells) == 5 or cells[1] != str(2 * number) for number, cells in enumerate(table, 1)
    )


def _by_position(line: str, numbered: bool) -> dict[str, str]:
    named = {}
    line = _unlabelled(line)
    for name, pattern in (("minutes", _MINUTES), ("ante", _ANTE)):
        if found := pattern.search(line):
            named[name] = found[found.lastindex or 0]
            line = line.replace(found[0], "", 1)
    cells = _numbers(line)[numbered:]
    names = [name for name in ("small", "big", "ante", "minutes") if name not in named]
    if not 2 <= len(cells) <= len(names):
        raise Refusal("malformed", f"this is not a level. {_HOW}")
    return named | dict(zip(names, cells, strict=False))


def _level(cells: dict[str, str], usual_minutes: int) -> Level:
    ante, minutes = cells.get("ante", "").strip(), cells.get("minutes", "")
    return Level(
        parse_amount(cells.get("small", ""), 0),
        parse_amount(cells["big"], 0),
        0 if ante in _NOTHING else parse_amount(ante, 0),
        _minutes(minutes) if minutes else usual_minutes,
    )


def _minutes(cell: str) -> int:
    if clock := _CLOCK.fullmatch(cell):
        first, second = int(clock[1]), int(clock[2])
        # 20:00 is minutes and seconds; 0:20, 1:00 and 0:20:00 start with hours.
        if clock[3] or first <= 1:
            return 60 * first + second
        if not second:
            return first
    if plain := re.fullmatch(r"([0-9]{1,6})(?:[.,]0+)? ?(?:m|mins?\.?|minutes?|')?", cell):
        return int(plain[1])
    raise Refusal("malformed", f"“{cell[:20]}” is not a whole number of minutes.")
