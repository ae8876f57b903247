"""Proposing a programme from the players, the time and the chips that there are."""

from collections.abc import Iterator
from math import ceil, inf, log

from msgspec import Struct
from msgspec.structs import replace

from floorman.refusal import Refusal
from floorman.tournament.checks import MAX_LEVELS, MAX_PURCHASES
from floorman.tournament.plan import Level, Plan
from floorman.venue.forecast import big_blinds_at_the_end
from floorman.venue.programme import Break, Chip, Programme
from floorman.venue.stacks import LEAST_SMALL_CHIPS, Case, count_out

MAX_FIELD = 10_000
LEAST_MINUTES, MOST_MINUTES = 30, 60 * 60

_DEPTHS = (200, 150, 100, 75, 50, 40, 30, 25)
"""Starting stacks, in big blinds."""
_LENGTHS = (3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 45, 60, 75, 90, 120)
_ROUND_NUMBERS = (100, 120, 125, 150, 200, 250, 300, 400, 500, 600, 750, 800, 1000)
_USUAL_RISE, _STEEPEST_RISE, _LEAST_RISE = 1.4, 2.0, 1.15
_MINUTES_BETWEEN_BREAKS, _BREAK_MINUTES = 80, 10
_SPARE_LEVELS = 4
_LATE_STACK_BB = 20


class Wishes(Struct, frozen=True, kw_only=True):
    players: int
    minutes: int
    """From the first hand to the last, with the breaks."""
    chips: tuple[Chip, ...]
    """From the smallest up."""
    more_stacks: int = 0
    """The re-entries, rebuys and add-ons expected."""
    antes: bool = False
    starting_stack: int = 0
    level_minutes: int = 0
    """Like the stack, 0 leaves it to the planner."""

    @property
    def entries(self) -> int:
        return self.players + self.more_stacks


def propose(wishes: Wishes) -> Programme:
    counts, small_blind = _starting_stack(wishes)
    chips = tuple(replace(chip, in_stack=counts.get(chip.value, 0)) for chip in wishes.chips)
    stack = sum(value * count for value, count in counts.items())
    last_small_blind = wishes.entries * stack / (2 * big_blinds_at_the_end(antes=wishes.antes))
    length, count = _pace(wishes, last_small_blind / small_blind)
    seats = 10 if wishes.players == 10 else 9  # Ten make one full table, not two short ones.
    tables = ceil(wishes.players / seats)
    case = Case(chips, wishes.entries, tables)
    levels: list[Level] = []
    breaks: list[Break] = []
    for number in range(1, count + _SPARE_LEVELS + 1):
        ante = 2 * small_blind * wishes.antes
        levels.append(Level(small_blind, 2 * small_blind, ante, length))
        if number % _levels_between_breaks(length) == 0 and number < count + _SPARE_LEVELS:
            ceiling = last_small_blind if count - number > 1 else inf
            leaving = tuple(_colour_up(case, small_blind, ceiling))
            breaks.append(Break(number, _BREAK_MINUTES, leaving))
        small_blind = _next_blind(small_blind, last_small_blind, count - number, case.in_play)
    early = levels[: min(_levels_between_breaks(length), count // 2)]
    late_levels = max(1, sum(stack >= _LATE_STACK_BB * level.big_blind for level in early))
    plan = Plan(
        name="Tournament",
        levels=tuple(levels),
        starting_stack=stack,
        seats=seats,
        big_blind_ante=wishes.antes,
        late_levels=late_levels,
        re_entries=min(MAX_PURCHASES, ceil(wishes.more_stacks / wishes.players)),
    )
    return Programme(
        plan=plan,
        breaks=tuple(breaks),
        chips=chips,
        tables=tables,
        tables_at_start=tables,
        expected_stacks=wishes.entries,
    )


def _starting_stack(wishes: Wishes) -> tuple[dict[int, int], int]:
    """The count of each value, and the first small blind."""
    deepest = 50 if wishes.minutes <= 120 else 100 if wishes.minutes <= 300 else 200
    owned = [chip for chip in wishes.chips if chip.owned]
    for depth in (depth for depth in _DEPTHS if depth <= deepest):
        for index, chip in enumerate(owned):
            stack = wishes.starting_stack or 2 * chip.value * depth
            blind = max(1, stack // (2 * chip.value * deepest)) * chip.value
            deep_enough = stack >= 2 * blind * _DEPTHS[-1]
            if deep_enough and (counts := count_out(stack, owned[index:], wishes.entries)):
                in_play = list(counts)
                return counts, min(_round_blinds(blind, in_play), key=lambda b: abs(b - blind))
        if wishes.starting_stack:
            raise Refusal(
                "malformed",
                f"These chips cannot make {wishes.entries:,} stacks of {wishes.starting_stack:,} "
                f"with {_DEPTHS[-1]} big blinds or more. Try another stack, or leave it empty.",
            )
    raise Refusal(
        "malformed",
        f"These {sum(chip.owned for chip in owned):,} chips cannot make {wishes.entries:,} stacks. "
        f"Each needs {_DEPTHS[-1]} big blinds, with {LEAST_SMALL_CHIPS} or more of its smallest "
        f"chip. About {15 * wishes.entries:,} chips in four values would do.",
    )


def _levels_between_breaks(length: int) -> int:
    return ceil(_MINUTES_BETWEEN_BREAKS / length)


def _duration(length: int, count: int) -> int:
    return length * count + (count - 1) // _levels_between_breaks(length) * _BREAK_MINUTES


def _pace(wishes: Wishes, rise: float) -> tuple[int, int]:
    """The length of a level, and how many it takes for the blinds to rise so many times."""
    fewest = 1 + max(2, ceil(log(rise, _STEEPEST_RISE)))
    usual = max(fewest, 6, 1 + log(rise, _USUAL_RISE))
    lengths = (wishes.level_minutes,) if wishes.level_minutes else _LENGTHS

    def miss(pace: tuple[int, int]) -> float:
        return abs(_duration(*pace) / wishes.minutes - 1)

    counts = range(fewest, MAX_LEVELS - _SPARE_LEVELS + 1)
    nearest = (min(((length, count) for count in counts), key=miss) for length in lengths)
    fitting = [pace for pace in nearest if miss(pace) <= 0.15]
    if not fitting:
        least = _duration(lengths[0], fewest)
        raise Refusal(
            "malformed",
            f"With {lengths[0]}-minute levels, this field needs {least} minutes or more."
            if least > wishes.minutes
            else f"Levels of {lengths[0]} minutes do not fit that time. Try another length.",
        )
    return min(fitting, key=lambda pace: abs(log(pace[1] / usual)) + 3 * miss(pace))


def _colour_up(case: Case, small_blind: int, ceiling: float) -> Iterator[int]:
    """Never so soon that the larger chip forces the next blind up to `ceiling`."""
    for value in case.in_play:
        above = case.next_above(value)
        if above is None or 3 * above > 2 * small_blind:
            return
        if _rounded_up(small_blind, above) >= ceiling or not case.colour_up(value):
            return
        yield value


def _next_blind(blind: int, last: float, levels_left: int, in_play: list[int]) -> int:
    """On an even climb that reaches `last` in the levels that are left, and no sooner."""
    goal = min(b for b in _round_blinds(last, in_play) if b >= last)
    rise = (goal / blind) ** (1 / levels_left) if levels_left > 0 else _USUAL_RISE
    options = [b for b in _round_blinds(blind * rise, in_play) if b >= blind]
    if levels_left == 1:
        return min(b for b in options if b >= last)
    if levels_left > 1:
        options = [b for b in options if b < last]
        options = options or [min(_rounded_up(blind, value) for value in in_play)]
    rising = [b for b in options if b > blind and rise >= _LEAST_RISE]
    return min(rising or options, key=lambda b: abs(log(b / (blind * rise))))


def _rounded_up(amount: int, chip: int) -> int:
    return amount + -amount % chip


def _round_blinds(near: float, in_play: list[int]) -> list[int]:
    """Amounts around `near` that one value of chip pays, a large one if the amount is large."""
    power = 10 ** (len(str(int(near))) - 1)
    found = set()
    for rough in (n * power * scale / 1000 for n in _ROUND_NUMBERS for scale in (1, 10, 100)):
        chip = max((value for value in in_play if 3 * value <= rough), default=in_play[0])
        found.add(max(1, round(rough / chip)) * chip)
    return sorted(found)
