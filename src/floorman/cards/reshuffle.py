"""Shuffling the discards of a draw game when the deck runs out."""

from collections.abc import Sequence
from hashlib import shake_256

from floorman.cards.deck import UNKNOWN, Card

_KEY_BYTES = 8


def reshuffled(discards: Sequence[Card], deck: Sequence[Card]) -> list[Card]:
    """The whole deck's order is the key, so the hand's one secret still decides every card."""
    if UNKNOWN in deck:
        # To an onlooker, even a discard that was shown could now be anywhere.
        return [UNKNOWN] * len(discards)
    seed = b"discards" + bytes(deck)
    stream = shake_256(seed).digest(_KEY_BYTES * len(discards))
    keys = [stream[start : start + _KEY_BYTES] for start in range(0, len(stream), _KEY_BYTES)]
    return [card for _, card in sorted(zip(keys, discards, strict=True))]
