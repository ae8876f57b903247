"""Moving a guest, who has no password, to another device."""

import secrets
from collections.abc import Callable

from msgspec import Struct

from floorman.office.tidings import Everywhere, only_here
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

    def __init__(self, clock: Callable[[], int], everywhere: Everywhere = only_here) -> None:
        self._keep = everywhere("device link", self._keep_here)
        self._drop = everywhere("device link used", self._drop_here)
        self._clock = clock
        self._moves: dict[str, Move] = {}

    def make(self, guest: int, session: str) -> str:
        token = secrets.token_urlsafe(24)
        self._keep(token, Move(guest, session, self._clock() + LIFE_MINUTES * 60_000))
        return token

    def _keep_here(self, token: str, new: Move) -> None:
        now = self._clock()
        self._moves = {
            token: move
            for token, move in self._moves.items()
            if move.guest != new.guest and move.expires_at > now
        }
        self._moves[token] = new

    def look(self, token: str) -> Move:
        move = self._moves.get(token)
        if move is None or move.expires_at <= self._clock():
            raise Refusal("not_found", SPENT)
        return move

    def spend(self, token: str) -> None:
        self.look(token)
        self._drop(token)

    def _drop_here(self, token: str) -> None:
        self._moves.pop(token, None)
