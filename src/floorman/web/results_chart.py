"""Where a player's results graph puts its lines. It stretches, so places are in percent."""

import math

from msgspec import Struct

from floorman.money.amounts import format_amount
from floorman.office.review.statistics import Point
from floorman.web.season_chart import round_step


class ResultsChart(Struct, frozen=True):
    won: list[tuple[float, float]]
    adjusted: list[tuple[float, float]]
    levels: list[tuple[int, str, float]]
    """The amount, label and height of each line of the grid."""
    marks: list[tuple[int, float]]
    """Counts of hands, along the foot."""


def results_chart(points: list[Point], decimals: int, symbol: str) -> ResultsChart:
    totals = [total for point in points for total in (point.won, point.adjusted)]
    least, most, hands = math.floor(min(totals)), math.ceil(max(totals)), points[-1].hands
    step = round_step(most - least)
    low = least // step * step
    high = max(-(-most // step) * step, low + step)

    def x(count: int) -> float:
        return round(100 * count / hands, 2)

    def y(amount: float) -> float:
        return round(100 * (high - amount) / (high - low), 2)

    sign = symbol if len(symbol) == 1 else ""
    return ResultsChart(
        [(x(point.hands), y(point.won)) for point in points],
        [(x(point.hands), y(point.adjusted)) for point in points],
        [(n, format_amount(n, decimals, sign), y(n)) for n in range(low, high + 1, step)],
        [(count, x(count)) for count in range(0, hands + 1, round_step(hands + hands // 4))],
    )
