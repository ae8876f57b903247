"""Rake, fees and overlays: by day, by game or table, and by player."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from floorman.office.periods import Period
from floorman.store.cashier_schema import day_flows, day_shares, day_takings
from floorman.store.hands import game_terms
from floorman.store.members_schema import members
from floorman.store.schema import tournaments


class Takings(NamedTuple):
    online: Counter[date]
    live: Counter[date]


class FromGame(NamedTuple):
    game: int
    table_no: int
    live: bool
    name: str
    last_day: date
    times: int
    amount: int


class FromPlayer(NamedTuple):
    member: int
    name: str
    hands: int
    rake: int


def by_day(connection: Connection, account: str, period: Period) -> Takings:
    taken, row = Takings(Counter(), Counter()), day_takings.c
    sums = select(row.day, func.sum(row.amount), func.sum(row.amount).filter(row.live))
    sums = sums.where(row.account == account, period.covers(row.day)).group_by(row.day)
    for day, amount, live in connection.execute(sums):
        taken.live[date.fromordinal(day)] = live or 0
        taken.online[date.fromordinal(day)] = amount - (live or 0)
    return taken


def paid_to_members(connection: Connection, reason: str, period: Period) -> Counter[date]:
    """Less what was taken from them for that reason."""
    row = day_flows.c
    sums = select(row.day, row.credit - row.debit).filter_by(kind="member", reason=reason)
    rows = connection.execute(sums.where(period.covers(row.day)))
    return Counter({date.fromordinal(day): amount for day, amount in rows})


def by_game(
    connection: Connection, account: str, period: Period, most: int | None, skip: int
) -> list[FromGame]:
    """The largest first, each table on its own."""
    row = day_takings.c
    amount, place = func.sum(row.amount), (row.game, row.table_no, row.live)
    rows = connection.execute(
        select(*place, func.max(row.day), func.sum(row["count"]), amount)
        .where(row.account == account, period.covers(row.day))
        .group_by(*place)
        .having(amount != 0)
        .order_by(amount.desc(), *place)
        .limit(most)
        .offset(skip)
    ).all()
    names = {game: _name_of(connection, game) for game in {each.game for each in rows}}
    return [
        FromGame(game, table_no, live, names[game], date.fromordinal(day), count, total)
        for game, table_no, live, day, count, total in rows
    ]


def _name_of(connection: Connection, game: int) -> str:
    """The index spares reading a large tournament's log."""
    indexed: str | None = connection.scalar(select(tournaments.c.name).filter_by(game=game))
    return indexed or game_terms(connection, game).name


def by_player(
    connection: Connection, period: Period, most: int | None, skip: int
) -> list[FromPlayer]:
    """Their shares of online hands' rake (CSH-24), the largest first."""
    row = day_shares.c
    rake = func.sum(row.rake).label("rake")
    shares = (
        select(row.member, rake)
        .where(period.covers(row.day))
        .group_by(row.member)
        .order_by(rake.desc(), row.member)
        .limit(most)
        .offset(skip)
        .subquery()
    )
    # Only for those who are listed, which is quicker than for everyone.
    hands = select(func.sum(row.hands)).where(row.member == shares.c.member, period.covers(row.day))
    named = (
        select(shares.c.member, members.c.name, hands.scalar_subquery(), shares.c.rake)
        .join(members, members.c.id == shares.c.member)
        .order_by(shares.c.rake.desc(), shares.c.member)
    )
    return [FromPlayer._make(each) for each in connection.execute(named)]
