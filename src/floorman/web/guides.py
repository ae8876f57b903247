"""How each game is played, for someone who has never played it."""

from msgspec import Struct

Example = tuple[str, str]
"""Cards, and what they are called."""


class Guide(Struct, frozen=True):
    summary: str
    steps: tuple[str, ...]
    ladder: tuple[Example, ...] = ()
    """Hands from the best down."""
    low_ladder: tuple[Example, ...] = ()
    """For the other half of the pot."""


_STRAIGHT_FLUSH = "Th 9h 8h 7h 6h", "Straight flush"
_QUADS = "Qs Qh Qd Qc 7s", "Four of a kind"
_FULL_HOUSE = "Ks Kh Kd 8c 8s", "Full house"
_FLUSH = "Ad Jd 9d 7d 6d", "Flush"
_BELOW_A_FLUSH = (
    ("Ts 9h 8d 7c 6s", "Straight"),
    ("7s 7h 7d Kc 9s", "Three of a kind"),
    ("Js Jh 6d 6c As", "Two pair"),
    ("Ts Th Ad 8c 6s", "Pair"),
    ("As Qh 9d 7c 6s", "High card"),
)
_HIGH = (_STRAIGHT_FLUSH, _QUADS, _FULL_HOUSE, _FLUSH, *_BELOW_A_FLUSH)
_ACE_TO_FIVE = (
    ("5s 4h 3d 2c As", "The wheel: the best low"),
    ("6s 4s 3s 2s As", "Six low: a flush does not count"),
    ("7s 6h 5d 4c 3s", "Seven low: nor does a straight"),
    ("8s 4h 3d 2c As", "Eight low: the top card is compared first"),
)
_EIGHT_OR_BETTER = (*_ACE_TO_FIVE, ("8s 7h 6d 5c 4s", "The worst hand that qualifies"))
_DEUCE_TO_SEVEN = (
    ("7s 5h 4d 3c 2s", "Seven-five: the best hand"),
    ("7s 6h 5d 4c 2s", "Seven-six"),
    ("8s 5h 4d 3c 2s", "Eight low"),
    ("As 5h 4d 3c 2s", "Ace high, and no straight"),
    ("2s 2h 5d 4c 3s", "A pair loses to any unpaired hand above"),
    ("6s 5h 4d 3c 2s", "A straight is worse still"),
)

_BLINDS = "The two players left of the button post the blinds."
_BOARD = (
    "Five shared cards come face up: three (the flop), then one (the turn), then one (the river). "
    "There is betting after each, starting left of the button."
)
_TWO_AND_THREE = (
    "Your hand is exactly two of your own cards and exactly three from the board. One heart in "
    "your hand makes no flush, even with four on the board."
)
_SPLIT = (
    "Half of the pot goes to the best high hand, and half to the best low: five different ranks "
    "from ace to eight. You may use different cards for each half, and may win both. With no "
    "low, the high hand takes it all."
)
_STUD_DEAL = "Everyone antes, and gets two cards face down and one face up. There is no button."
_LOW_CARD_STARTS = (
    "The lowest card showing must bring it in with a small forced bet, or complete to a full "
    "one. Aces are high here. The others fold, call, or complete and then raise."
)
_STUD_STREETS = (
    "Three more cards come face up and a last one face down, with betting after each. The {} "
    "hand showing speaks first. In fixed limit, bets double from the fifth card."
)
_DRAW = "In turn, each player throws away any cards and gets as many new ones, or stands pat."
_THREE_DRAWS = (
    f"{_DRAW} There are three draws, with betting after each. In fixed limit, bets double after "
    "the second."
)
_LOWBALL = (
    "The lowest hand wins. Aces are high, and pairs, straights and flushes count against you."
)


def _deal(cards: str) -> str:
    return f"{_BLINDS} Everyone gets {cards} cards face down, and there is a round of betting."


GUIDES = {
    "holdem": Guide(
        "Two cards each and five shared. The best five win.",
        (_deal("two"), _BOARD, "The best five of your own cards and the board win the pot."),
        _HIGH,
    ),
    "omaha": Guide(
        "Four cards each, of which you must use exactly two.",
        (_deal("four"), _BOARD, _TWO_AND_THREE),
        _HIGH,
    ),
    "omaha5": Guide(
        "Omaha with a fifth card. You still use exactly two.",
        (_deal("five"), _BOARD, _TWO_AND_THREE),
        _HIGH,
    ),
    "omaha_hi_lo": Guide(
        "Omaha in which the best high hand and the best low split the pot.",
        (_deal("four"), _BOARD, _TWO_AND_THREE, _SPLIT),
        _HIGH,
        _EIGHT_OR_BETTER,
    ),
    "stud": Guide(
        "Seven cards of your own, four of them face up. Nothing is shared.",
        (
            _STUD_DEAL,
            _LOW_CARD_STARTS,
            _STUD_STREETS.format("highest")
            + " If a pair shows on the fourth card, anyone may make the double bet early.",
            "The best five of your seven cards win the pot.",
        ),
        _HIGH,
    ),
    "stud_hi_lo": Guide(
        "Stud in which the best high hand and the best low split the pot.",
        (_STUD_DEAL, _LOW_CARD_STARTS, _STUD_STREETS.format("highest"), _SPLIT),
        _HIGH,
        _EIGHT_OR_BETTER,
    ),
    "razz": Guide(
        "Stud in which the lowest hand wins.",
        (
            _STUD_DEAL,
            "The highest card showing must bring it in with a small forced bet, or complete to a "
            "full one. The others fold, call, or complete and then raise.",
            _STUD_STREETS.format("lowest"),
            "The lowest five of your seven cards win. Aces are low, straights and flushes do not "
            "count, and pairs count against you.",
        ),
        (*_ACE_TO_FIVE, ("As Ah 4d 3c 2s", "A pair loses to any unpaired hand")),
    ),
    "short_deck": Guide(
        "Hold'em with 36 cards, sixes to aces. A flush beats a full house.",
        (
            "Everyone antes, and the button posts the only blind. Everyone gets two cards face "
            "down, and betting starts left of the button.",
            _BOARD,
            "The best five cards win. A flush beats a full house, and A-6-7-8-9 is the lowest "
            "straight.",
        ),
        (_STRAIGHT_FLUSH, _QUADS, _FLUSH, _FULL_HOUSE, *_BELOW_A_FLUSH),
    ),
    "single_draw": Guide(
        "Five hidden cards and one draw. The lowest hand wins.",
        (_deal("five"), f"{_DRAW} Then comes the last round of betting.", _LOWBALL),
        _DEUCE_TO_SEVEN,
    ),
    "triple_draw": Guide(
        "Five hidden cards and three draws. The lowest hand wins.",
        (_deal("five"), _THREE_DRAWS, _LOWBALL),
        _DEUCE_TO_SEVEN,
    ),
    "badugi": Guide(
        "Four hidden cards and three draws, aiming for low cards in four suits.",
        (
            _deal("four"),
            _THREE_DRAWS,
            "Only cards that differ in both rank and suit play. The hand with the most such cards "
            "wins, and then the lowest. Aces are low.",
        ),
        (
            ("4s 3h 2d Ac", "The best badugi"),
            ("Ks Qh Jd Tc", "The worst badugi still beats any three cards"),
            ("3h 2d Ac 9c", "Three cards: the second club does not play"),
            ("2d Ac 2s 7c", "Two cards"),
        ),
    ),
    "horse": Guide(
        "Five fixed-limit games in turn: Hold'em, Omaha high-low, razz, stud and stud high-low.",
        ("The button and the blinds wait where they are while the stud games are played.",),
    ),
    "eight_game": Guide(
        "Triple draw, the five games of HORSE, no-limit Hold'em and pot-limit Omaha, in turn.",
        (
            "The button and the blinds wait where they are while the stud games are played.",
            "The no-limit and pot-limit games have smaller blinds, to keep the pots alike.",
        ),
    ),
    "holdem_omaha": Guide(
        "No-limit Hold'em and pot-limit Omaha, in turn.", ("Both have the same blinds.",)
    ),
    "dealers_choice": Guide(
        "The players take turns to pick the game.",
        (
            "The table starts with Hold'em. While a game is being played, the next player to the "
            "left picks the one to follow. If they do not, the same game goes on.",
            "Each game lasts one hand more than an orbit, so the choice travels with the button.",
        ),
    ),
}
