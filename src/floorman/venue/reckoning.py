"""Taking each step into the standing. After an undo, all are taken again from the first.

A step that no longer fits, such as the re-entry of a player who turns out never to have been
knocked out, lapses: it raises a `Refusal` before it has changed anything.
"""

from collections.abc import Callable, Sequence
from typing import Any

from floorman.refusal import Refusal
from floorman.tournament import events, places
from floorman.venue import facts
from floorman.venue.effects import money, play, registration, timetable
from floorman.venue.facts import Line
from floorman.venue.programme import Programme
from floorman.venue.standing import Standing, claim_of


def reckon(first: Programme, log: Sequence[Line]) -> Standing:
    standing = Standing(first, log)
    for line in log:
        take_or_lapse(standing, line)
    return standing


def take_or_lapse(standing: Standing, line: Line) -> None:
    try:
        take(standing, line)
    except Refusal as refusal:
        standing.lapsed[line.number] = refusal.reason
        _follow_through(standing, line)


def take(standing: Standing, line: Line) -> None:
    if not line.undone:
        _TAKE[type(line.fact)](standing, line.fact, line.at)
    _follow_through(standing, line)


def _follow_through(standing: Standing, line: Line) -> None:
    director, plan, fact, at = standing.director, standing.plan, line.fact, line.at
    # The money for an entry came in, whether or not the entry stands.
    if isinstance(fact, facts.Entry | facts.Purchase):
        standing.owed[claim_of(fact.member, fact.amount, fact.form)] += fact.amount
    if director.stage == "running":
        tables = len(standing.hall.tables) if plan.shootout else 1
        last_table = plan.shootout and not standing.is_shootout_round
        if director.busts and (last_table or standing.left <= tables):
            places.end_round(director)
        if director.is_decided or (not director.busts and places.prizes_left_are_equal(director)):
            places.finish(director, director.deal_shares, at)
            standing.wind_up(at)
    standing.settle()


def _nothing(standing: Standing, fact: object, at: int) -> None:
    pass


_TAKE: dict[type, Callable[[Standing, Any, int], None]] = {
    facts.Replanned: timetable.take_replanned,
    facts.Entry: registration.take_entry,
    facts.Purchase: registration.take_purchase,
    facts.FlightIn: registration.take_flight_in,
    facts.Started: timetable.take_started,
    facts.RegistrationClosed: registration.take_registration_closed,
    facts.StacksInPlay: lambda s, fact, _: s.seats_in_play.add(fact.seat),
    facts.ClockChanged: timetable.take_clock_changed,
    facts.Message: lambda s, fact, _: setattr(s, "message", fact.text),
    facts.Seating: play.take_seating,
    facts.BreakOrder: lambda s, fact, _: s.director.record(events.BreakOrderSet(fact.tables)),
    facts.Knockout: play.take_knockout,
    facts.HandForHandSet: play.take_hand_for_hand,
    facts.HandFinished: lambda s, fact, _: s.finished_tables.add(fact.table),
    facts.RoundEnded: play.take_round_ended,
    facts.Sanction: play.take_sanction,
    facts.HandsMissed: play.take_sanction,
    facts.Disqualification: play.take_disqualification,
    facts.ChipsChanged: play.take_chips_changed,
    facts.ChipWithdrawn: lambda s, fact, _: s.withdrawn_chips.add(fact.value),
    facts.LastHands: timetable.take_last_hands,
    facts.Counted: timetable.take_counted,
    facts.DayEnded: timetable.take_day_ended,
    facts.Identified: lambda s, fact, _: s.unidentified.discard(fact.member),
    facts.PrizesEdited: _nothing,
    facts.Deal: money.take_deal,
    facts.Cancellation: money.take_cancellation,
    facts.Payout: money.take_payment,
    facts.Repayment: money.take_payment,
    facts.WriteOff: money.take_write_off,
    facts.Undone: _nothing,
}
