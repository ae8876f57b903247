"""Ways to cheat, each written as its cheat would play. Partners know each other's cards.

A scheme gives a choice, or None to play honestly. A pair agrees before each hand whether to use it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from bench.planted.honest import BIG_BLIND, CALL, FOLD, Player, Spot
from floorman.hand.state import NOT_ACTED
from floorman.integrity.findings import Kind

STRENGTHS = {"blatant": 1.0, "moderate": 0.5, "subtle": 0.15}
"""The share of hands in which a pair uses its scheme."""


class Scheme(NamedTuple):
    choose: Callable[[Spot, int, bool], int | None]
    """Takes the partner, who is still in the hand, and whether this player is the pair's first."""
    kind: Kind
    """What a scan should call it."""
    short_stacks: bool = False
    """It needs opponents who are often all-in."""


def _alone(spot: Spot) -> bool:
    return len(spot.hand.live) == 2


def _is_cheap(spot: Spot, blinds: int) -> bool:
    return spot.hand.bet <= blinds * BIG_BLIND


def _is_ahead(spot: Spot, partner: int) -> bool:
    return spot.reading(spot.me) > spot.reading(partner)


def _clear_the_way(spot: Spot, partner: int) -> int | None:
    """If nobody else has come in, one raises and the other calls, to be left alone."""
    hand = spot.hand
    others = [each for each in hand.live if each not in (spot.me, partner)]
    if hand.street or any(hand.faced[each] != NOT_ACTED for each in others):
        return None
    return CALL if hand.aggressor == partner else spot.raised(1)


def raise_then_fold(spot: Spot, partner: int, gives: bool) -> int | None:
    """The giver builds a pot and gives it up, so that no cards are shown."""
    if not _alone(spot):
        return _clear_the_way(spot, partner)
    enough = spot.hand.put_in[spot.me if gives else partner] >= 12 * BIG_BLIND
    if gives:
        return FOLD if enough else spot.raised(1)
    return spot.raised(0.5) if enough else CALL


def pay_off(spot: Spot, partner: int, gives: bool) -> int | None:
    """The giver calls big bets with the worse hand, which looks like bad play."""
    if not _alone(spot) or not spot.hand.street:
        return _clear_the_way(spot, partner)
    if _is_ahead(spot, partner) == gives:
        return FOLD if gives else CALL
    return CALL if gives else spot.raised(1)


def go_easy(spot: Spot, partner: int, first: bool) -> int | None:
    """Friends who play the others as usual, and never bet once they are alone."""
    return CALL if _alone(spot) else None


def check_it_down(spot: Spot, partner: int, first: bool) -> int | None:
    """Both call a short all-in with any fair hand, and check, for two chances to knock it out."""
    hand = spot.hand
    if not any(not hand.stacks[each] for each in hand.live if each not in (spot.me, partner)):
        return None
    if hand.street:
        return None if spot.options.call else CALL
    return CALL if _is_cheap(spot, 15) and spot.reading(spot.me)[0] > 0.4 else FOLD


def whipsaw(spot: Spot, partner: int, first: bool) -> int | None:
    """They raise each other until whoever is caught between them folds, and then stop."""
    hand = spot.hand
    if _alone(spot):
        return CALL if _is_ahead(spot, partner) else FOLD
    caught = [
        each
        for each in hand.live
        if each not in (spot.me, partner) and hand.put_in[each] > BIG_BLIND and hand.stacks[each]
    ]
    worth_it = max(spot.reading(spot.me)[0], spot.reading(partner)[0]) > 0.5
    if caught and worth_it and _is_cheap(spot, 25):
        return spot.raised(0.6)
    return None


def best_hand(spot: Spot, partner: int, first: bool) -> int | None:
    """Only the better of the two hands plays."""
    return FOLD if not spot.hand.street and not _is_ahead(spot, partner) else None


SCHEMES = {
    "raise, then fold": Scheme(raise_then_fold, "chip_dumping"),
    "pay off": Scheme(pay_off, "chip_dumping"),
    "go easy": Scheme(go_easy, "soft_play"),
    "check it down": Scheme(check_it_down, "checking_down", short_stacks=True),
    "whipsaw": Scheme(whipsaw, "squeezing"),
    "best hand": Scheme(best_hand, "soft_play"),
}


@dataclass(eq=False)
class Bot(Player):
    """It plays as an honest player does. Only its clock differs."""

    habit: str = ""

    def think_ms(self, spot: Spot, choice: int) -> int:
        if self.habit == "fixed delay":
            return 1000 + spot.random.randrange(150)
        if self.habit == "random delay":
            return spot.random.randrange(1500, 4000)
        return super().think_ms(spot, choice)

    def pause_hours(self, random: Random) -> float:
        return random.uniform(0, 0.5) if self.habit == "never sleeps" else random.uniform(6, 40)


BOT_HABITS = ("fixed delay", "random delay", "never sleeps", "copies people")
