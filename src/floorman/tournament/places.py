"""Who finishes where, and what that pays (TRN-20 to TRN-22, TRN-27)."""

from collections.abc import Callable, Sequence
from copy import copy
from itertools import groupby, zip_longest

from msgspec.structs import replace

from floorman.money.division import apportion
from floorman.rules.settings import TieRule, TournamentRules
from floorman.tournament.events import (
    BustsNoted,
    EnvelopesFilled,
    FeesTaken,
    KnockedOut,
    Placed,
    PlacedFromFlights,
    PrizesSet,
    StageSet,
)
from floorman.tournament.payments import pay_bounty, pay_prize
from floorman.tournament.prizes import mystery_envelopes, paid_places, prizes_for
from floorman.tournament.state import Bust, Director, Player

Tie = tuple[int, ...]

_WORSE_FIRST: dict[TieRule, Callable[[Bust], tuple[int | bytes, ...]]] = {
    "shared": lambda bust: (),
    "stack_then_shared": lambda bust: (bust.stack,),
    "stack_hand_position_lot": lambda b: (b.stack, b.hand_rank, -b.position, b.lot),
}


def rank_busts(busts: Sequence[Bust], rules: TournamentRules) -> list[Tie]:
    """Those knocked out in one hand, from the lowest place up."""
    tables = sorted({bust.table for bust in busts})
    if len(tables) > 1 and rules.ties_across_tables != "shared":
        return _rank(busts, rules.ties_across_tables)
    # Tables cannot be compared, so the best of each share a place, and so on down.
    by_table = [
        _rank([bust for bust in busts if bust.table == table], rules.ties_same_table)[::-1]
        for table in tables
    ]
    return [sum(ties, ()) for ties in zip_longest(*by_table, fillvalue=())][::-1]


def _rank(busts: Sequence[Bust], rule: TieRule) -> list[Tie]:
    key = _WORSE_FIRST[rule]
    busts = [_comparable(bust, busts) for bust in busts]
    return [tuple(b.member for b in tied) for _, tied in groupby(sorted(busts, key=key), key)]


def _comparable(bust: Bust, busts: Sequence[Bust]) -> Bust:
    """A mix's tables may be on different games, and hands of two games cannot be compared."""
    unlike = any(other.stack == bust.stack and other.variant != bust.variant for other in busts)
    return replace(bust, hand_rank=0) if unlike else bust


def places_paid(director: Director) -> int:
    if director.prizes is not None:
        return len(director.prizes)
    field = director.places_to_give
    return paid_places(director.plan, director.entries, field, director.prize_pool) if field else 0


def prize_list(director: Director) -> list[int]:
    """As published or, until then, as it would be if entries closed now."""
    return prizes_now(director) if director.prizes is None else director.prizes


def prizes_now(director: Director) -> list[int]:
    field = director.places_to_give
    return prizes_for(director.plan, director.entries, field, director.prize_pool) if field else []


def prize_for(director: Director, place: int) -> int:
    deal, prizes = director.deal, prize_list(director)
    prize = prizes[place - 1] if place <= len(prizes) else 0
    if deal and place <= len(director.deal_shares):
        prize = deal.left_to_play if place == 1 else 0
    return prize + director.forfeited * (place == 1)


def fix_prizes(director: Director) -> None:
    director.record(PrizesSet(tuple(prize_list(director))))
    give_places(director)


def knock_out(director: Director, ties: Sequence[Tie], at: int = 0) -> None:
    """From the lowest place up."""
    for tie in ties:
        director.record(KnockedOut(tie, at))
    give_places(director)


def end_round(director: Director) -> None:
    """Place those who went out in a round of hand for hand, or of a shootout, where all tie."""
    if busts := director.busts:
        plan = director.plan
        everyone = tuple(bust.member for bust in busts)
        director.record(BustsNoted(()))
        knock_out(
            director, [everyone] if plan.shootout else rank_busts(busts, plan.rules.tournament)
        )


def give_places(director: Director) -> None:
    """Each place is paid as it is given."""
    if director.prizes is None:
        return
    for tie in director.unplaced.copy():
        last = director.places_to_give
        place = last - len(tie) + 1
        total = sum(prize_for(director, each) for each in range(place, last + 1))
        shares = zip(tie, apportion(total, [1] * len(tie)), strict=True)
        due = {member: share + _due_by_deal(director, member) for member, share in shares}
        forfeited = sum(due.pop(m) for m in tie if director.players[m].disqualified)
        director.record(Placed(tie, place, forfeited))
        for member, prize in due.items():
            pay_prize(director, member, prize)
    fill_envelopes(director)


def _due_by_deal(director: Director, member: int) -> int:
    """A share waits for its owner's place, since until then they can forfeit it (TRN-27)."""
    shares = director.deal_shares
    return shares[member] - director.players[member].prize if member in shares else 0


def pay_deal(director: Director) -> None:
    """Ahead of the places."""
    for player in director.remaining():
        if share := _due_by_deal(director, player.member):
            pay_prize(director, player.member, share)


def players_for_final(flight: Director) -> tuple[Player, ...]:
    players = {member: copy(player) for member, player in flight.players.items()}
    for short_by, tie in enumerate(reversed(flight.unplaced), 1):
        for member in tie:
            players[member].short_by = short_by
    return tuple(players.values())


def place_those_out_in_flights(final: Director) -> None:
    """Flights cannot be compared, so the last out of each share a place, and so on down."""
    out = sorted((p for p in final.players.values() if p.out), key=lambda player: player.short_by)
    place = final.left + 1
    for _, tied in groupby(out, lambda player: player.short_by):
        tie = tuple(player.member for player in tied)
        final.record(PlacedFromFlights(tie, place))
        place += len(tie)


def fill_envelopes(director: Director) -> None:
    """Mystery bounties begin when everyone left is in the money."""
    plan = director.plan
    mystery = plan.bounty and plan.bounties == "mystery" and director.envelopes is None
    if mystery and 1 < director.left <= len(director.prizes or ()):
        amounts = mystery_envelopes(director.left, director.entries * plan.bounty, plan.prize_unit)
        director.record(EnvelopesFilled(tuple(amounts)))


def prizes_left_are_equal(director: Director) -> bool:
    return (
        director.prizes is not None
        and director.plan.rules.tournament.ends_on_equal_prizes
        and prize_for(director, 1) == prize_for(director, director.left) > 0
    )


def finish(director: Director, stacks: dict[int, int], now: int) -> None:
    """Those left are placed by their stacks, and take the bounties that nobody won."""
    last = sorted(director.remaining(), key=lambda player: stacks.get(player.member, 0))
    ties = groupby(last, lambda player: stacks.get(player.member, 0))
    knock_out(director, [tuple(player.member for player in tied) for _, tied in ties])
    last = last or [player for player in director.players.values() if player.place == 1]
    for player in last:
        pay_bounty(director, player.member, player.head)
    unclaimed = director.held - director.fees
    assert unclaimed == 0 or (unclaimed > 0 and director.plan.bounty), "the prizes do not add up"
    for player, share in zip(last, apportion(unclaimed, [1] * len(last)), strict=True):
        pay_bounty(director, player.member, share)
    if director.held:
        director.record(FeesTaken(director.held))
    director.record(StageSet("finished", now))
