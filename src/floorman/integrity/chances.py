"""Finding in one hand the chances that each measure counts."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

from floorman.integrity import measures
from floorman.integrity.holdings import GRADES, WEAK
from floorman.integrity.measures import BIG_POT, CHEAP_CALL, Measure
from floorman.integrity.summary import Move, Summary

Chance = tuple[Measure, int, int, int, bool]
"""The measure, who had the chance and against whom, its situation, and whether it was taken."""

AnySummary = Summary[Any, Any]

SETTINGS = 3
"""Full tables, short ones and fixed limit are played too differently to be compared."""


def setting_of(hand: AnySummary) -> int:
    return 2 if hand.fixed_limit else int(len(hand.players) <= 3)


def chances_in(hand: AnySummary) -> Iterator[Chance]:
    big = BIG_POT * hand.big_blind / (2 if hand.fixed_limit else 1)
    playing: set[int] = set()
    before = None
    for move in hand.moves:
        me, bettor, bets = move.player, move.bettor, move.kind == "raise"
        with_chips = [p for p in move.live if p not in move.all_in] if move.all_in else move.live
        if len(with_chips) == 2 and me in with_chips:
            other = sum(with_chips) - me
            if not move.all_in:
                situation = _turn(move, before) * GRADES + move.grade
                yield measures.BETS_ALONE, me, other, situation, bets
                if move.street and move.call and move.grade == WEAK:
                    yield measures.WEAK_CALLS, me, other, int(move.street > 2), move.kind != "fold"
            elif move.street and not move.call:
                yield measures.BETS_BESIDE_ALL_IN, me, other, move.grade, bets
        if bettor is not None:
            if move.pot >= 2 * big and move.pot >= CHEAP_CALL * move.call:
                yield measures.CHEAP_FOLDS, me, bettor, 0, move.kind == "fold"
            if bettor in with_chips and any(
                p in playing and p != me and p != bettor for p in with_chips
            ):
                situation = bool(move.street) * GRADES + move.grade
                yield measures.RAISES_OVER_THIRD, me, bettor, situation, bets
        if playing and not move.street and move.call and me not in playing:
            blinds = move.call / hand.big_blind
            situation = ((blinds > 1) + (blinds > 4)) * GRADES + move.grade
            for other in playing:
                yield measures.POTS_JOINED, me, other, situation, move.kind != "fold"
        if move.kind != "fold":
            playing.add(me)
        before = move
    if len(playing) > 1:
        yield from _losses(hand, playing, big)
    if hand.all_in:
        yield from _all_in_faced(hand)


def _turn(move: Move, before: Move | None) -> int:
    """Before the flop, unraised or raised; after it, facing a bet, first to speak or checked to."""
    if not move.street:
        return int(move.bettor is not None)
    return 2 if move.call else 4 if before and before.street == move.street else 3


def _losses(hand: AnySummary, playing: set[int], big: float) -> Iterator[Chance]:
    for me, other in permutations(playing, 2):
        lost = passed(hand, me, other) >= big
        gave = lost and (me not in hand.live or hand.paid_with[me] == WEAK)
        yield measures.GIFTS, me, other, int(len(playing) > 2), gave
        if lost:
            yield measures.BIG_POTS_LOST, me, other, 0, True
            yield measures.BIG_POTS_LOST, other, me, 0, False


def passed(hand: AnySummary, giver: int, taker: int) -> float:
    """The chips that went from one to the other. Winners share each loss by what they gained."""
    lost, gained = hand.put_in[giver] - hand.won[giver], hand.won[taker] - hand.put_in[taker]
    if lost <= 0 or gained <= 0:
        return 0
    gains = sum([won - put for won, put in zip(hand.won, hand.put_in, strict=True) if won > put])
    return lost * gained / gains


def _all_in_faced(hand: AnySummary) -> Iterator[Chance]:
    """Each two players who had chips behind when a third went all-in."""
    after = [move for move in hand.moves if move.all_in]
    if not after:
        return
    first = after[0]
    quiet = not any(move.kind == "raise" for move in after) and after[-1].street > first.street
    stayed = {p for p in hand.live if p not in hand.all_in} if quiet else set()
    facing = [p for p in first.live if p not in first.all_in]
    for me, other in permutations(facing, 2):
        together = me in stayed and other in stayed
        yield measures.CHECKED_DOWN, me, other, int(first.street > 0), together
