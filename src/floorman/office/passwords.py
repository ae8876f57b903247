"""Passwords, hashed with argon2 away from the event loop."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from floorman.refusal import Refusal

MIN_LENGTH = 8
MAX_LENGTH = 200

_HASHER = PasswordHasher()
# Each hash takes 64 MB, so a crowd at the door queues here.
_THREADS = ThreadPoolExecutor(2, "passwords")


def check_password(typed: str) -> str:
    if not MIN_LENGTH <= len(typed) <= MAX_LENGTH:
        raise Refusal("malformed", f"A password has {MIN_LENGTH} to {MAX_LENGTH} characters.")
    return typed


async def hash_password(password: str) -> str:
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_THREADS, _HASHER.hash, _bytes(password))


async def password_matches(password_hash: str | None, password: str) -> bool:
    if password_hash is None:
        await hash_password(password)  # An unknown name takes as long as a wrong password.
        return False
    loop = asyncio.get_running_loop()
    try:
        return await loop.run_in_executor(_THREADS, _HASHER.verify, password_hash, _bytes(password))
    except VerificationError:
        return False


def _bytes(password: str) -> bytes:
    # Keyboards differ in how they compose an accented letter.
    return unicodedata.normalize("NFKC", password).encode(errors="replace")
