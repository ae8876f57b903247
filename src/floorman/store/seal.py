"""Encrypting hands in play and identity documents, under a key that is not in the database."""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

KEY_BYTES = 64


class Seal:
    """AES-SIV needs no nonce, where what it seals never repeats under one key."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._cipher = AESSIV(key)

    def derived(self, purpose: str) -> "Seal":
        """Under a key of its own, which tells nothing of this one or of another purpose's."""
        return Seal(HKDF(SHA256(), KEY_BYTES, None, purpose.encode()).derive(self._key))

    def close(self, clear: bytes) -> bytes:
        return self._cipher.encrypt(clear, None)

    def open(self, sealed: bytes) -> bytes | None:
        """None if it was sealed under another key."""
        try:
            return self._cipher.decrypt(sealed, None)
        except InvalidTag:
            return None
