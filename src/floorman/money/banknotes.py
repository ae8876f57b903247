"""Counting out an amount: as little as possible in coins, and then the fewest notes."""

from collections.abc import Collection
from functools import lru_cache
from math import gcd, lcm
from typing import NamedTuple

_MOST_STEPS = 20_000
"""Far more than any currency's notes need. It bounds the work for a made-up set."""


class CountedOut(NamedTuple):
    notes: dict[int, int]
    """How many of each, the largest first."""
    coins: int


def count_out(amount: int, banknotes: Collection[int]) -> CountedOut:
    """Taking the largest note first is not enough: 60 in fifties and twenties is three twenties."""
    if not banknotes:
        return CountedOut({}, amount)
    step, values = gcd(*banknotes), sorted(set(banknotes), reverse=True)
    first_note = _first_notes(tuple(value // step for value in values))
    notes, largest = dict.fromkeys(values, 0), values[0] // step
    left = amount // step
    if left >= len(first_note):
        notes[values[0]] = min(left // largest, (left - len(first_note)) // largest + 1)
        left = min(left - notes[values[0]] * largest, len(first_note) - 1)
    while left and not first_note[left]:
        left -= 1
    while left:
        notes[first_note[left] * step] += 1
        left -= first_note[left]
    used = {value: count for value, count in notes.items() if count}
    return CountedOut(used, amount - sum(value * count for value, count in used.items()))


@lru_cache(maxsize=16)
def _first_notes(values: tuple[int, ...]) -> list[int]:
    """For each sum, a note of its shortest count, or 0 if notes cannot make it.

    A shortest count of any sum past the end includes the largest note.
    """
    end = min(_MOST_STEPS, sum(lcm(value, values[0]) for value in values))
    fewest, first = [0] + [end + 1] * end, [0] * (end + 1)
    for total in range(1, end + 1):
        for value in values:
            if value <= total and fewest[total - value] + 1 < fewest[total]:
                fewest[total], first[total] = fewest[total - value] + 1, value
    return first
