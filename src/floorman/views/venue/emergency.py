"""An event's money, for the sheet from which it can be finished on paper."""

from collections import Counter

from msgspec import Struct

from floorman.games.venue.event.game import LiveEvent
from floorman.tournament.state import Form
from floorman.venue import facts


class Takings(Struct):
    taken: Counter[Form]
    paid: Counter[Form]
    """Less what was given back."""
    held: int


def takings(event: LiveEvent) -> Takings:
    """An entry that was undone was still paid for. A payment that was undone never happened."""
    money = Takings(Counter(), Counter(), event.head.held)
    for line in event.head.log:
        match line.fact:
            case facts.Entry(amount=amount, form=form) | facts.Purchase(amount=amount, form=form):
                money.taken[form] += amount
            case facts.Payout(amount=amount, form=form) if not line.undone:
                money.paid[form] += amount
            case facts.Repayment(amount=amount, form=form) if not line.undone:
                money.paid[form] -= amount
    return money
