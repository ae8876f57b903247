"""Spreading a pool over places, in round amounts that never rise going down.

It is all whole-number arithmetic, so the same pool gives the same table on every machine.
"""

from collections.abc import Sequence
from itertools import pairwise

_ONE = 10**18
_FINAL_TABLE = 9
_STEPS_IN_A_PRIZE = 15
_STEPS_IN_A_SHARE = 200


def by_shares(pool: int, shares: Sequence[int], least: int, unit: int) -> list[int]:
    """Close to `shares`. The pool must cover `least`, a multiple of `unit`, for each."""
    sizes = [1] * len(shares)
    return _rounded(pool, sizes, shares, 0, least, unit, _STEPS_IN_A_SHARE)


def on_curve(pool: int, places: int, first: int, last: int, unit: int) -> list[int]:
    """From about `first` down to `last`: a multiple of `unit` that the pool covers for each."""
    sizes = _band_sizes(places)
    weights = _weights(sizes, pool - places * last, max(1, first - last))
    return _rounded(pool, sizes, weights, last, last, unit, _STEPS_IN_A_PRIZE)


def round_down(amount: int, unit: int) -> int:
    return amount - amount % _step(amount // _STEPS_IN_A_PRIZE, unit)


def _step(at_most: int, unit: int) -> int:
    """The largest of 1, 5, 10, 50… that is a multiple of the unit, or else the unit."""
    power = 10 ** (len(str(at_most)) - 1)
    step: int = 5 * power if 5 * power <= at_most else power
    return unit if step % unit else step


def _band_sizes(places: int) -> list[int]:
    """Single places for the final table, then threes, then more and more whole tables."""
    sizes: list[int] = []
    covered = 0
    while covered < places:
        if covered < _FINAL_TABLE:
            size = 1
        elif covered < 2 * _FINAL_TABLE:
            size = 3
        else:
            size = _FINAL_TABLE * max(1, covered // (3 * _FINAL_TABLE))
        if size > 1 and places - covered < 2 * size:
            size = places - covered
        sizes.append(size)
        covered += size
    return sizes


def _weights(sizes: Sequence[int], spare: int, first: int) -> list[int]:
    """Each band's part of `spare`, such that the first band's comes to `first`.

    It blends the two neighbouring shapes of which one would pay out too little and one too much.
    """
    if len(sizes) == 1:
        return [1]
    middles, above = [], 0
    for size in sizes:
        middles.append(above + size // 2)
        above += size
    steep_to_flat = [
        [_ONE * (middle == 0) for middle in middles],
        [_ONE * 3**middle // 10**middle if middle < 40 else 0 for middle in middles],
        [_ONE * 6**middle // 10**middle if middle < 90 else 0 for middle in middles],
        [_ONE // (middle + 5) for middle in middles],
        [_ONE * (above - middle) for middle in middles],
    ]
    shapes = [
        [_ONE * (height - shape[-1]) // (shape[0] - shape[-1]) for height in shape]
        for shape in steep_to_flat
    ]
    wanted = max(_ONE, _ONE * spare // first)
    for steep, flat in pairwise(shapes):
        low, high = _area(sizes, steep), _area(sizes, flat)
        if low <= wanted < high:
            return [
                a * (high - wanted) + b * (wanted - low) for a, b in zip(steep, flat, strict=True)
            ]
    return shapes[-1]


def _area(sizes: Sequence[int], heights: Sequence[int]) -> int:
    return sum(size * height for size, height in zip(sizes, heights, strict=True))


def _rounded(
    pool: int,
    sizes: Sequence[int],
    weights: Sequence[int],
    base: int,
    least: int,
    unit: int,
    steps: int,
) -> list[int]:
    """Each place gets `base` and its weight's part of the rest.

    Rounding goes from the bottom up, so that the places above absorb what it adds or saves.
    """
    places, weight_left = sum(sizes), _area(sizes, weights)
    prizes: list[int] = []
    prize = least
    for size, weight in zip(sizes[:0:-1], weights[:0:-1], strict=True):
        if weight:
            spare = max(0, pool - places * base)
            exact = base + (spare * weight + weight_left // 2) // weight_left
            step = _step(exact // steps, unit)
            affordable = pool // places // unit * unit
            prize = max(prize, min((exact + step // 2) // step * step, affordable))
        prizes += [prize] * size
        pool -= prize * size
        places -= size
        weight_left -= weight * size
    prizes.append(pool)
    prizes.reverse()
    return prizes
