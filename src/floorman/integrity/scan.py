"""A scan: one pass over finished hands, and then its findings."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import combinations
from typing import Generic

from floorman.integrity import machines, odds
from floorman.integrity.chances import chances_in, passed, setting_of
from floorman.integrity.collusion import Comparison, Judged
from floorman.integrity.findings import MOST_HANDS, Finding, Hand, Kind, Player
from floorman.integrity.links import Link, link_finding
from floorman.integrity.measures import GIFTS, MEASURES, Measure
from floorman.integrity.summary import Summary
from floorman.integrity.tallies import Exhibit, Tallies, keep_largest

MOST_ACQUAINTANCES = 600_000
"""Pairs whose shared hands are counted. Beyond it, the half with the fewest are forgotten."""


class Scan(Generic[Player, Hand]):
    """`add` each hand, oldest first, and then ask for the `findings`."""

    def __init__(
        self,
        left_out: Collection[Player] = (),
        links: Mapping[tuple[Player, Player], Link[Hand]] | None = None,
    ) -> None:
        """Those who are `left_out` are neither reported nor compared with."""
        self.hands = 0
        self._left_out = left_out
        self._links = links or {}
        self._tallies: dict[Measure, Tallies[Player, Hand]] = {m: Tallies(m) for m in MEASURES}
        self._habits: dict[Player, machines.Habits[Hand]] = {}
        self._shared: Counter[tuple[Player, Player]] = Counter()

    @property
    def pairs(self) -> int:
        """That have been dealt in together."""
        return len(self._shared)

    def add(self, hand: Summary[Player, Hand]) -> None:
        self.hands += 1
        players, left_out = hand.players, self._left_out
        exhibit = (sum(hand.put_in) / hand.big_blind, self.hands, hand.hand)
        counted = sorted([player for player in players if player not in left_out])
        all_count = len(counted) == len(players)
        self._note_company(counted, exhibit)
        setting, tallies = setting_of(hand), self._tallies
        for measure, me, other, situation, taken in chances_in(hand):
            pair = players[me], players[other]
            if all_count or (pair[0] not in left_out and pair[1] not in left_out):
                cell = setting * measure.situations + situation
                tally = tallies[measure].count(pair, cell, taken, exhibit)
                if measure is GIFTS:
                    tally.lost += passed(hand, me, other) / hand.big_blind
        if hand.at is not None:
            self._note_habits(hand, hand.at)

    def _note_company(self, players: list[Player], exhibit: Exhibit[Hand]) -> None:
        pairs = list(combinations(players, 2))
        self._shared.update(pairs)
        if len(self._shared) > MOST_ACQUAINTANCES:
            for pair in sorted(self._shared, key=self._shared.__getitem__)[: self.pairs // 2]:
                self._shared.pop(pair)
        if self._links:
            for link in filter(None, map(self._links.get, pairs)):
                link.hands += 1
                keep_largest(link.exhibits, exhibit)

    def _note_habits(self, hand: Summary[Player, Hand], at: int) -> None:
        seated = []
        for player in hand.players:
            habits = self._habits.get(player) or machines.Habits()
            if player not in self._left_out:
                self._habits[player] = habits
            habits.hands += 1
            seated.append(habits)
        for move in hand.moves:
            seated[move.player].note(move, hand.hand, at)

    def findings(self) -> list[Finding[Player, Hand]]:
        """The highest score first. Of several measures of one kind, the most telling speaks."""
        best: dict[tuple[Kind, tuple[Player, ...]], Finding[Player, Hand]] = {}
        found = [
            *self._collusion(),
            *self._linked(),
            *machines.even_paces(self._habits),
            *machines.long_hours(self._habits),
        ]
        for finding in sorted(found, key=lambda each: (-each.score, each.kind, each.players)):
            best.setdefault((finding.kind, finding.players), finding)
        return list(best.values())

    def _collusion(self) -> Iterable[Finding[Player, Hand]]:
        """A cheat's play with a partner distorts what is normal for them, and so frames others.

        So each player's most suspect pair is set aside, and then everyone is judged again.
        """
        found = sorted(self._judge(set()), key=lambda each: each[0].deviations, reverse=True)
        partners: dict[Player, Player] = {}
        for _, finding in found:
            one, other = finding.players
            if one not in partners and other not in partners:
                partners |= {one: other, other: one}
        return [finding for _, finding in self._judge(set(partners.items()))] if found else ()

    def _judge(
        self, set_aside: set[tuple[Player, Player]]
    ) -> Iterator[tuple[Judged, Finding[Player, Hand]]]:
        compared: Counter[Kind] = Counter()
        suspects: list[tuple[Measure, tuple[Player, Player], Judged]] = []
        for measure, tallies in self._tallies.items():
            comparison = Comparison(tallies, set_aside)
            for pair in comparison.compared():
                compared[measure.kind] += 1
                judged = comparison.judge(pair)
                if judged and odds.is_rare(odds.tail(judged.deviations), 1):
                    suspects.append((measure, pair, judged))
        for measure, pair, judged in suspects:
            if odds.is_rare(odds.tail(judged.deviations), compared[measure.kind]) and (
                measure.kind != "chip_dumping" or self._net_loss(pair) > 0
            ):
                yield judged, self._finding(measure, pair, judged, compared[measure.kind])

    def _net_loss(self, pair: tuple[Player, Player]) -> float:
        """Of the first to the second, in big blinds."""
        tallies = self._tallies[GIFTS].pairs
        there, back = tallies.get(pair), tallies.get((pair[1], pair[0]))
        return (there.lost if there else 0) - (back.lost if back else 0)

    def _finding(
        self, measure: Measure, pair: tuple[Player, Player], judged: Judged, compared: int
    ) -> Finding[Player, Hand]:
        tallies, back = self._tallies[measure].pairs, (pair[1], pair[0])
        ways = [pair] if measure.whose == "first" else [pair, back]
        hands = _largest(each for way in ways if way in tallies for each in tallies[way].exhibits)
        counts = {"taken": f"{judged.taken:,}", "chances": f"{judged.chances:,}"}
        words = measure.words.format("{0}", "{1}", **counts)
        if measure.kind == "chip_dumping":
            words += f" In all, {{0}} is down {self._net_loss(pair):,.0f} big blinds to {{1}}."
        chance, in_order = odds.tail(judged.deviations), min(pair, back)
        return Finding(
            measure.kind,
            pair if measure.whose == "first" else in_order,
            odds.score(chance, compared),
            hands,
            max(self._shared[in_order], len(hands)),
            words,
            _comparison(measure, judged),
            odds.rarity(chance, compared, "pairs"),
        )

    def _linked(self) -> Iterator[Finding[Player, Hand]]:
        met = {pair: link for pair, link in self._links.items() if link.hands}
        alike = Counter(link.kind for link in met.values())
        for pair, link in met.items():
            yield link_finding(pair, link, _largest(link.exhibits), alike[link.kind], self.pairs)


def _largest(exhibits: Iterable[Exhibit[Hand]]) -> tuple[Hand, ...]:
    return tuple(hand for _, _, hand in sorted(set(exhibits), reverse=True)[:MOST_HANDS])


def _comparison(measure: Measure, judged: Judged) -> str:
    room = f"For the room's players in the same spots, the count would be {_about(judged.by_room)}."
    who = "they" if measure.whose == "each" else "{0}"
    if not judged.other_chances:
        return f"{room} There is nothing to show how {who} would play against others."
    return (
        f"{room} Going by the {judged.other_chances:,} like chances that {who} had with other "
        f"opponents, it would be {_about(judged.by_habit)}."
    )


def _about(count: float) -> str:
    return f"about {count:,.0f}" if count >= 1 else "less than 1"
