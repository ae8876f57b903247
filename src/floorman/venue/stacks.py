"""Counting real chips: into starting stacks, and out of the case at a colour-up."""

from collections.abc import Sequence
from functools import cache
from operator import mul

from floorman.venue.programme import Chip

LEAST_SMALL_CHIPS = 4
"""With fewer of the smallest chip, players would make change in every hand."""
_IDEAL_COUNTS = (10, 8, 4, 6, 4)
_MOST_OF_ONE_VALUE = 30


def count_out(stack: int, chips: Sequence[Chip], entries: int) -> dict[int, int] | None:
    """How many of each value make a handy stack that uses the first of `chips`, if any do."""
    usable = [chips[0]]
    for chip in chips[1:]:
        # A value is left out if twenty of it cannot be changed into the one below.
        fits = 2 * chip.value <= stack and 20 * chip.value % usable[-1].value == 0
        if fits and len(usable) < len(_IDEAL_COUNTS):
            usable.append(chip)
    # First try to leave a quarter of the larger chips in the case, for colouring up.
    for quarters in 3, 4:
        most = [
            min(_MOST_OF_ONE_VALUE, chip.owned * (quarters if index else 4) // (4 * entries))
            for index, chip in enumerate(usable)
        ]
        if counts := _counts(stack, [chip.value for chip in usable], most):
            return {chip.value: count for chip, count in zip(usable, counts, strict=True) if count}
    return None


def _counts(stack: int, values: list[int], most: list[int]) -> tuple[int, ...] | None:
    @cache
    def best(index: int, left: int) -> tuple[int, tuple[int, ...]] | None:
        """The distance from the ideal counts, and the counts."""
        if index == len(values):
            return None if left else (0, ())
        if left > sum(map(mul, values[index:], most[index:])):
            return None
        least = 0 if index else LEAST_SMALL_CHIPS
        options = [
            (rest[0] + (count - _IDEAL_COUNTS[index]) ** 2 * (5 - index), (count, *rest[1]))
            for count in range(least, min(most[index], left // values[index]) + 1)
            if (rest := best(index + 1, left - count * values[index]))
        ]
        return min(options, default=None)

    found = best(0, stack)
    return found[1] if found else None


class Case:
    """The chips on the tables, and those that are spare, once every entry has a stack."""

    def __init__(self, chips: Sequence[Chip], entries: int, tables: int) -> None:
        self._tables = tables
        self._out = {chip.value: chip.in_stack * entries for chip in chips}
        self._spare = {chip.value: max(0, chip.owned - chip.in_stack * entries) for chip in chips}

    @property
    def in_play(self) -> list[int]:
        return [value for value, count in self._out.items() if count]

    def next_above(self, value: int) -> int | None:
        return next((v for v in self._out if v > value and (self._out[v] or self._spare[v])), None)

    def colour_up(self, value: int) -> bool:
        """Buy a value off the tables with spare larger chips. False, and no change, if too few."""
        above = self.next_above(value)
        if above is None or not self._out[value]:
            return not self._out[value]
        # The race may round up by a chip at each table.
        owed, paid = value * self._out[value] + above * self._tables, {}
        for larger in (v for v in self._spare if v > value):
            # A chip worth more than all that is owed could not be changed at the tables.
            if larger == above or larger <= owed:
                paid[larger] = min(self._spare[larger], max(0, -(-owed // larger)))
                owed -= larger * paid[larger]
        if owed > 0:
            return False
        for larger, count in paid.items():
            self._spare[larger] -= count
            self._out[larger] += count
        self.withdraw(value)
        return True

    def withdraw(self, value: int) -> None:
        self._out[value] = self._spare[value] = 0
