"""The statistics: how far counts stray from given log odds, and how rarely chance does that."""

from collections.abc import Sequence
from math import copysign, erfc, exp, exp2, log, log1p, log10, sqrt
from typing import NamedTuple

Cell = tuple[float, int, int]
"""The log odds expected in one situation, the chances, and how many were taken."""

FALSE_ALARMS = 0.2
"""A finding is made if chance would give fewer than this many like it in the whole scan..."""
RAREST_BY_CHANCE = 1e-4
"""...and would give it to fewer than this share of those compared."""

_UNBOUNDED = 400.0


class Shift(NamedTuple):
    """Of log odds."""

    size: float
    variance: float


def probability(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def expected(cells: Sequence[Cell]) -> float:
    return sum(chances * probability(odds) for odds, chances, _ in cells)


def likeliest_shift(cells: Sequence[Cell], variance: float) -> Shift:
    """By Newton's method, where shifts are normal around 0 with this variance."""
    shift = 0.0
    for _ in range(40):
        slope, curve = -shift / variance, 1 / variance
        for odds, chances, taken in cells:
            share = probability(odds + shift)
            slope += taken - chances * share
            curve += chances * share * (1 - share)
        shift += max(-1.0, min(1.0, slope / curve))
        if abs(slope / curve) < 0.002:
            break
    return Shift(shift, 1 / curve)


def deviations(cells: Sequence[Cell], variance: float) -> float:
    """The signed root of a likelihood ratio, against an honest shift of this variance.

    However many hands there are, a small difference therefore never becomes a finding.
    """
    free = likeliest_shift(cells, _UNBOUNDED).size
    honest = likeliest_shift(cells, variance).size
    gain = 2 * (_likelihood(cells, free) - _likelihood(cells, honest)) + honest**2 / variance
    return copysign(sqrt(max(0.0, gain)), free)


def _likelihood(cells: Sequence[Cell], shift: float) -> float:
    return sum(
        taken * (odds + shift) - chances * log1p(exp(odds + shift))
        for odds, chances, taken in cells
    )


def log_odds(taken: float, passed_up: float) -> float:
    return log(taken / passed_up)


def tail(deviation: float) -> float:
    return max(1e-300, erfc(deviation / sqrt(2)) / 2)


def is_rare(chance: float, compared: int) -> bool:
    return chance <= RAREST_BY_CHANCE and chance * compared <= FALSE_ALARMS


def score(chance: float, compared: int) -> float:
    """50 where chance would give one in a scan, and halfway to 100 for each 10,000 times rarer."""
    return round(100 - 50 * exp2(log10(chance * compared) / 4), 1)


def rarity(chance: float, compared: int, of: str) -> str:
    return (
        f"Honest play would give this {_once_in(chance, of)}. This scan made {compared:,} such "
        f"comparison{'s' * (compared != 1)}, so chance alone would raise it "
        f"{_once_in(chance * compared, 'scans')}."
    )


def _once_in(chance: float, of: str) -> str:
    # The model is not good to more places than this.
    if chance < 1e-9:
        return f"less than once in a billion {of}"
    return f"about once in {float(f'{1 / chance:.1g}'):,.0f} {of}"
