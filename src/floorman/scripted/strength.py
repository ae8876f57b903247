"""A quick reading of a Hold'em hand, from 0 (hopeless) to 1 (the nuts). Rules of thumb only."""

from functools import cache

from floorman.cards import ranking
from floorman.cards.deck import DECK, Card, card_text

_card = {card_text(card): card for card in DECK}.__getitem__
_MADE = {
    ranking.TRIPS: 0.84,
    ranking.STRAIGHT: 0.87,
    ranking.FLUSH: 0.91,
    ranking.FULL_HOUSE: 0.96,
    ranking.QUADS: 0.99,
    ranking.STRAIGHT_FLUSH: 1.0,
}


def known(texts: list[str]) -> list[Card]:
    """Cards that are face down are left out."""
    return [_card(text) for text in texts if text != "??"]


def read_hand(hole_text: list[str], board_text: list[str]) -> tuple[float, int]:
    """Its strength as it stands, and the outs that it has to a straight or a flush."""
    if not board_text:
        return before_flop(*hole_text), 0
    hole, board = list(map(_card, hole_text)), list(map(_card, board_text))
    return _made(hole, board), outs_of(hole, board) if len(board) < 5 else 0


@cache
def before_flop(one: str, other: str) -> float:
    low_card, high_card = sorted([_card(one), _card(other)])
    high, low = high_card >> 2, low_card >> 2
    if high == low:
        return 0.52 + 0.04 * high
    suited = high_card & 3 == low_card & 3
    return 0.06 + 0.038 * high + 0.026 * low + 0.07 * suited + 0.05 * (high - low <= 2)


def _made(hole: list[Card], board: list[Card]) -> float:
    kind = ranking.category(ranking.strength(hole + board))
    low, high = min(hole) >> 2, max(hole) >> 2
    if kind == ranking.category(ranking.strength(board)):
        return 0.08 + 0.018 * high
    if kind in _MADE:
        return _MADE[kind]
    ranks = {card >> 2 for card in board}
    if low != high and low in ranks and high in ranks:
        return 0.8
    paired = high if high in ranks or low == high else low if low in ranks else 0
    overcards = len([rank for rank in ranks if rank > paired])
    return max(0.3, 0.62 + 0.01 * low - 0.14 * overcards)


def outs_of(hole: list[Card], board: list[Card]) -> int:
    by_suit, held, outs = [0, 0, 0, 0], 0, 0
    for card in hole + board:
        by_suit[card & 3] += 1
        held |= 1 << (card >> 2)
    if 4 in by_suit and any(by_suit[card & 3] == 4 for card in hole):
        outs = 9
    if held & held >> 1 & held >> 2 & held >> 3:
        outs += 6 if outs else 8
    return outs
