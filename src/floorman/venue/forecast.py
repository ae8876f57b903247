"""How a programme is likely to go with a given field, and where its chips fall short."""

from collections.abc import Iterator
from math import gcd
from typing import NamedTuple

from floorman.tournament.plan import Level
from floorman.venue.programme import Break, Programme
from floorman.venue.stacks import Case

_LATEST_END = 300


class Step(NamedTuple):
    number: int
    level: Level
    starts: int
    """In minutes of play and breaks, from the start."""
    rest: Break | None
    """The break that follows it."""

    @property
    def ends(self) -> int:
        return self.starts + self.level.minutes


def big_blinds_at_the_end(*, antes: bool) -> int:
    """The directors' rule of thumb: play ends when all the chips make about this many."""
    return 30 if antes else 20


def timetable(programme: Programme, last_level: int) -> Iterator[Step]:
    minutes = 0
    for number in range(programme.plan.first_level, last_level + 1):
        step = Step(number, programme.plan.level(number), minutes, programme.break_after(number))
        yield step
        minutes = step.ends + (step.rest.minutes if step.rest else 0)


def expected_end(programme: Programme, entries: int) -> Step:
    """The level with which play should end. Each rebuy or add-on counts as an entry."""
    chips = entries * programme.plan.starting_stack
    for step in timetable(programme, _LATEST_END):
        if step.level.big_blind * big_blinds_at_the_end(antes=step.level.ante > 0) >= chips:
            break
    return step


def shortfalls(programme: Programme, entries: int) -> list[str]:
    """Warnings, not refusals: a director may know of chips that the plan does not."""
    found = [
        f"{entries:,} stacks need {chip.in_stack * entries:,} of the {chip.value:,} chip, "
        f"and you have {chip.owned:,}."
        for chip in programme.chips
        if chip.in_stack * entries > chip.owned
    ]
    case = Case(programme.chips, entries, programme.tables_at_start)
    unpayable = []
    for number, level in enumerate(programme.plan.levels if case.in_play else (), 1):
        unit = gcd(*case.in_play)
        if not unit or level.small_blind % unit or level.big_blind % unit or level.ante % unit:
            unpayable.append(number)
        rest = programme.break_after(number)
        for value in sorted(rest.colour_up) if rest else ():
            if not case.colour_up(value):
                case.withdraw(value)
                found.append(f"Too few larger chips are spare to colour up the {value:,} chip.")
    if unpayable:
        found.append(f"Level {unpayable[0]} cannot be paid with the chips that are then in play.")
    return found
