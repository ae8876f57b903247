"""Calling a tournament off: the three refund options, previewed and paid (FLT-4 to FLT-7)."""

from copy import copy

from msgspec.structs import replace

from floorman.journal import Journal
from floorman.money.transfers import is_tab
from floorman.refusal import Refusal
from floorman.tournament import payments
from floorman.tournament.events import FeesTaken, StageSet
from floorman.tournament.places import end_round, pay_deal, prize_for
from floorman.tournament.refunds import Option, share_pool
from floorman.tournament.state import Director


def refunds(director: Director, option: Option, stacks: dict[int, int]) -> dict[int, int]:
    """What each member would get, beyond the prizes and bounties that they have had."""
    director = _once_winnings_are_paid(director)
    plan = director.plan
    left = director.remaining()
    if option == 1:
        everyone = plan.rules.tournament.refund_knocked_out
        due = {
            player.member: sum(payment.amount for payment in player.payments)
            for player in (director.players.values() if everyone else left)
            if not player.disqualified
        }
        if is_tab(plan.book) and sum(due.values()) != director.held:
            raise Refusal("illegal", "On a tab, option 1 must give back exactly what is left.")
        return due
    if not left:
        return {}

    # Bounties on heads and chips not yet delivered are their owners' own. Envelopes are shared.
    own = [plan.fee + player.head + director.ordered.get(player.member, 0) for player in left]
    shared = director.held - director.fees - (sum(own) - plan.fee * len(left))
    chips = [stacks.get(player.member, player.bagged or plan.starting_stack) for player in left]
    shares = share_pool(
        option, shared, chips, prize_for(director, len(left)) if len(left) > 1 else 0
    )
    return {player.member: a + b for player, a, b in zip(left, own, shares, strict=True)}


def left_to_refund(director: Director) -> int:
    """What the house would keep or make up is the difference between this and the refunds."""
    return _once_winnings_are_paid(director).held


def _once_winnings_are_paid(director: Director) -> Director:
    """A copy, if any are due."""
    if not (director.busts or director.deal):
        return director
    players = {member: copy(player) for member, player in director.players.items()}
    later = replace(director, journal=Journal(), players=players, unplaced=director.unplaced.copy())
    _pay_what_is_won(later)
    return later


def _pay_what_is_won(director: Director) -> None:
    """To those who only wait for their places, and to those who have made a deal."""
    end_round(director)
    pay_deal(director)


def cancel(director: Director, option: Option, stacks: dict[int, int], now: int) -> None:
    _pay_what_is_won(director)
    for member, amount in refunds(director, option, stacks).items():
        if option == 1:
            payments.refund_payments(director, director.players[member])
        else:
            payments.refund(director, member, amount)
    if director.held:
        director.record(FeesTaken(director.held))
    director.record(StageSet("cancelled", now, option))
