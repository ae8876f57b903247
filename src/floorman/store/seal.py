"""Encrypting the secret of a hand in play, under a key that is not in the database."""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

KEY_BYTES = 64


class Seal:
    """AES-SIV needs no nonce, and what it seals here is random and never repeats."""

    def __init__(self, key: bytes) -> None:
        self._cipher = AESSIV(key)

    def close(self, clear: bytes) -> bytes:
        return self._cipher.encrypt(clear, None)

    def open(self, sealed: bytes) -> bytes | None:
        """None if it was sealed under another key."""
        try:
            return self._cipher.decrypt(sealed, None)
        except InvalidTag:
            return None
