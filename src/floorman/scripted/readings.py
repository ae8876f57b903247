"""Rules of thumb for the games other than Hold'em, on the scale of `strength.read_hand`."""

from collections.abc import Sequence
from itertools import combinations

from floorman.cards import lows, ranking
from floorman.cards.deck import Card, ace_low, card_text
from floorman.hand.halves import Half
from floorman.hand.variants import Variant
from floorman.scripted.strength import before_flop, outs_of

Reading = tuple[float, int]
"""Strength from 0 to 1, and outs."""

# By category, from high card up. More cards in the hand make every category worth less.
_OMAHA_MADE = (0.15, 0.36, 0.6, 0.76, 0.82, 0.88, 0.95, 0.99, 1.0)
_STUD_MADE = (0.15, 0.42, 0.68, 0.84, 0.88, 0.92, 0.97, 0.99, 1.0)
_SHORT_DECK_MADE = (0.1, 0.36, 0.62, 0.76, 0.86, 0.93, 0.97, 0.99, 1.0)
_EIGHT_ACE_LOW = 7


def read_board_game(game: Variant, hole: list[Card], board: list[Card]) -> Reading:
    high, *low = game.halves
    twos = [list(two) for two in combinations(hole, 2)]
    if not board:
        best = sorted([before_flop(*map(card_text, two)) for two in twos], reverse=True)[:3]
        spare = 0.12 if len(game.deck) < 52 else 0.04 * (len(hole) - 2)
        wheel_cards = sum(rank < 4 for rank in _low_ranks(hole)) - 1.5 if low else 0
        return sum(best) / len(best) - spare + 0.06 * wheel_cards, 0
    value = high.rank(hole, board)
    kind = ranking.category(value)
    made = (_OMAHA_MADE if len(hole) > 2 else _SHORT_DECK_MADE)[kind - 1]
    if kind == ranking.category(ranking.strength(board)):
        made = 0.15
    made += 0.006 * (ranking.ranks_of(value)[0] - 8)
    usable = [two for two in twos if len(hole) == 2 or _work_together(two)]
    outs = max([outs_of(two, board) for two in usable], default=0) if len(board) < 5 else 0
    return max(made, _omaha_low(low[0], hole, board) if low else 0), outs


def _work_together(two: list[Card]) -> bool:
    return two[0] & 3 == two[1] & 3 or 0 < abs((two[0] >> 2) - (two[1] >> 2)) < 3


def _omaha_low(low: Half, hole: list[Card], board: list[Card]) -> float:
    own, common = _low_ranks(hole), _low_ranks(board)
    lowest_two = sum(own[:2]) if len(own) > 1 else 99
    if low.rank(hole, board):
        return 0.85 - 0.05 * lowest_two
    return 0.65 - 0.05 * lowest_two if len(common) > 1 and len(board) < 5 else 0


def read_stud(game: Variant, cards: list[Card], showing: Sequence[list[Card]]) -> Reading:
    """`showing` is each opponent's up cards."""
    readings = [
        _stud_high(cards, showing) if half.name == "high" else (_stud_low(half, cards), 0)
        for half in game.halves
    ]
    return max(readings)


def _stud_high(cards: list[Card], showing: Sequence[list[Card]]) -> Reading:
    value, to_come = ranking.strength(cards), 7 - len(cards)
    made = _STUD_MADE[ranking.category(value) - 1] + 0.014 * (ranking.ranks_of(value)[0] - 6)
    suits = [card & 3 for card in cards]
    if len(cards) == 3:
        return max(made + 0.22, 0.62 * (len(set(suits)) == 1)), 0
    beaten = any(ranking.strength(up) > value for up in showing)
    return 0.15 if beaten else made + 0.03 * to_come, outs_of(cards, []) if to_come else 0


def _stud_low(low: Half, cards: list[Card]) -> float:
    value, ranks = low.rank(cards, []), _low_ranks(cards)
    unpaired = sorted({ace_low(card) >> 2 for card in cards})
    made = 1.3 - 0.08 * unpaired[4] if value and len(unpaired) > 4 else 0.1
    needed, to_come = 5 - len(ranks), 7 - len(cards)
    if not ranks or not 0 < needed < to_come + (needed == 1):
        return made
    return max(made, 0.72 + 0.11 * to_come - 0.21 * needed - 0.01 * ranks[-1])


def _low_ranks(cards: Sequence[Card]) -> list[int]:
    """The different ranks from ace (0) to eight, rising."""
    return sorted({rank for card in cards if (rank := ace_low(card) >> 2) <= _EIGHT_ACE_LOW})


def read_draw(hole: list[Card], draws_left: int) -> Reading:
    kept = cards_to_keep(hole, draws_left)
    top = max([(ace_low(card) if len(hole) == 4 else card) >> 2 for card in kept], default=12)
    if len(kept) == len(hole):
        return 0.95 - (0.04 if len(hole) == 4 else 0.08) * (top - 5), 0
    if not draws_left:
        return 0.1, 0
    # A badugi's card must be of the right suit too.
    each_card = 0.24 if len(hole) == 4 else 0.17
    return 0.82 + 0.06 * draws_left - each_card * (len(hole) - len(kept)) - 0.015 * top, 0


def cards_to_keep(hole: list[Card], draws_left: int) -> list[Card]:
    """In badugi, which has four cards, or deuce-to-seven. Fewer draws make it less choosy."""
    if len(hole) == 4:
        playing = lows.badugi_cards(hole)
        worst = 12 if len(playing) == 4 and draws_left < 3 else 8
        return [card for card in playing if ace_low(card) >> 2 <= worst]
    unpaired = sorted({card >> 2: card for card in hole}.values())
    worst = (12, 8, 7, 6)[draws_left]
    if ranking.category(ranking.strength(hole)) == ranking.HIGH_CARD and max(hole) >> 2 <= worst:
        return hole
    return [card for card in unpaired[:4] if card >> 2 <= (7 if draws_left < 2 else 6)]
