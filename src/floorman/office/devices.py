"""Moving a guest, who has no password, to another device."""

import secrets
from collections.abc import Callable

from msgspec import Struct

from floorman.refusal import Refusal

LIFE_MINUTES = 10

SPENT = "That link has been used, or is too old. Make another under Account on your first device."


class Move(Struct, frozen=True):
    guest: int
    session: str
    """The token of the device that made the link."""
    expires_at: int


class DeviceLinks:
    """Kept in memory only. A guest has one at a time, and it works once."""

    def __init__(self, clock: Callable[[], int]) -> None:
        self._clock = clock
        self._moves: dict[str, Move] = {}

    def make(self, guest: int, session: str) -> str:
        now = self._clock()
        self._moves = {
            token: move
            for token, move in self._moves.items()
            if move.guest != guest and move.expires_at > now
        }
        token = secrets.token_urlsafe(24)
        self._moves[token] = Move(guest, session, now + LIFE_MINUTES * 60_000)
        return token

    def look(self, token: str) -> Move:
        move = self._moves.get(token)
        if move is None or move.expires_at <= self._clock():
            raise Refusal("not_found", SPENT)
        return move

    def spend(self, token: str) -> None:
        self.look(token)
        del self._moves[token]
