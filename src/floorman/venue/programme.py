"""What is published about a live event, beyond the plan that it shares with online play."""

import re
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from floorman.refusal import Refusal
from floorman.tournament.checks import check_plan
from floorman.tournament.plan import Plan

MAX_TABLES = 2000
MAX_CHIP_VALUES = 16
MAX_BREAK_MINUTES = 240

_COLOUR = re.compile(r"#[0-9a-f]{6}")


class Chip(Struct, frozen=True):
    value: int
    colour: str
    """As "#rrggbb"."""
    owned: int = 0
    in_stack: int = 0
    """How many of them a starting stack has."""


class Break(Struct, frozen=True):
    after_level: int
    minutes: int
    colour_up: tuple[int, ...] = ()
    """The values of the chips that leave play in it (TRN-26)."""


class Programme(Struct, frozen=True, kw_only=True):
    plan: Plan
    """Its `starts_at` is only announced: a live clock starts when the director starts it."""
    breaks: tuple[Break, ...] = ()
    chips: tuple[Chip, ...] = ()
    tables: int = 1
    """The most that there is room for. When they are full, entrants wait as alternates."""
    tables_at_start: int = 1
    first_table: int = 1
    """The number on the first of them, so that events can share a hall."""
    banknotes: tuple[int, ...] = ()
    """Those in the till, in minor units, for counting out a prize."""
    needs_identity: bool = False
    """Nobody enters without a recorded document (MEM-6)."""
    expected_stacks: int = 0
    """Entries, rebuys and add-ons together, for the forecast alone."""

    def break_after(self, level: int) -> Break | None:
        return next((rest for rest in self.breaks if rest.after_level == level), None)

    @property
    def table_numbers(self) -> range:
        return range(self.first_table, self.first_table + self.tables)


def check_programme(programme: Programme) -> None:
    plan = programme.plan
    # A live table may seat ten (HND-1), and a live day may be late.
    check_plan(replace(plan, seats=9 if plan.seats == 10 else plan.seats), now=0)
    if not 1 <= programme.tables_at_start <= programme.tables <= MAX_TABLES:
        raise _bad(f"There are 1 to {MAX_TABLES:,} tables, and no more than that can be open.")
    if not 1 <= programme.first_table <= MAX_TABLES:
        raise _bad(f"The first table's number is from 1 to {MAX_TABLES:,}.")
    if any(note < 1 for note in programme.banknotes):
        raise _bad("A banknote must be worth more than nothing.")
    _check_chips(programme)
    _check_breaks(programme)


def _check_chips(programme: Programme) -> None:
    chips, stack = programme.chips, programme.plan.starting_stack
    if len(chips) > MAX_CHIP_VALUES:
        raise _bad(f"A chip set has at most {MAX_CHIP_VALUES} values.")
    if any(low >= high for low, high in pairwise([0, *(chip.value for chip in chips)])):
        raise _bad("List each chip's value once, from the smallest up.")
    for chip in chips:
        if not _COLOUR.fullmatch(chip.colour) or min(chip.owned, chip.in_stack) < 0:
            raise _bad(f"The {chip.value:,} chip needs a colour, and counts of 0 or more.")
    total = sum(chip.value * chip.in_stack for chip in chips)
    if total and total != stack:
        raise _bad(f"The chips in a stack make {total:,}, but the starting stack is {stack:,}.")


def _check_breaks(programme: Programme) -> None:
    values, level = {chip.value for chip in programme.chips}, 0
    for rest in programme.breaks:
        if not level < rest.after_level <= len(programme.plan.levels):
            raise _bad(
                f"The break after level {rest.after_level} is out of order, or past the end."
            )
        if not 1 <= rest.minutes <= MAX_BREAK_MINUTES:
            raise _bad(f"A break lasts from 1 to {MAX_BREAK_MINUTES} minutes.")
        if unknown := set(rest.colour_up) - values:
            raise _bad(f"There is no {min(unknown):,} chip to colour up.")
        level = rest.after_level


def _bad(reason: str) -> Refusal:
    return Refusal("malformed", reason)
