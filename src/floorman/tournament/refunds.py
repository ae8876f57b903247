"""Sharing the pool of a tournament that cannot be finished."""

from collections.abc import Sequence
from typing import Literal

from floorman.money.division import apportion


def share_pool(
    option: Literal[2, 3], pool_left: int, stacks: Sequence[int], next_prize: int
) -> list[int]:
    """What each player left gets, apart from their fee. It adds up to `pool_left`.

    Half goes equally and half by chips (FLT-5). Under option 3 each first takes the next prize
    due (FLT-6); a pool too small for that is shared equally.
    """
    players, chips = len(stacks), sum(stacks)
    if pool_left < 0 or (pool_left and not players):
        raise ValueError(f"cannot share {pool_left} among {players} players")
    sure = next_prize if option == 3 else 0
    if not chips or sure * players > pool_left:
        return apportion(pool_left, [1] * players)
    weights = [chips + players * stack for stack in stacks]
    return [sure + share for share in apportion(pool_left - sure * players, weights)]
