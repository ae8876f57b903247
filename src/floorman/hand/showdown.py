"""Showing, mucking, and awarding each pot by board and half."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from floorman.cards.deck import UNKNOWN, Card, card_text
from floorman.hand.events import Awarded, Ended, Mucked, Shown
from floorman.hand.pots import Pot, pots, split
from floorman.hand.rake import take_rake
from floorman.hand.state import HandState
from floorman.hand.variants import Variant
from floorman.refusal import Refusal


def showing_order(hand: HandState) -> list[int]:
    """HND-9. With no bet, from whoever was first to act: in stud, the best hand showing."""
    live = hand.live
    first = live.index(hand.aggressor) if hand.aggressor in live else bisect_left(live, hand.opener)
    return live[first:] + live[:first]


def show(hand: HandState, player: int, cards: Sequence[Card]) -> None:
    """Turn cards up for the whole table. A card that was dealt as unknown becomes known."""
    hole = hand.holes[player]
    cards = tuple(dict.fromkeys(cards))
    new = [card for card in cards if card not in hole]
    if UNKNOWN in cards or len(new) > hole.count(UNKNOWN):
        wrong = card_text(new[-1] if new else UNKNOWN)
        raise Refusal("illegal", f"{wrong} is not one of the player's cards.")
    if player in hand.mucked and not hand.over:
        raise Refusal("illegal", "A mucked hand is dead (HND-18).")
    places: tuple[int, ...] = ()
    if hand.has_draws_left:
        unknown = (place for place, card in enumerate(hole) if card == UNKNOWN)
        places = tuple(hole.index(card) if card in hole else next(unknown) for card in cards)
    hand.record(Shown(player, cards, places))


def muck(hand: HandState, player: int) -> None:
    if hand.to_act is not None or player not in hand.live or player in hand.mucked:
        raise Refusal("illegal", "Only a live hand can be mucked, once the betting is over.")
    if hand.is_tabled(player):
        raise Refusal("illegal", "A hand that is shown cannot be mucked (HND-18).")
    hand.record(Mucked(player))


def turn_up(hand: HandState) -> None:
    """HND-10."""
    for player in showing_order(hand):
        if player not in hand.mucked and not hand.is_tabled(player):
            hand.record(Shown(player, tuple(hand.holes[player])))


def show_down(hand: HandState) -> None:
    """In order, each shows a hand that wins or ties something so far, and mucks one that cannot."""
    contests = [
        (pot.players, half.rank, board)
        for pot in pots(hand)
        if len(pot.players) > 1
        for board in _boards_for(hand, pot)
        for half in hand.variant.halves
    ]
    best = [0] * len(contests)
    for player in showing_order(hand):
        if player in hand.mucked:
            continue
        hole = hand.holes[player]
        in_front = False
        for index, (players, rank, board) in enumerate(contests):
            if player in players and (value := rank(hole, board)) and value >= best[index]:
                best[index] = value
                in_front = True
        if not hand.is_tabled(player):
            hand.record(Shown(player, tuple(hole)) if in_front else Mucked(player))


def award(hand: HandState) -> None:
    """Cards speak: only shown hands can win a contested pot (HND-18)."""
    middle = pots(hand)
    take_rake(hand, middle)
    unit = hand.setup.unit
    for number, pot in enumerate(middle):
        claimants = [player for player in pot.players if player not in hand.mucked]
        # The last hand left has won, even if its owner then throws it away.
        claimants = claimants or [max(pot.players, key=hand.mucked.index)]
        if len(claimants) == 1:
            if pot.amount:
                hand.record(Awarded(claimants[0], pot.amount, number, 0, 0))
            continue
        boards = _boards_for(hand, pot)
        for board, on_board in enumerate(split(pot.amount, len(boards), unit)):
            halves = _winners_by_half(hand, claimants, boards[board])
            for half, player, share in shares(halves, on_board, unit):
                if share:
                    hand.record(Awarded(player, share, number, board, half))
    hand.record(Ended())


def shares(halves: dict[int, list[int]], amount: int, unit: int) -> Iterator[tuple[int, int, int]]:
    """Each half, winner and share (HND-7, HND-8)."""
    last_winners: list[int] = []
    odd_chips = 0
    for half, on_half in zip(halves, split(amount, len(halves), unit), strict=True):
        winners = halves[half]
        if last_winners and set(winners) == set(last_winners):
            # Players who tie both ways share evenly: the odd chips go on round, and do not restart.
            winners = last_winners[odd_chips:] + last_winners[:odd_chips]
        for player, share in zip(winners, split(on_half, len(winners), unit), strict=True):
            yield half, player, share
        last_winners, odd_chips = winners, on_half // unit % len(winners)


def _boards_for(hand: HandState, pot: Pot) -> list[list[Card]]:
    """A pot is run twice only if all who can win it agreed (CSH-8)."""
    if hand.twice and not all(player in hand.twice for player in pot.players):
        return hand.boards[: hand.setup.boards]
    return hand.boards


def _winners_by_half(
    hand: HandState, claimants: list[int], board: list[Card]
) -> dict[int, list[int]]:
    tabled = [player for player in claimants if hand.is_tabled(player)]
    winners = best_hands(hand.variant, hand.holes, tabled, board) if len(tabled) > 1 else {}
    return winners or {0: tabled or claimants}


def best_hands(
    variant: Variant, holes: list[list[Card]], players: list[int], board: list[Card]
) -> dict[int, list[int]]:
    """For each half that someone qualifies for, its winners in the order of the odd chips."""
    winners = {}
    for number, half in enumerate(variant.halves):
        ranks = [half.rank(holes[player], board) for player in players]
        if best := max(ranks):
            tied = [p for p, r in zip(players, ranks, strict=True) if r == best]
            if half.odd_chip_by_card:
                tied.sort(key=lambda player: max(holes[player]), reverse=True)
            winners[number] = tied
    return winners
