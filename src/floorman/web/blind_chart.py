"""The big blind against the time, on a scale on which a steady climb is straight."""

from math import log10
from typing import NamedTuple

from floorman.venue.forecast import Step

_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 392, 20, 176
_MOST_HOUR_MARKS = 8


class BlindChart(NamedTuple):
    points: list[tuple[float, float]]
    breaks: list[tuple[float, float]]
    """Each one's left edge and width."""
    amounts: list[tuple[str, float]]
    hours: list[tuple[int, float]]
    end: float
    left: int = _LEFT
    right: int = _RIGHT
    top: int = _TOP
    bottom: int = _BOTTOM


def blind_chart(steps: list[Step], end_minutes: int) -> BlindChart:
    minutes = steps[-1].ends
    low, high = log10(steps[0].level.big_blind / 2), log10(steps[-1].level.big_blind)

    def x(minute: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * minute / minutes, 1)

    def y(amount: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (log10(amount) - low) / (high - low), 1)

    marks = (
        times * 10**power
        for power in range(int(high) + 1)
        for times in ((1, 3) if high - low < 3 else (1,))
    )
    every = minutes // (60 * _MOST_HOUR_MARKS) + 1
    return BlindChart(
        points=[
            (x(minute), y(step.level.big_blind))
            for step, following in zip(
                steps, [*(s.starts for s in steps[1:]), minutes], strict=True
            )
            for minute in (step.starts, following)
        ],
        breaks=[
            (x(step.ends), round(x(step.rest.minutes) - _LEFT, 1))
            for step in steps[:-1]
            if step.rest
        ],
        amounts=[(_short(mark), y(mark)) for mark in marks if low <= log10(mark) <= high],
        hours=[(hour, x(60 * hour)) for hour in range(0, minutes // 60 + 1, every)],
        end=x(end_minutes),
    )


def _short(amount: int) -> str:
    thousands = min((len(str(amount)) - 1) // 3, 4)
    return f"{amount // 1000**thousands}{('', 'k', 'M', 'B', 'T')[thousands]}"
