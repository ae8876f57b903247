"""One measure's counts for every pair, in bounded memory."""

from array import array
from heapq import heappush, heapreplace
from itertools import compress
from typing import Generic

from floorman.integrity.chances import SETTINGS
from floorman.integrity.findings import MOST_HANDS, Hand, Player
from floorman.integrity.measures import Measure

MOST_PAIRS = 50_000
"""For each measure. Beyond it, the half that have had the fewest chances are forgotten."""

_ZERO = array("I", [0])

Exhibit = tuple[float, int, Hand]
"""A hand's pot in big blinds, its place in the scan, and the hand."""


class Tally(Generic[Hand]):
    __slots__ = ("counts", "exhibits", "latest", "lost")

    def __init__(self, cells: int) -> None:
        self.counts = no_counts(cells)
        self.exhibits: list[Exhibit[Hand]] = []
        self.latest: Exhibit[Hand] | None = None
        self.lost = 0.0
        """Big blinds that went from the first to the second, where a measure follows them."""


def no_counts(cells: int) -> "array[int]":
    """For each situation in turn, the chances that were passed up and those that were taken."""
    return _ZERO * (2 * cells)


def add_counts(total: "array[int]", more: "array[int]") -> None:
    for place in compress(range(len(more)), more):
        total[place] += more[place]


def keep_largest(exhibits: list[Exhibit[Hand]], exhibit: Exhibit[Hand]) -> None:
    if len(exhibits) < MOST_HANDS:
        heappush(exhibits, exhibit)
    elif exhibit[0] > exhibits[0][0]:
        heapreplace(exhibits, exhibit)


class Tallies(Generic[Player, Hand]):
    def __init__(self, measure: Measure) -> None:
        self.measure = measure
        self.cells = SETTINGS * measure.situations
        self.pairs: dict[tuple[Player, Player], Tally[Hand]] = {}
        self.forgotten: dict[Player, array[int]] = {}
        """What each player did against opponents whose pairs are no longer kept."""
        self._suspect_if = measure.suspect == "many"

    def count(
        self, pair: tuple[Player, Player], cell: int, taken: bool, exhibit: Exhibit[Hand]
    ) -> Tally[Hand]:
        tally = self.pairs.get(pair)
        if tally is None:
            if len(self.pairs) >= MOST_PAIRS:
                self._forget_strangers()
            tally = self.pairs[pair] = Tally(self.cells)
        tally.counts[2 * cell + taken] += 1
        if taken == self._suspect_if and tally.latest is not exhibit:
            tally.latest = exhibit
            keep_largest(tally.exhibits, exhibit)
        return tally

    def _forget_strangers(self) -> None:
        by_chances = sorted(self.pairs, key=lambda pair: sum(self.pairs[pair].counts))
        for pair in by_chances[: len(by_chances) // 2]:
            counts = self.pairs.pop(pair).counts
            if pair[0] in self.forgotten:
                add_counts(self.forgotten[pair[0]], counts)
            else:
                self.forgotten[pair[0]] = counts
