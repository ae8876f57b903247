"""The room's key on its way to a restored room: known by a check, or locked under a passphrase."""

import secrets
import unicodedata
from pathlib import Path
from typing import Annotated

from argon2.low_level import Type, hash_secret_raw
from argon2.profiles import RFC_9106_LOW_MEMORY
from msgspec import Meta, Struct

from floorman.refusal import Refusal
from floorman.store.seal import KEY_BYTES, Seal

SHORTEST_PASSPHRASE = 12


class LockedKey(Struct, frozen=True):
    """Under Argon2id. The bounds keep a forged file from asking for all memory."""

    salt: Annotated[bytes, Meta(min_length=16, max_length=64)]
    passes: Annotated[int, Meta(ge=1, le=16)]
    kibibytes: Annotated[int, Meta(ge=128, le=2**20)]
    lanes: Annotated[int, Meta(ge=1, le=16)]
    sealed: bytes


def read_key(path: Path) -> bytes | None:
    """None if there is no such file, or it cannot be a key."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        key = file.read(KEY_BYTES + 1)
    return key if len(key) == KEY_BYTES else None


def check_of(key: bytes) -> str:
    return Seal(key).derived("key check").close(b"Floorman").hex()


def lock(key: bytes, passphrase: str) -> LockedKey:
    if len(passphrase) < SHORTEST_PASSPHRASE:
        raise Refusal("malformed", f"A passphrase needs {SHORTEST_PASSPHRASE} characters or more.")
    usual = RFC_9106_LOW_MEMORY
    how = (secrets.token_bytes(16), usual.time_cost, usual.memory_cost, usual.parallelism)
    return LockedKey(*how, _seal(passphrase, *how).close(key))


def unlock(locked: LockedKey, passphrase: str) -> bytes:
    seal = _seal(passphrase, locked.salt, locked.passes, locked.kibibytes, locked.lanes)
    key = seal.open(locked.sealed)
    if key is None or len(key) != KEY_BYTES:
        raise Refusal(
            "forbidden", "That passphrase is wrong. --without-key restores the books without it."
        )
    return key


def _seal(passphrase: str, salt: bytes, passes: int, kibibytes: int, lanes: int) -> Seal:
    # Two keyboards may send the same accent in different ways.
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="surrogateescape")
    return Seal(hash_secret_raw(typed, salt, passes, kibibytes, lanes, KEY_BYTES, Type.ID))
