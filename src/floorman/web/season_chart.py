"""Where the season's chart puts its lines and labels. It is laid out for a phone's width."""

import math
from unicodedata import east_asian_width

from msgspec import Struct

from floorman.office.results import Standing

MOST_LINES = 10

WIDTH, HEIGHT = 320, 250
_RIGHT, _TOP, _BOTTOM = 244, 12, 214
_LABEL_HEIGHT, _LETTER_WIDTH = 15, 7
_LONGEST_NAME = 9


class Curve(Struct):
    standing: Standing
    label: str
    points: list[tuple[float, float]]
    label_y: float


class Chart(Struct, frozen=True):
    curves: list[Curve]
    levels: list[tuple[int, float]]
    """The amount and height of each line of the grid."""
    evenings: list[tuple[int, float]]
    left: float
    right: float = _RIGHT
    bottom: float = _BOTTOM
    width: int = WIDTH
    height: int = HEIGHT


def season_chart(standings: list[Standing], decimals: int) -> Chart | None:
    """Of a large group, the biggest winners and losers."""
    if not standings:
        return None
    half = MOST_LINES // 2
    shown = standings[:half] + standings[half:][-half:]
    totals = [total for standing in shown for total in standing.running_totals]
    step = round_step(max(totals) - min(totals))
    low, high = min(totals) // step * step, max(-(-max(totals) // step), 1) * step
    count = len(shown[0].running_totals) - 1
    left = _LETTER_WIDTH * (4 + len(f"{max(high, -low) // 10**decimals:,}"))

    def x(evening: int) -> float:
        return round(left + (_RIGHT - left) * evening / count, 1)

    def y(amount: int) -> float:
        return round(_TOP + (_BOTTOM - _TOP) * (high - amount) / (high - low), 1)

    curves = [
        Curve(
            standing,
            _short(standing.player.name),
            [(x(evening), y(total)) for evening, total in enumerate(standing.running_totals)],
            y(standing.total),
        )
        for standing in shown
    ]
    _spread_labels(curves)
    levels = [(amount, y(amount)) for amount in range(low, high + 1, step)]
    marked = range(count, 0, -math.ceil(count / 7))
    return Chart(curves, levels, [(evening, x(evening)) for evening in marked], left)


def round_step(span: int) -> int:
    steps: list[int] = [digit * 10**power for power in range(18) for digit in (1, 2, 5)]
    return next(step for step in steps if 5 * step >= span)


def _short(name: str) -> str:
    if _width(name) <= _LONGEST_NAME:
        return name
    while _width(name) > _LONGEST_NAME - 1:
        name = name[:-1]
    return f"{name}…"


def _width(text: str) -> float:
    """In ordinary letters."""
    return sum(1.6 if c in "MWmw" or east_asian_width(c) in "WF" else 1 for c in text)


def _spread_labels(curves: list[Curve]) -> None:
    """Push each below the one before, and then back up from the foot of the chart."""
    edge = -math.inf
    for curve in curves:
        edge = curve.label_y = max(curve.label_y, edge + _LABEL_HEIGHT)
    edge = _BOTTOM + _LABEL_HEIGHT
    for curve in reversed(curves):
        edge = curve.label_y = min(curve.label_y, edge - _LABEL_HEIGHT)
