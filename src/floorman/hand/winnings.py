"""Who won whose chips in a finished hand, pot by pot."""

from collections import Counter
from collections.abc import Iterable, Iterator

from floorman.cards.deck import DECK, UNKNOWN
from floorman.hand.events import Awarded
from floorman.hand.pots import Pot, pots
from floorman.hand.setup import Setup
from floorman.hand.state import HandEvent, HandState
from floorman.journal import Event
from floorman.money.division import apportion


def winnings(setup: Setup, events: Iterable[Event]) -> Counter[tuple[int, int]]:
    """By loser and winner, net of what went the other way. No chip is lost to rounding.

    Each stake in a pot is divided as the pot was: among its winners, and the rake.
    """
    hand = HandState(setup, [UNKNOWN] * len(DECK))
    awards: Counter[tuple[int, int]] = Counter()
    for event in events:
        if isinstance(event, HandEvent):
            event.apply(hand)
        if type(event) is Awarded:
            awards[event.pot, event.player] += event.amount
    players = range(len(setup.stacks))
    net: Counter[tuple[int, int]] = Counter()
    for number, stakes in enumerate(_stakes(hand, pots(hand))):
        to_fill = [awards[number, player] for player in players]
        to_fill.append(sum(stakes) - sum(to_fill))
        for loser in filter(stakes.__getitem__, players):
            shares = apportion(stakes[loser], to_fill)
            to_fill = [left - share for left, share in zip(to_fill, shares, strict=True)]
            for winner in players:
                net[loser, winner] += shares[winner]
                net[winner, loser] -= shares[winner]
    return +net


def _stakes(hand: HandState, middle: list[Pot]) -> Iterator[list[int]]:
    """What each player has in each pot."""
    left, dead = hand.put_in, hand.dead
    for pot in middle:
        level = max(left) if pot is middle[-1] else min(left[player] for player in pot.players)
        yield [min(amount, level) + extra for amount, extra in zip(left, dead, strict=True)]
        left, dead = [max(0, amount - level) for amount in left], [0] * len(left)
