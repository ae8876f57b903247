"""The prizes of a finished tournament, once some of its players are struck out (FPL-5)."""

from collections.abc import Collection
from itertools import groupby, islice

from floorman.money.division import apportion
from floorman.tournament.places import prize_for
from floorman.tournament.state import Director, Player


def prizes_without(director: Director, struck: Collection[int]) -> dict[int, int]:
    """Everyone below them moves up. Those who tied still share, and bounties stay as they fell."""
    placed = [p for p in director.players.values() if p.place and not p.disqualified]
    placed.sort(key=lambda player: (player.place, -player.prize))
    ties = [list(tie) for _, tie in groupby(placed, lambda player: player.place)]
    ladder = (prize for tie in ties for prize in _prizes_shared_by(director, tie))
    prizes: dict[int, int] = {}
    for tie in ties:
        if left := [player.member for player in tie if player.member not in struck]:
            shares = apportion(sum(islice(ladder, len(left))), [1] * len(left))
            prizes |= zip(left, shares, strict=True)
    return prizes


def _prizes_shared_by(director: Director, tie: list[Player]) -> list[int]:
    """As published, unless a deal changed them."""
    published = [prize_for(director, tie[0].place + below) for below in range(len(tie))]
    paid = [player.prize for player in tie]
    return published if sum(published) == sum(paid) else paid
