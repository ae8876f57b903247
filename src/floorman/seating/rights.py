"""The order in which people get seats."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec import Struct

from floorman.rules.settings import CashRules

T = TypeVar("T")

Entropy = Callable[[int], bytes]
"""Gives that many random bytes."""


class Claim(Struct, frozen=True):
    """A seated player's wish for another seat."""

    member: int
    seated_at: int
    asked_at: int


class Displaced(Struct, frozen=True):
    """A player at a table that is breaking."""

    member: int
    absent: bool
    owes_blinds: bool


def drawn(people: Iterable[T], entropy: Entropy) -> list[T]:
    return sorted(people, key=lambda _: entropy(8))


def first_claim(claims: Sequence[Claim], entropy: Entropy) -> Claim:
    """CSH-16: longest seated, then first to ask, then by draw."""
    return min(drawn(claims, entropy), key=lambda claim: (claim.seated_at, claim.asked_at))


def draw_for_seats(
    players: Sequence[Displaced],
    seats: int,
    refused_to_post: int | None,
    rules: CashRules,
    entropy: Entropy,
) -> tuple[list[int], list[int]]:
    """CSH-22: the members who get a seat, and those who drew and lost, in order.

    Anyone in neither list had no right to draw.
    """
    if len(players) <= seats:
        return [player.member for player in players], []
    left_out = refused_to_post if len(players) <= rules.breaker_left_out_up_to else None
    drawing = [
        player.member
        for player in players
        if player.member != left_out and not (player.absent and player.owes_blinds)
    ]
    order = drawn(drawing, entropy)
    return order[:seats], order[seats:]
