"""Taking each step into the standing. After an undo, all are taken again from the first.

A step that no longer fits, such as the re-entry of a player who turns out never to have been
knocked out, lapses: it raises a `Refusal` before it has changed anything.
"""

from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any

from msgspec.structs import replace

from floorman.refusal import Refusal
from floorman.tournament import cancelling, entries, events, places, talks
from floorman.tournament.bounties import take_bounty
from floorman.tournament.state import Bust, Payment, Talk
from floorman.venue import clock, facts
from floorman.venue.facts import Line
from floorman.venue.programme import Programme
from floorman.venue.standing import Standing, claim_of

UNDER_WAY = ("registering", "running")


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


def about_them(reason: str) -> str:
    """Online, the player reads a refusal. Here, staff do."""
    return reason.replace("You ", "They ")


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
        dealt = director.deal is not None and not director.deal.left_to_play
        won = director.prizes is not None and director.left <= 1
        if won or dealt or (not director.busts and places.prizes_left_are_equal(director)):
            places.finish(director, (director.deal and director.deal.shares) or {}, at)
            _wind_up(standing, at)
    standing.settle()


def _wind_up(standing: Standing, at: int) -> None:
    standing.ended_at = at
    _stop_clock(standing, at)
    for member in (*standing.hall.places, *standing.hall.waiting):
        _take_out(standing, member)


def _stop_clock(standing: Standing, at: int) -> None:
    standing.clock = replace(standing.clock_at(at), running_at=None)


def _take_out(standing: Standing, member: int) -> None:
    standing.hall.remove(member)
    standing.stacks.pop(member, None)
    standing.penalties.pop(member, None)
    standing.unidentified.discard(member)


def _replanned(standing: Standing, fact: facts.Replanned, at: int) -> None:
    old, new = standing.timed_by, fact.programme
    if standing.director.stage == "registering":
        standing.clock = clock.at_level(new, new.plan.first_level)
    else:
        standing.clock = clock.replanned(standing.clock, old, new, at)
    standing.timed_by = new


def _entry(standing: Standing, fact: facts.Entry, at: int) -> None:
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


def _purchase(standing: Standing, fact: facts.Purchase, at: int) -> None:
    director = standing.director
    standing.check_in(fact.member)
    if director.entries_closed:
        raise Refusal("illegal", "It is no longer on sale.")
    director.record(events.PaidIn(fact.member, Payment(fact.extra, fact.amount, fact.form)))
    director.record(events.OrderFilled(fact.member))
    director.record(events.ChipsIssued(fact.chips))
    standing.stacks.pop(fact.member, None)


def _flight_in(standing: Standing, fact: facts.FlightIn, at: int) -> None:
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
            _take_out(standing, member)
            continue
        standing.stacks[member] = stack
        standing.unidentified.add(member)
        if not standing.is_in(member):
            standing.hall.seat(member, None)


def _started(standing: Standing, fact: facts.Started, at: int) -> None:
    standing.check_stage("registering")
    standing.director.record(events.StageSet("running", at))
    standing.clock = replace(standing.clock, running_at=at)
    standing.buttons = fact.buttons
    standing.just_counted.clear()
    places.place_those_out_in_flights(standing.director)


def _registration_closed(standing: Standing, fact: facts.RegistrationClosed, at: int) -> None:
    director = standing.director
    standing.check_stage("running")
    if director.entries_closed:
        raise Refusal("stale", "Registration is closed already.")
    director.record(events.EntriesClosed())
    if edited := standing.fitting_edit():
        director.record(events.PrizesSet(edited))
    if not standing.plan.flight:
        places.fix_prizes(director)


def _clock_changed(standing: Standing, fact: facts.ClockChanged, at: int) -> None:
    standing.check_stage("running")
    standing.clock = clock.changed(standing.clock, standing.timed_by, fact, at)
    if fact.action == "resume":
        standing.just_counted.clear()
        standing.bagged, standing.last_hands = False, 0


def _seating(standing: Standing, fact: facts.Seating, at: int) -> None:
    hall = standing.hall
    moves = [move for move in fact.moves if standing.is_in(move.member)]
    for move in moves:
        hall.remove(move.member)
    for table in tuple(hall.tables) if fact.redraw else fact.closes:
        hall.close(table)
    for move in moves:
        hall.seat(move.member, move.to)
    standing.seatings += 1
    if fact.redraw:
        standing.redraws += 1
        standing.buttons = fact.buttons


def _knockout(standing: Standing, fact: facts.Knockout, at: int) -> None:
    director = standing.director
    standing.check_stage("running")
    losers = [loser for loser in fact.losers if standing.is_in(loser.member)]
    if not losers:
        standing.check_in(fact.losers[0].member)
    if len(losers) >= standing.left:
        raise Refusal("illegal", "Somebody must be left.")
    busts = tuple(_bust(standing, loser, fact.lot) for loser in losers)
    for loser, bust in zip(losers, busts, strict=True):
        _take_out(standing, bust.member)
        # An envelope that has been opened stays the one that was drawn.
        if loser.envelope in (envelopes := director.envelopes or []):
            bust = replace(bust, lot=envelopes.index(loser.envelope).to_bytes(8))
        standing.last_knockouts[bust.member] = fact
        standing.bounties[fact.lot, bust.member] = take_bounty(director, bust)
    standing.just_counted.clear()
    if director.hand_for_hand or standing.is_shootout_round:
        director.record(events.BustsNoted(busts))
    else:
        places.knock_out(director, places.rank_busts(busts, standing.plan.rules.tournament))


def _bust(standing: Standing, loser: facts.Loser, lot: bytes) -> Bust:
    hunters = tuple(member for member in loser.by if member in standing.director.players)
    own_lot = sha256(lot + loser.member.to_bytes(8)).digest()[:8]
    return Bust(loser.member, loser.table, loser.stack, 0, loser.order, own_lot, hunters)


def _hand_for_hand(standing: Standing, fact: facts.HandForHandSet, at: int) -> None:
    standing.check_stage("running")
    _round_ended(standing, facts.RoundEnded(), at)
    standing.director.record(events.HandForHand(fact.on))
    standing.round = int(fact.on)


def _round_ended(standing: Standing, fact: facts.RoundEnded, at: int) -> None:
    if not standing.plan.shootout:
        places.end_round(standing.director)
    standing.round += standing.director.hand_for_hand
    standing.finished_tables.clear()


def _sanction(standing: Standing, fact: facts.Sanction | facts.HandsMissed, at: int) -> None:
    standing.check_in(fact.member)
    change = fact.hands if isinstance(fact, facts.Sanction) else -fact.hands
    if (hands := standing.penalties.pop(fact.member, 0) + change) > 0:
        standing.penalties[fact.member] = hands


def _disqualification(standing: Standing, fact: facts.Disqualification, at: int) -> None:
    director = standing.director
    standing.check_stage("running")
    standing.check_in(fact.member)
    if standing.left < 2:
        raise Refusal("illegal", "Somebody must be left. Cancel the tournament instead.")
    _take_out(standing, fact.member)
    director.record(events.Disqualified(fact.member))
    director.record(events.ChipsIssued(-fact.stack))
    if share := director.players[fact.member].prize:
        # Theirs by a deal. It goes to first place, like any prize that is forfeited (TRN-27).
        director.record(events.PaidOut(fact.member, -share, "balance", "prize"))
        director.forfeited += share
    places.knock_out(director, [(fact.member,)])


def _chips_changed(standing: Standing, fact: facts.ChipsChanged, at: int) -> None:
    standing.director.record(events.ChipsIssued(fact.chips))
    if fact.chip:
        standing.races.add((fact.table, fact.chip))


def _last_hands(standing: Standing, fact: facts.LastHands, at: int) -> None:
    standing.check_stage("running")
    _stop_clock(standing, at)
    standing.last_hands = fact.hands
    standing.stacks.clear()


def _counted(standing: Standing, fact: facts.Counted, at: int) -> None:
    standing.stacks.update((m, chips) for m, chips in fact.stacks if standing.is_in(m))
    standing.just_counted.update(member for member, _ in fact.stacks)
    if standing.director.stage == "bagged":
        director = standing.director
        director.record(events.ChipsIssued(sum(standing.stacks.values()) - director.chips))
        director.record(events.Bagged(dict(standing.stacks)))


def _day_ended(standing: Standing, fact: facts.DayEnded, at: int) -> None:
    director, plan, hall = standing.director, standing.plan, standing.hall
    standing.check_stage("running")
    # Any other day stays ended, so that undoing yesterday's step leaves today's clock alone.
    if ends_flight := bool(plan.flight) and standing.day > len(plan.nights):
        standing.check_counted()
    _hand_for_hand(standing, facts.HandForHandSet(False), at)
    director.record(events.Bagged(dict(standing.stacks)))
    _stop_clock(standing, at)
    if standing.last_hands or not standing.clock.left_ms:
        standing.clock = clock.at_level(standing.timed_by, standing.clock.paying_level + 1)
    for table in tuple(hall.tables):
        hall.close(table)
    standing.last_hands, standing.bagged, standing.buttons = 0, True, ()
    if ends_flight:
        director.record(events.StageSet("bagged", at))
    else:
        standing.day += 1
        standing.unidentified = set(hall.waiting)


def _deal(standing: Standing, fact: facts.Deal, at: int) -> None:
    director, shares = standing.director, dict(fact.shares)
    if bar := talks.bar_to_deal(director, 0, floor=True):
        raise Refusal("illegal", bar)
    if director.busts or shares.keys() != {player.member for player in director.remaining()}:
        raise Refusal("stale", "A deal is between all the players left, and nobody else.")
    if sum(shares.values()) + fact.left_to_play != sum(talks.prizes_left(director)):
        raise Refusal("malformed", "The amounts must add up to the prizes that are left.")
    talks.make_deal(
        director, Talk(1, fact.kind, fact.left_to_play, (), False, shares, fact.witness)
    )


def _cancellation(standing: Standing, fact: facts.Cancellation, at: int) -> None:
    standing.check_stage(*UNDER_WAY)
    # It may refuse, which `cancel` does only after it has ended a round of hand for hand.
    cancelling.refunds(standing.director, fact.option, standing.stacks)
    cancelling.cancel(standing.director, fact.option, standing.stacks, at)
    _wind_up(standing, at)


def _payment(standing: Standing, fact: facts.Payout | facts.Repayment, at: int) -> None:
    amount = fact.amount if isinstance(fact, facts.Payout) else -fact.amount
    standing.owed[claim_of(fact.member, fact.amount, fact.form)] -= amount
    standing.paid[fact.member] += amount


def _write_off(standing: Standing, fact: facts.WriteOff, at: int) -> None:
    """It forgives no more than is still overpaid, so that it never creates a debt."""
    claim = fact.member, fact.ticket
    standing.owed[claim] += min(fact.amount, max(0, -standing.owed[claim]))


def _nothing(standing: Standing, fact: object, at: int) -> None:
    pass


_TAKE: dict[type, Callable[[Standing, Any, int], None]] = {
    facts.Replanned: _replanned,
    facts.Entry: _entry,
    facts.Purchase: _purchase,
    facts.FlightIn: _flight_in,
    facts.Started: _started,
    facts.RegistrationClosed: _registration_closed,
    facts.StacksInPlay: lambda s, fact, _: s.seats_in_play.add(fact.seat),
    facts.ClockChanged: _clock_changed,
    facts.Message: lambda s, fact, _: setattr(s, "message", fact.text),
    facts.Seating: _seating,
    facts.BreakOrder: lambda s, fact, _: s.director.record(events.BreakOrderSet(fact.tables)),
    facts.Knockout: _knockout,
    facts.HandForHandSet: _hand_for_hand,
    facts.HandFinished: lambda s, fact, _: s.finished_tables.add(fact.table),
    facts.RoundEnded: _round_ended,
    facts.Sanction: _sanction,
    facts.HandsMissed: _sanction,
    facts.Disqualification: _disqualification,
    facts.ChipsChanged: _chips_changed,
    facts.ChipWithdrawn: lambda s, fact, _: s.withdrawn_chips.add(fact.value),
    facts.LastHands: _last_hands,
    facts.Counted: _counted,
    facts.DayEnded: _day_ended,
    facts.Identified: lambda s, fact, _: s.unidentified.discard(fact.member),
    facts.PrizesEdited: _nothing,
    facts.Deal: _deal,
    facts.Cancellation: _cancellation,
    facts.Payout: _payment,
    facts.Repayment: _payment,
    facts.WriteOff: _write_off,
    facts.Undone: _nothing,
}
