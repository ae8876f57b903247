"""A card is an int: its rank is `card >> 2` (0 is the deuce) and its suit `card & 3`.

Suits run clubs, diamonds, hearts, spades, so the higher int wins a draw (HND-21).
"""

from floorman.refusal import Refusal

Card = int

RANKS = "23456789TJQKA"
SUITS = "cdhs"

UNKNOWN: Card = -1
DECK: tuple[Card, ...] = tuple(range(52))
SHORT_DECK = DECK[16:]
"""Sixes to aces."""

# "??" comes last, where the index UNKNOWN finds it.
_TEXTS = (*(rank + suit for rank in RANKS for suit in SUITS), "??")
_CARDS = {_TEXTS[card].lower(): card for card in (*DECK, UNKNOWN)}


def card_text(card: Card) -> str:
    return _TEXTS[card]


def ace_low(card: Card) -> int:
    """The card's place in a deck that runs from the ace of clubs up to the king of spades."""
    return (card + 4) % 52


def parse_cards(text: str) -> list[Card]:
    """Read "AsKd" or "As Kd". "??" is a card that nobody saw."""
    joined = "".join(text.split())
    cards = []
    for start in range(0, len(joined), 2):
        written = joined[start : start + 2]
        card = _CARDS.get(written.lower())
        if card is None:
            raise Refusal(
                "malformed",
                f"{written!r} is not a card. Write a rank (2-9, T, J, Q, K, A) and a suit "
                "(c, d, h, s), as in As, or ?? for an unknown card.",
            )
        cards.append(card)
    return cards
