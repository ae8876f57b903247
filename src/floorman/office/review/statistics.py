"""A member's own figures and running results. The database adds them up, off the games' GIL."""

from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, Float, cast, func, select

from floorman.hand.habits import Habits
from floorman.office.review.search import Scope
from floorman.store.hand_index import TOURNAMENT_CHIPS
from floorman.store.schema import hand_players

MOST_POINTS = 240

_ROW = hand_players.c


class Played(NamedTuple):
    """A stake at which the member has played."""

    book: str
    variant: str
    big_blind: int
    game: int
    """The latest, whose terms give the book's currency."""


class Point(NamedTuple):
    """The totals so far: in the book's money, or for tournaments in big blinds."""

    hands: int
    won: float
    adjusted: float


class Statistics(Struct, frozen=True):
    habits: Habits
    """Summed over the hands."""
    points: list[Point]
    """From before the first hand to the last."""
    big_blinds: float
    adjusted_big_blinds: float
    all_ins_due: int
    """They count as they fell, until their fair shares have been worked out."""

    @property
    def total(self) -> Point:
        return self.points[-1]


def stakes_played(connection: Connection, member: int) -> list[Played]:
    """The latest first."""
    stake = (_ROW.book, _ROW.variant, _ROW.big_blind)
    played = select(*stake, func.max(_ROW.game)).filter_by(member=member).group_by(*stake)
    return [Played(*row) for row in connection.execute(played.order_by(func.max(_ROW.at).desc()))]


def statistics_of(connection: Connection, member: int, scope: Scope) -> Statistics | None:
    """None if no hand fits. The scope must name a book, since amounts in two cannot be added."""
    assert scope.book is not None
    own = (_ROW.member == member, *scope.conditions())
    count = connection.scalar(select(func.count()).where(*own))
    if not count:
        return None
    in_order = (_ROW.at, _ROW.game, _ROW.table_no, _ROW.seq)
    number = func.row_number().over(order_by=in_order)
    adjusted, big_blind = _ROW.net - func.coalesce(_ROW.luck, 0), cast(_ROW.big_blind, Float)
    summed = {
        "won": _ROW.net,
        "adjusted": adjusted,
        "big_blinds": _ROW.net / big_blind,
        "adjusted_big_blinds": adjusted / big_blind,
        **{name: _ROW[name] for name in Habits.__struct_fields__},
    }
    run = ((number - 1) // -(-count // MOST_POINTS)).label("run")
    columns = [column.label(name) for name, column in summed.items()]
    hands = select(run, _ROW.luck, *columns).where(*own).subquery()
    runs = connection.execute(
        select(
            func.count().label("hands"),
            func.count(hands.c.luck).label("settled"),
            *(func.sum(hands.c[name]).label(name) for name in summed),
        )
        .group_by(hands.c.run)
        .order_by(hands.c.run)
    ).all()
    sums = {
        name: list(accumulate(column, initial=0))
        for name, column in zip(runs[0]._fields, zip(*runs, strict=True), strict=True)
    }
    in_chips = scope.book == TOURNAMENT_CHIPS
    lines = ("big_blinds", "adjusted_big_blinds") if in_chips else ("won", "adjusted")
    return Statistics(
        Habits(*(sums[name][-1] for name in Habits.__struct_fields__)),
        list(map(Point, sums["hands"], sums[lines[0]], sums[lines[1]])),
        sums["big_blinds"][-1],
        sums["adjusted_big_blinds"][-1],
        count - sums["settled"][-1],
    )
