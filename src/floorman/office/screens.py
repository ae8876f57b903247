"""TVs. Each holds a key of its own making, and shows a short code until staff pair it.

Only paired screens are stored. Codes live in memory, so that a stranger can fill nothing.
"""

import re
import secrets
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from floorman.office.rate_limit import GuessLimit, RateLimit
from floorman.office.tidings import Everywhere, only_here
from floorman.refusal import Refusal
from floorman.store.screens_schema import screens

CODE_LENGTH = 6
CODE_MINUTES = 15
MAX_CODES = 5000
MAX_NAME_LENGTH = 40
MAX_ROOM_SCREENS = 200
MAX_HOST_SCREENS = 10
HEARD_WITHIN_MS = 45_000

# None of these is easily read as another from across a room.
_LETTERS = "ACEFHJKMNPRTWXY34679"
_KEY = re.compile(r"[0-9a-f]{32}")


class PairedScreen(NamedTuple):
    id: int
    key_hash: str
    host: int
    game: int
    name: str


def hash_of(key: str) -> str:
    if not _KEY.fullmatch(key):
        raise Refusal("malformed", "A screen's key is 32 hexadecimal digits.")
    return sha256(key.encode()).hexdigest()


class Pairing:
    """The codes that are on show, and when each paired screen was last heard from."""

    def __init__(self, clock: Callable[[], int], everywhere: Everywhere = only_here) -> None:
        self.heard_from = everywhere("screen heard", self._heard_here)
        self._show = everywhere("screen's code", self._show_here)
        self._clock = clock
        self._codes: dict[str, tuple[str, int]] = {}
        """By key hash, the oldest first: the code and its end."""
        self._asking = RateLimit("screens", burst=MAX_ROOM_SCREENS, every_seconds=3)
        self._guesses = GuessLimit(everywhere, "screen", "wrong codes", burst=10, every_seconds=10)
        self._heard_at: dict[str, int] = {}

    def code_for(self, key_hash: str, address: str) -> str:
        now = self._clock()
        code, ends_at = self._codes.get(key_hash, ("", 0))
        if ends_at > now:
            return code
        self._asking.spend(address)
        taken = {other for other, _ in self._codes.values()}
        while (code := "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH))) in taken:
            pass
        self._show(key_hash, code, now + CODE_MINUTES * 60_000)
        return code

    def _show_here(self, key_hash: str, code: str, ends_at: int) -> None:
        self._codes.pop(key_hash, None)
        if len(self._codes) >= MAX_CODES:
            del self._codes[next(iter(self._codes))]
        self._codes[key_hash] = code, ends_at

    def screen_showing(self, typed: str, member: int, address: str) -> str:
        """Its key hash. A host needs no account, so wrong guesses count against the address too."""
        code, now = "".join(filter(str.isalnum, typed)).upper(), self._clock()
        for guesser in member, address:
            self._guesses.spend(guesser)
        for key_hash, (shown, ends_at) in self._codes.items():
            if shown == code and ends_at > now:
                for guesser in member, address:
                    self._guesses.refund(guesser)
                return key_hash
        raise Refusal("not_found", "No screen shows that code now. Look at the screen again.")

    def _heard_here(self, key_hash: str) -> None:
        self._codes.pop(key_hash, None)
        self._heard_at[key_hash] = self._clock()

    def forget(self, key_hash: str) -> None:
        self._heard_at.pop(key_hash, None)

    def is_on(self, key_hash: str) -> bool:
        return self._heard_at.get(key_hash, 0) > self._clock() - HEARD_WITHIN_MS


def game_shown(connection: Connection, key_hash: str) -> int | None:
    game: int | None = connection.scalar(select(screens.c.game).filter_by(key_hash=key_hash))
    return game


def screens_of(connection: Connection, host: int) -> list[PairedScreen]:
    rows = connection.execute(select(screens).filter_by(host=host).order_by(screens.c.id))
    return [PairedScreen._make(row) for row in rows]


def pair(connection: Connection, key_hash: str, host: int, game: int, name: str) -> None:
    if game_shown(connection, key_hash) is not None:
        raise Refusal("repeated", "That screen has just been paired.")
    count = connection.scalar(select(func.count()).where(screens.c.host == host)) or 0
    if count >= (most := MAX_HOST_SCREENS if host else MAX_ROOM_SCREENS):
        raise Refusal("too_large", f"There can be {most} screens. Remove one first.")
    row = {"key_hash": key_hash, "host": host, "game": game, "name": name or f"Screen {count + 1}"}
    connection.execute(insert(screens).values(row))


def change(connection: Connection, screen: int, game: int, name: str) -> None:
    connection.execute(update(screens).filter_by(id=screen).values(game=game, name=name))


def remove(connection: Connection, screen: int) -> None:
    connection.execute(delete(screens).filter_by(id=screen))
