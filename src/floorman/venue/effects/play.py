"""What happens at the tables: moves, knock-outs, hand for hand, penalties and chips."""

from hashlib import sha256

from msgspec.structs import replace

from floorman.refusal import Refusal
from floorman.tournament import events, places
from floorman.tournament.bounties import take_bounty
from floorman.tournament.state import Bust
from floorman.venue import facts
from floorman.venue.standing import Standing


def take_seating(standing: Standing, fact: facts.Seating, at: int) -> None:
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


def take_knockout(standing: Standing, fact: facts.Knockout, at: int) -> None:
    director = standing.director
    standing.check_stage("running")
    losers = [loser for loser in fact.losers if standing.is_in(loser.member)]
    if not losers:
        standing.check_in(fact.losers[0].member)
    if len(losers) >= standing.left:
        raise Refusal("illegal", "Somebody must be left.")
    busts = tuple(_bust(standing, loser, fact.lot) for loser in losers)
    for loser, bust in zip(losers, busts, strict=True):
        standing.take_out(bust.member)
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


def take_hand_for_hand(standing: Standing, fact: facts.HandForHandSet, at: int) -> None:
    standing.check_stage("running")
    take_round_ended(standing, facts.RoundEnded(), at)
    standing.director.record(events.HandForHand(fact.on))
    standing.round = int(fact.on)


def take_round_ended(standing: Standing, fact: facts.RoundEnded, at: int) -> None:
    if not standing.plan.shootout:
        places.end_round(standing.director)
    standing.round += standing.director.hand_for_hand
    standing.finished_tables.clear()


def take_sanction(standing: Standing, fact: facts.Sanction | facts.HandsMissed, at: int) -> None:
    standing.check_in(fact.member)
    change = fact.hands if isinstance(fact, facts.Sanction) else -fact.hands
    if (hands := standing.penalties.pop(fact.member, 0) + change) > 0:
        standing.penalties[fact.member] = hands


def take_disqualification(standing: Standing, fact: facts.Disqualification, at: int) -> None:
    director = standing.director
    standing.check_stage("running")
    standing.check_in(fact.member)
    if standing.left < 2:
        raise Refusal("illegal", "Somebody must be left. Cancel the tournament instead.")
    standing.take_out(fact.member)
    director.record(events.Disqualified(fact.member))
    director.record(events.ChipsIssued(-fact.stack))
    if share := director.players[fact.member].prize:
        # Theirs by a deal, and due at once. It is forfeited with their place's prize (TRN-27).
        director.record(events.PaidOut(fact.member, -share, "balance", "prize"))
    places.knock_out(director, [(fact.member,)])


def take_chips_changed(standing: Standing, fact: facts.ChipsChanged, at: int) -> None:
    standing.director.record(events.ChipsIssued(fact.chips))
    if fact.chip:
        standing.races.add((fact.table, fact.chip))
