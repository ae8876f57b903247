"""Entering, withdrawing, and buying more chips (TRN-2, TRN-11, TRN-13)."""

from typing import Literal

from floorman.refusal import Refusal
from floorman.tournament.events import Entered, PaidIn, Withdrew
from floorman.tournament.payments import refund_payments
from floorman.tournament.plan import Extra
from floorman.tournament.state import Director, Form, Payment

ExtraKind = Literal["rebuy", "add_on"]


def is_taking_entries(director: Director) -> bool:
    late = director.level <= director.plan.late_levels and not director.entries_closed
    is_open = director.stage == "registering" or (director.stage == "running" and late)
    return is_open and not director.plan.flights


def bar_to_entry(director: Director, member: int) -> str:
    """Why the member cannot enter now; empty if they can."""
    plan, player = director.plan, director.players.get(member)
    if director.flights_in < plan.flights:
        return "This is a final. Enter one of its flights."
    if player and not player.out:
        return "You are in this tournament already."
    if not is_taking_entries(director):
        return "Registration is closed."
    if player and player.disqualified:
        return "You were disqualified from this tournament."
    if player and player.entries > plan.re_entries:
        return "You have no re-entry left."
    if not player and len(director.players) >= plan.max_players:
        return "The tournament is full."
    return ""


def enter(director: Director, member: int, form: Form) -> None:
    plan = director.plan
    if bar := bar_to_entry(director, member):
        raise Refusal("illegal", bar)
    head = 0 if plan.bounties == "mystery" else plan.bounty
    director.record(Entered(member, plan.buy_in, plan.fee, head))
    director.record(PaidIn(member, Payment("entry", plan.price, form)))


def withdraw(director: Director, member: int) -> None:
    plan = director.plan
    if member not in director.players:
        raise Refusal("illegal", "You are not in this tournament.")
    if director.stage != "registering" or plan.flights:
        raise Refusal("illegal", "Play has started, so the entry cannot be taken back.")
    refund_payments(director, director.players[member])
    director.record(Withdrew(member, plan.buy_in, plan.fee))


def extra_on_offer(
    director: Director, member: int, kind: ExtraKind, stack: int, *, busted: bool = False
) -> Extra | str:
    """The rebuy or add-on, or why there is none. `stack` is as at the start of the hand.

    One who `busted` within the period may still buy while the table waits for them.
    """
    extra, name = getattr(director.plan, kind), kind.replace("_", "-")
    player = director.players[member]
    if not isinstance(extra, Extra):
        return f"This tournament has no {name}."
    in_period = extra.first_level <= director.level <= extra.last_level
    if not busted and (director.entries_closed or not in_period):
        return f"It is not the time for the {name}."
    if player.out or director.stage != "running":
        return "You are out of the tournament."
    if extra.most and (player.rebuys if kind == "rebuy" else player.add_ons) >= extra.most:
        return f"You have no {name} left."
    if extra.stack_limit is not None and stack > extra.stack_limit:
        return f"The {name} is for a stack of {extra.stack_limit:,} or less (TRN-13)."
    return extra
