"""Which node should run which game. A game weighs as much as it has tables, and at least 1."""

from collections.abc import Iterable, Mapping


def heirs(
    games: Iterable[int], weights: Mapping[int, int], loads: dict[int, int]
) -> dict[int, int]:
    """For each game, heaviest first, the node with least to do. It adds to `loads`."""
    found = {}
    for game in sorted(games, key=lambda game: -weights.get(game, 0)):
        found[game] = heir = min(loads, key=loads.__getitem__)
        loads[heir] += weights.get(game, 0)
    return found


def surplus(
    node: int, games: Iterable[int], weights: Mapping[int, int], loads: dict[int, int]
) -> dict[int, int]:
    """Those of its games that a node should hand over, with their heirs.

    No heir ends up with more than the giver, and a small difference is left alone, so that a game
    is not passed to and fro as tables open and close.
    """
    found = {}
    for game in sorted(games, key=lambda game: -weights.get(game, 0)):
        heir, weight = min(loads, key=loads.__getitem__), weights.get(game, 0)
        gap = loads[node] - loads[heir]
        if weight and gap >= 2 * weight and gap > loads[node] // 5:
            found[game] = heir
            loads[heir] += weight
            loads[node] -= weight
    return found
