"""Bar charts. Places are percentages, so a chart fills any width and its text stays legible."""

import math
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from floorman.office.periods import Period
from floorman.web.season_chart import round_step

MOST_COLUMNS, MOST_BARS = 92, 10
_MOST_MARKS = 4


class Block(NamedTuple):
    series: int
    x: float
    y: float
    height: float
    days: Period
    amount: int


class Columns(NamedTuple):
    """Stacked, over time."""

    series: list[str]
    blocks: list[Block]
    width: float
    levels: list[tuple[int, float]]
    marks: list[tuple[date, float]]
    days_each: int


class Bar(NamedTuple):
    label: str
    amount: int
    length: float


def columns(
    period: Period, series: Mapping[str, Mapping[date, int]], *, standing: bool = False
) -> Columns | None:
    """A column of several days shows their sum, or its last day if the amounts are `standing`."""
    days = period.days()
    each = math.ceil(len(days) / MOST_COLUMNS)
    runs = [days[start : start + each] for start in range(0, len(days), each)]
    shown = {name: amounts for name, amounts in series.items() if any(amounts.values())}
    stacks = [
        [sum(of.get(day, 0) for day in (run[-1:] if standing else run)) for of in shown.values()]
        for run in runs
    ]
    high = max(sum(amount for amount in stack if amount > 0) for stack in stacks)
    low = min(sum(amount for amount in stack if amount < 0) for stack in stacks)
    if high == low:
        return None
    step = round_step(high - low)
    low, high = low // step * step, -(-high // step) * step
    slot = 100 / len(runs)
    width = min(0.76 * slot, 12)

    def y(amount: int) -> float:
        return round(100 * (high - amount) / (high - low), 2)

    blocks = []
    for place, (run, stack) in enumerate(zip(runs, stacks, strict=True)):
        x, ends = round(place * slot + (slot - width) / 2, 2), {True: 0, False: 0}
        for number, amount in enumerate(stack):
            start = ends[amount > 0]
            ends[amount > 0] += amount
            top, foot = sorted((y(start), y(start + amount)))
            if amount:
                span = Period(run[0], run[-1])
                blocks.append(Block(number, x, top, round(foot - top, 2), span, amount))
    gap = math.ceil(len(runs) / _MOST_MARKS)
    marks = [(runs[n][0], round((n + 0.5) * slot, 2)) for n in range(gap // 2, len(runs), gap)]
    levels = [(amount, y(amount)) for amount in range(low, high + 1, step)]
    return Columns(list(shown), blocks, round(width, 2), levels, marks, each)


def bars(amounts: Sequence[tuple[str, int]]) -> list[Bar]:
    """The first few, each against the longest."""
    shown = [(label, amount) for label, amount in amounts if amount][:MOST_BARS]
    longest = max((abs(amount) for _, amount in shown), default=0)
    return [Bar(label, amount, round(100 * abs(amount) / longest, 2)) for label, amount in shown]
