"""Honest players, from rocks to maniacs, with the habits that could make them look guilty.

They misread hands, trap, go on tilt, adjust to each opponent, hold grudges and fears, and many
will not bluff into a dry side pot.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import NamedTuple

from floorman.cards.deck import Card, card_text
from floorman.hand.betting import Options
from floorman.hand.state import HandState
from floorman.scripted.strength import read_hand

BIG_BLIND = 10
FOLD, CALL = -1, 0
"""A choice is one of these, or the amount to raise to. With nothing to call, both check."""


class Spot(NamedTuple):
    hand: HandState
    me: int
    options: Options
    seated: list["Player"]
    random: Random

    def reading(self, player: int) -> tuple[float, int]:
        return _read(tuple(self.hand.holes[player]), tuple(self.hand.boards[0]))

    def raised(self, pots: float) -> int:
        """By this many pots, as far as the rules allow."""
        least, most = self.options.min_raise_to, self.options.max_raise_to
        if least is None or most is None:
            return CALL
        wanted = round(self.hand.bet + (self.hand.pot + self.options.call) * pots)
        return most if wanted > 0.7 * most else max(least, wanted)


@lru_cache(64)
def _read(hole: tuple[Card, ...], board: tuple[Card, ...]) -> tuple[float, int]:
    return read_hand(list(map(card_text, hole)), list(map(card_text, board)))


@dataclass(eq=False)
class Player:
    id: int
    looseness: float
    aggression: float
    bluffs: float
    misreads: float
    adjusts: float
    tilts: float
    spares_side_pots: bool
    pace_ms: float
    unevenness: float
    buy_in: int = 100 * BIG_BLIND
    tilted_for: int = 0
    feelings: dict[int, float] = field(default_factory=dict)
    """About each opponent: above 0 a grudge, below it fear."""

    def choose(self, spot: Spot) -> int:
        hand, random, call = spot.hand, spot.random, spot.options.call
        others = [player for player in hand.live if player != spot.me]
        lateness = sum(player < spot.me for player in others) / len(others)
        strength, outs = spot.reading(spot.me)
        strength += 0.06 * lateness + random.gauss(0, self.misreads)
        looseness, aggression, bluffs = self.looseness, self.aggression, self.bluffs
        if self.tilted_for:
            looseness, bluffs = looseness + self.tilts, bluffs + self.tilts
        facing = hand.aggressor if call else others[0] if len(others) == 1 else None
        if facing is not None:
            rival = spot.seated[facing]
            feeling = self.feelings.setdefault(rival.id, random.gauss(0, 1))
            looseness += self.adjusts * 0.5 * (rival.bluffs - 0.1) + 0.015 * feeling
            bluffs *= max(0.1, 1 - self.adjusts * 6 * (rival.looseness - 0.05) + 0.2 * feeling)
            aggression *= 1 - self.adjusts * rival.bluffs + 0.08 * feeling
        someone_all_in = hand.with_chips < len(hand.live)

        if hand.street:
            price = call / (hand.pot + call)
            drawing = outs * 0.021 * (3 - hand.street)
            caution = min(0.15, 0.002 * hand.pot / BIG_BLIND)
            calls = strength + looseness > 0.3 + 0.85 * price + caution or drawing > price
            for_value = strength > (0.8 if call else 0.44 + 0.05 * len(others)) + caution
            bluffs = (bluffs + drawing) / len(others) / (4 if call else 0.4)
            if someone_all_in and self.spares_side_pots:
                for_value, bluffs = strength > 0.72, 0
        else:
            blinds = max(1.0, hand.bet / BIG_BLIND)
            needed = 0.9 - 0.3 / blinds**0.5 + 0.018 * len(others)
            calls = strength + looseness + 0.08 * (call < hand.bet) > needed
            for_value = strength > needed + (-0.02 if blinds == 1 else 0.12)
            bluffs *= lateness / blinds
            if calls and strength > needed and hand.stacks[spot.me] <= 15 * BIG_BLIND:
                return spot.raised(100)
        if random.random() < (aggression if for_value else bluffs):
            return spot.raised(random.uniform(0.35, 0.85))
        return CALL if calls else FOLD

    def think_ms(self, spot: Spot, choice: int) -> int:
        if choice <= CALL and spot.random.random() < (0.5 if choice == FOLD else 0.1):
            return spot.random.randrange(30, 200)  # A box was ticked in advance.
        weight = 1 + 0.15 * spot.hand.street + 0.3 * (choice > CALL)
        return round(400 + self.pace_ms * weight * spot.random.lognormvariate(0, self.unevenness))

    def pause_hours(self, random: Random) -> float:
        """Between two sittings."""
        return random.uniform(6, 40)


def honest_player(id: int, random: Random) -> Player:
    skill = random.random()
    return Player(
        id,
        looseness=random.uniform(-0.04, 0.06) + 0.2 * (1 - skill) * random.random(),
        aggression=random.uniform(0.25 + 0.4 * skill, 0.95),
        bluffs=0.35 * random.random() ** 2.5 + 0.01,
        misreads=0.02 + 0.1 * (1 - skill),
        adjusts=skill,
        tilts=0.15 * random.random() ** 2,
        spares_side_pots=random.random() < 0.6,
        pace_ms=random.uniform(900, 4000),
        unevenness=random.uniform(0.45, 1.0),
    )
