"""The questions from which a live event is proposed, and the rows in which chips are listed."""

import re
from collections.abc import Sequence

from floorman.refusal import Refusal
from floorman.tournament.checks import MAX_LEVEL_MINUTES
from floorman.venue import planner
from floorman.venue.chip_sets import CHIP_SETS
from floorman.venue.planner import Wishes
from floorman.venue.programme import MAX_CHIP_VALUES, Chip
from floorman.web.forms import Form

OWN_CHIPS = "own"
_USUAL_SET = "marked_500"
_MOST_CHIPS = 10**7
_MOST_VALUE = 10**9
_SPARE_ROWS = 2
_HOURS = re.compile(r"([0-9]{1,3})(?:[.,]([0-9]{1,2})|[:h] ?([0-5][0-9]))? ?(?:h|hours?)?")


def blank_form() -> Form:
    return Form({"set": _USUAL_SET} | chip_fields(CHIP_SETS[_USUAL_SET].chips))


def read_wishes(form: Form) -> Wishes:
    players = form.whole("players", 2, planner.MAX_FIELD)
    minutes = form.read("hours", _minutes)
    chosen = form.choice("set", [*CHIP_SETS, OWN_CHIPS])
    stack = form.amount("stack", 0, if_empty=0)
    form.require("stack", stack <= 100 * _MOST_VALUE, "That stack is too large.")
    return Wishes(
        players=players,
        minutes=minutes,
        chips=read_chips(form) if chosen == OWN_CHIPS else CHIP_SETS[chosen].chips,
        more_stacks=form.whole("more_stacks", 0, 10 * players, 0),
        antes=bool(form["antes"]),
        starting_stack=stack,
        level_minutes=form.whole("level_minutes", 1, MAX_LEVEL_MINUTES, 0),
    )


def chip_fields(chips: Sequence[Chip]) -> dict[str, object]:
    return {
        f"chip_{name}_{row}": getattr(chip, name)
        for row, chip in enumerate(chips)
        for name in ("value", "colour", "owned", "in_stack")
    }


def chip_rows(form: Form) -> range:
    """Those that are filled in, and some for more."""
    used = max((row + 1 for row in range(MAX_CHIP_VALUES) if form[f"chip_value_{row}"]), default=0)
    return range(min(MAX_CHIP_VALUES, max(used + _SPARE_ROWS, 6)))


def read_chips(form: Form) -> tuple[Chip, ...]:
    chips: dict[int, Chip] = {}
    for row in range(MAX_CHIP_VALUES):
        field = f"chip_value_{row}"
        if form[field].strip():
            value = form.amount(field, 0)
            form.require(field, 0 < value <= _MOST_VALUE, f"A chip is worth 1 to {_MOST_VALUE:,}.")
            form.require(field, value not in chips, f"The {value:,} chip is listed twice.")
            owned, in_stack = (_count(form, f"chip_{name}_{row}") for name in ("owned", "in_stack"))
            chips[value] = Chip(value, form[f"chip_colour_{row}"].lower(), owned, in_stack)
    return tuple(chips[value] for value in sorted(chips))


def _count(form: Form, field: str) -> int:
    count = form.amount(field, 0, if_empty=0)
    form.require(field, count <= _MOST_CHIPS, f"A count of chips is at most {_MOST_CHIPS:,}.")
    return count


def _minutes(typed: str) -> int:
    if found := _HOURS.fullmatch(typed.strip().lower()):
        minutes = round(60 * float(f"{found[1]}.{found[2] or 0}")) + int(found[3] or 0)
        if planner.LEAST_MINUTES <= minutes <= planner.MOST_MINUTES:
            return minutes
    most = planner.MOST_MINUTES // 60
    raise Refusal("malformed", f"Give from half an hour to {most} hours, as in 3, 3.5 or 3:30.")
