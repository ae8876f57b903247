"""What is due and what has been paid: a deal, a cancellation, payments and write-offs."""

from floorman.refusal import Refusal
from floorman.tournament import cancelling, places, talks
from floorman.tournament.state import Talk
from floorman.venue import facts
from floorman.venue.standing import UNDER_WAY, Standing, claim_of


def take_deal(standing: Standing, fact: facts.Deal, at: int) -> None:
    director, shares = standing.director, dict(fact.shares)
    if bar := talks.bar_to_deal(director, 0, floor=True):
        raise Refusal("illegal", bar)
    if director.busts or shares.keys() != {player.member for player in director.remaining()}:
        raise Refusal("stale", "A deal is between all the players left, and nobody else.")
    talks.check_shares(director, shares, fact.left_to_play)
    talks.make_deal(
        director, Talk(1, fact.kind, fact.left_to_play, (), False, shares, fact.witness)
    )
    places.pay_deal(director)


def take_cancellation(standing: Standing, fact: facts.Cancellation, at: int) -> None:
    standing.check_stage(*UNDER_WAY)
    # It may refuse, which `cancel` does only after it has ended a round of hand for hand.
    cancelling.refunds(standing.director, fact.option, standing.stacks)
    cancelling.cancel(standing.director, fact.option, standing.stacks, at)
    standing.wind_up(at)


def take_payment(standing: Standing, fact: facts.Payout | facts.Repayment, at: int) -> None:
    amount = fact.amount if isinstance(fact, facts.Payout) else -fact.amount
    standing.owed[claim_of(fact.member, fact.amount, fact.form)] -= amount
    standing.paid[fact.member] += amount


def take_write_off(standing: Standing, fact: facts.WriteOff, at: int) -> None:
    """It forgives no more than is still overpaid, so that it never creates a debt."""
    claim = fact.member, fact.ticket
    standing.owed[claim] += min(fact.amount, max(0, -standing.owed[claim]))
