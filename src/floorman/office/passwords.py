"""Passwords, hashed with argon2 away from the event loop."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from floorman.refusal import Refusal

T = TypeVar("T")

MIN_LENGTH = 8
MAX_LENGTH = 200
MAX_WAITING = 500

_HASHER = PasswordHasher()
# Each hash takes 64 MB, so a crowd at the door queues here.
_THREADS = ThreadPoolExecutor(2, "passwords")
_waiting: set[object] = set()


def check_password(typed: str) -> str:
    if not MIN_LENGTH <= len(typed) <= MAX_LENGTH:
        raise Refusal("malformed", f"A password has {MIN_LENGTH} to {MAX_LENGTH} characters.")
    return typed


def check_room_to_hash() -> None:
    if len(_waiting) >= MAX_WAITING:
        raise Refusal("unavailable", "Many people are signing in. Try again in a moment.")


async def hash_password(password: str) -> str:
    return await _in_turn(_HASHER.hash, _bytes(password))


async def password_matches(password_hash: str | None, password: str) -> bool:
    if password_hash is None:
        await hash_password(password)  # An unknown name takes as long as a wrong password.
        return False
    try:
        return await _in_turn(_HASHER.verify, password_hash, _bytes(password))
    except VerificationError:
        return False


async def _in_turn(work: Callable[..., T], *arguments: object) -> T:
    check_room_to_hash()
    job = asyncio.get_running_loop().run_in_executor(_THREADS, work, *arguments)
    _waiting.add(job)
    try:
        return await job
    finally:
        _waiting.remove(job)


def _bytes(password: str) -> bytes:
    # Keyboards differ in how they compose an accented letter.
    return unicodedata.normalize("NFKC", password).encode(errors="replace")
