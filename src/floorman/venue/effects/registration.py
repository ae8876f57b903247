"""Who comes in: entries, chips that are bought, and the stacks that a flight sends."""

from floorman.refusal import Refusal
from floorman.tournament import entries, events, places
from floorman.tournament.state import Payment
from floorman.venue import facts
from floorman.venue.standing import Standing, claim_of


def about_them(reason: str) -> str:
    """Online, the player reads a refusal. Here, staff do."""
    return reason.replace("You ", "They ")


def take_entry(standing: Standing, fact: facts.Entry, at: int) -> None:
    director = standing.director
    # It was in time when it was made.
    director.level = 0
    if bar := entries.bar_to_entry(director, fact.member):
        # If it is a knock-out that was undone, they are sitting in their new seat by now.
        if standing.is_in(fact.member) and fact.place:
            standing.hall.seat(fact.member, fact.place)
        raise Refusal("illegal", about_them(bar))
    entries.enter(director, fact.member, fact.form)
    director.record(events.ChipsIssued(standing.plan.starting_stack))
    standing.hall.seat(fact.member, fact.place)
    if fact.needs_seat and fact.place:
        director.record(events.SeatNeeded(fact.member, fact.place[1]))


def take_purchase(standing: Standing, fact: facts.Purchase, at: int) -> None:
    director = standing.director
    standing.check_in(fact.member)
    if director.entries_closed:
        raise Refusal("illegal", "It is no longer on sale.")
    director.record(events.PaidIn(fact.member, Payment(fact.extra, fact.amount, fact.form)))
    director.record(events.OrderFilled(fact.member))
    director.record(events.ChipsIssued(fact.chips))
    standing.stacks.pop(fact.member, None)


def take_flight_in(standing: Standing, fact: facts.FlightIn, at: int) -> None:
    director, report = standing.director, fact.report
    if director.stage != "registering":
        for player in report.players:
            for paid in () if player.disqualified else player.payments:
                standing.owed[claim_of(player.member, paid.amount, paid.form)] += paid.amount
        raise Refusal("stale", "The final was not waiting for it, so its entries are owed back.")
    director.record(events.PoolReceived(report.held))
    director.record(events.FlightMerged(report))
    standing.out_in_flights = len(director.players) - director.left
    for flown in report.players:
        member, player = flown.member, director.players[flown.member]
        # Not `player.bagged`: the stack from an earlier flight may have been counted again.
        stack = 0 if player.out else max(flown.bagged, standing.stacks.get(member, 0))
        director.record(events.ChipsIssued(stack - standing.stacks.get(member, 0)))
        if player.out:
            standing.take_out(member)
            continue
        standing.stacks[member] = stack
        standing.unidentified.add(member)
        if not standing.is_in(member):
            standing.hall.seat(member, None)


def take_registration_closed(standing: Standing, fact: facts.RegistrationClosed, at: int) -> None:
    director = standing.director
    standing.check_stage("running")
    if director.entries_closed:
        raise Refusal("stale", "Registration is closed already.")
    director.record(events.EntriesClosed())
    if edited := standing.fitting_edit():
        director.record(events.PrizesSet(edited))
    if not standing.plan.flight:
        places.fix_prizes(director)
