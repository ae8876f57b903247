"""The one secret of a hand, from which its deck and the salts of its commitment derive."""

import struct
from hashlib import sha256, shake_256

from floorman.cards.deck import DECK, Card

SECRET_BYTES = 32
_SALT_BYTES = 16
_SALTS = struct.Struct(f"{_SALT_BYTES}s" * len(DECK))
_SORT_KEYS = struct.Struct(f">{len(DECK)}Q")
_BYTE_OF = {card: bytes([card]) for card in DECK}


class Secret:
    """Not a struct, on purpose: an encoder that has not been taught to seal it fails on it."""

    __slots__ = ("seed",)

    def __init__(self, seed: bytes | None) -> None:
        self.seed = seed
        """None where the log is read without the key that sealed it."""

    def __repr__(self) -> str:
        return "Secret(…)"


def shuffled(seed: bytes) -> list[Card]:
    # Sorting by random 64-bit keys is uniform unless two tie: once in 10**16 decks.
    keys = _SORT_KEYS.unpack(shake_256(b"deck" + seed).digest(_SORT_KEYS.size))
    return sorted(DECK, key=keys.__getitem__)


def salts(seed: bytes) -> tuple[bytes, ...]:
    """One for each place in the deck. None of them tells anything about another, or the seed."""
    return _SALTS.unpack(shake_256(b"salt" + seed).digest(_SALTS.size))


def seal(salt: bytes, card: Card) -> bytes:
    return sha256(salt + _BYTE_OF[card]).digest()


def seals(seed: bytes) -> list[bytes]:
    return [seal(salt, card) for salt, card in zip(salts(seed), shuffled(seed), strict=True)]


def commitment(seed: bytes) -> bytes:
    """Binds the deck card by card, so that one card can be proved without showing another."""
    return sha256(b"".join(seals(seed))).digest()
