"""Judging one measure: which pairs treat each other as they treat nobody else."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import compress
from math import sqrt
from typing import Generic, NamedTuple

from floorman.integrity import odds
from floorman.integrity.findings import Hand, Player
from floorman.integrity.odds import Cell, Shift
from floorman.integrity.tallies import Tallies, add_counts, no_counts

FEWEST_CHANCES = 4

_FEWEST_EXTRA = 2.5
_WORTH_JUDGING = 2
"""Deviations from the room's rates. The full test is slow, and most pairs are nowhere near."""


class Judged(NamedTuple):
    deviations: float
    """Above 0 on the suspect side."""
    chances: int
    taken: int
    by_room: float
    """How many the room's other players would take, in the same situations."""
    by_habit: float
    """How many these would, going by how they play against others and others against them."""
    other_chances: int


class Comparison(Generic[Player, Hand]):
    """A chance's log odds are the room's for its situation, plus the player's, plus the target's.

    All three are estimated without the pair that is being judged, or any that is `set_aside`.
    """

    def __init__(
        self, tallies: Tallies[Player, Hand], set_aside: Collection[tuple[Player, Player]] = ()
    ) -> None:
        self._set_aside = set_aside
        self._measure = tallies.measure
        self._pairs = tallies.pairs
        self._none = no_counts(tallies.cells)
        self._own: dict[Player, array[int]] = defaultdict(self._none.__copy__)
        self._facing: dict[Player, list[Player]] = defaultdict(list)
        self._styles: dict[Player, Shift] = {}
        for player, counts in tallies.forgotten.items():
            add_counts(self._own[player], counts)
        for (player, target), tally in self._pairs.items():
            if (player, target) not in set_aside:
                add_counts(self._own[player], tally.counts)
                self._facing[target].append(player)
        self._room = no_counts(tallies.cells)
        for counts in self._own.values():
            add_counts(self._room, counts)
        self._room_odds = self._odds(self._room)

    def compared(self) -> Iterator[tuple[Player, Player]]:
        """Where the order does not matter, each pair comes once."""
        for pair in self._pairs:
            back = pair[::-1]
            if self._measure.whose != "first" and back in self._pairs and back < pair:
                continue
            if sum(sum(self._counts(way)) for way in self._ways(pair)) >= FEWEST_CHANCES:
                yield pair

    def judge(self, pair: tuple[Player, Player]) -> Judged | None:
        """None if it is plainly ordinary."""
        ways = self._ways(pair)
        cells = [cell for way in ways for cell in _cells(self._counts(way), self._room_odds)]
        usual = odds.expected(cells)
        excess = self._sign * (sum(taken for _, _, taken in cells) - usual)
        spread = sqrt(usual * (1 - usual / sum(chances for _, chances, _ in cells)))
        if excess < max(_FEWEST_EXTRA, _WORTH_JUDGING * spread):
            return None
        deviations, *sums = map(sum, zip(*map(self._one_way, ways), strict=True))
        return Judged(deviations / sqrt(len(ways)), *sums)

    @property
    def _sign(self) -> int:
        return 1 if self._measure.suspect == "many" else -1

    def _ways(self, pair: tuple[Player, Player]) -> list[tuple[Player, Player]]:
        back = (pair[1], pair[0])
        return [pair, back] if self._measure.whose == "each" and back in self._pairs else [pair]

    def _counts(self, pair: tuple[Player, Player]) -> "array[int]":
        tally = self._pairs.get(pair)
        return tally.counts if tally else self._none

    def _one_way(self, pair: tuple[Player, Player]) -> Judged:
        player, target = pair
        counts = self._counts(pair)
        room, elsewhere = self._room, self._own[player]
        if pair not in self._set_aside:
            room = _less(_less(room, counts), self._counts((target, player)))
            elsewhere = _less(elsewhere, counts)
        room_odds = self._odds(room)
        style = odds.likeliest_shift(_cells(elsewhere, room_odds), self._measure.styles**2)
        treatment = self._treatment(target, player, room_odds)
        cells = _cells(counts, room_odds, style.size + treatment.size)
        doubt = self._measure.leeway**2 + style.variance + treatment.variance
        return Judged(
            self._sign * odds.deviations(cells, doubt + self._doubt_in_room(room, counts)),
            sum(counts),
            sum(counts[1::2]),
            odds.expected(_cells(counts, room_odds)),
            odds.expected(cells),
            sum(elsewhere),
        )

    def _treatment(self, target: Player, but: Player, room_odds: list[float]) -> Shift:
        """How everyone else plays against the target, beyond their own styles."""
        cells = [
            cell
            for other in self._facing[target]
            if other != but
            for cell in _cells(self._counts((other, target)), room_odds, self._style(other).size)
        ]
        return odds.likeliest_shift(cells, self._measure.targets**2)

    def _style(self, player: Player) -> Shift:
        if player not in self._styles:
            cells = _cells(self._own[player], self._room_odds)
            self._styles[player] = odds.likeliest_shift(cells, self._measure.styles**2)
        return self._styles[player]

    def _odds(self, room: "array[int]") -> list[float]:
        if self._measure.even:
            return [0.0] * (len(room) // 2)
        counts = zip(room[::2], room[1::2], strict=True)
        return [odds.log_odds(taken + 0.5, passed_up + 0.5) for passed_up, taken in counts]

    def _doubt_in_room(self, room: "array[int]", counts: "array[int]") -> float:
        """The variance of the room's own log odds, over the situations that the pair was in."""
        if self._measure.even:
            return 0
        chances = sum(counts)
        return sum(
            ((counts[at] + counts[at + 1]) / chances) ** 2
            * (1 / (room[at] + 0.5) + 1 / (room[at + 1] + 0.5))
            for at in range(0, len(room), 2)
        )


def _cells(counts: "array[int]", log_odds: list[float], shift: float = 0) -> list[Cell]:
    # Most counts are 0, and this passes over them quickest.
    return [
        (log_odds[place // 2] + shift, counts[place], counts[place] * (place % 2))
        for place in compress(range(len(counts)), counts)
    ]


def _less(counts: "array[int]", part: "array[int]") -> "array[int]":
    return array("I", map(int.__sub__, counts, part))
