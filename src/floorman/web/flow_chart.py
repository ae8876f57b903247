"""Who won from whom in a case's hands: a bar for each opponent of each person in it."""

from collections import Counter, defaultdict
from typing import NamedTuple

from floorman.office.cases.exhibits import Exhibit, won_from_whom
from floorman.store.hand_index import TOURNAMENT_CHIPS

MOST_BARS = 10
MOST_WINNERS = 3


class Bar(NamedTuple):
    member: int | None
    """None for all who did not fit."""
    amount: int
    x: float
    width: float
    """In percent. A loss runs left from the middle, and a win right."""


class Chart(NamedTuple):
    """Of chips that are worth the same: a book's, or one tournament's."""

    book: str
    game: int
    hands: int
    bars: dict[int, list[Bar]]


def flow_charts(hands: list[Exhibit], people: list[int]) -> list[Chart]:
    """With nobody named, it shows the largest winners."""
    alike = defaultdict(list)
    for hand in hands:
        alike[hand.book, hand.game * (hand.book == TOURNAMENT_CHIPS)].append(hand)
    charts = (_chart(same, people) for same in alike.values())
    return [chart for chart in charts if chart.bars]


def _chart(hands: list[Exhibit], people: list[int]) -> Chart:
    won = won_from_whom(hands)
    winners = +Counter({member: amounts.total() for member, amounts in won.items()})
    shown = people or [member for member, _ in winners.most_common(MOST_WINNERS)]
    rows = {member: _rows(won[member]) for member in shown if member in won}
    longest = max((abs(amount) for each in rows.values() for _, amount in each), default=0) or 1

    def bar(member: int | None, amount: int) -> Bar:
        width = round(50 * abs(amount) / longest, 2)
        return Bar(member, amount, 50 - width * (amount < 0), width)

    bars = {member: [bar(*row) for row in each] for member, each in rows.items()}
    return Chart(hands[0].book, hands[0].game, len(hands), bars)


def _rows(won: Counter[int]) -> list[tuple[int | None, int]]:
    by_size = sorted(won.items(), key=lambda row: -abs(row[1]))
    largest, rest = sorted(by_size[:MOST_BARS], key=lambda row: -row[1]), by_size[MOST_BARS:]
    return [*largest, *([(None, sum(amount for _, amount in rest))] if rest else [])]
