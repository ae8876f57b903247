"""An evening: the games on a group's tab that are settled together."""

import secrets

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, case, func, insert, select, update

from floorman.office import access, groups
from floorman.office.groups import Group
from floorman.refusal import Refusal
from floorman.store.home_schema import evening_games, evenings, home_groups
from floorman.store.schema import games

LONGEST_BREAK_MS = 4 * 3_600_000
"""A game that opens within this of the last one's end may join its evening."""


class Evening(Struct, frozen=True):
    id: int
    group: int
    season: int
    token: str
    """Opens its results, and nothing else."""
    began_at: int
    ended_at: int | None
    """None while any of its games is open."""


def _evenings(connection: Connection, *where: ColumnElement[bool]) -> list[Evening]:
    all_closed = func.count() == func.count(games.c.closed_at)
    rows = connection.execute(
        select(evenings, case((all_closed, func.max(games.c.closed_at))))
        .join_from(evenings, evening_games)
        .join(games, games.c.id == evening_games.c.game)
        .where(*where)
        .group_by(evenings.c.id)
        .order_by(evenings.c.id)
    )
    return [Evening(*row) for row in rows]


def of_season(connection: Connection, group: int, season: int) -> list[Evening]:
    return _evenings(connection, evenings.c.group_id == group, evenings.c.season == season)


def of_game(connection: Connection, game: int) -> Evening | None:
    evening = connection.scalar(select(evening_games.c.evening).where(evening_games.c.game == game))
    return None if evening is None else _evenings(connection, evenings.c.id == evening)[0]


def by_link(connection: Connection, token: str) -> Evening:
    found = _evenings(connection, evenings.c.token == token)
    if not found:
        raise Refusal("not_found", "That link leads to no results. Ask for it again.")
    return found[0]


def just_ended(connection: Connection, group: Group, now: int) -> Evening | None:
    for evening in of_season(connection, group.id, group.season)[-1:]:
        if evening.ended_at and now - evening.ended_at < LONGEST_BREAK_MS:
            return evening
    return None


def file_game(
    connection: Connection, group: int, game: int, host: int, now: int, *, carry_on: bool = False
) -> None:
    """Make a new game part of an evening, and let the group's friends into it."""
    current = groups.group_by_id(connection, group)
    latest = of_season(connection, group, current.season)[-1:]
    if latest and latest[0].ended_at is None:
        evening = latest[0].id
    elif carry_on and (earlier := just_ended(connection, current, now)):
        evening = earlier.id
    else:
        token = secrets.token_urlsafe(16)
        row = {"group_id": group, "season": current.season, "token": token, "began_at": now}
        evening = connection.execute(insert(evenings).returning(evenings.c.id), row).scalar_one()
    connection.execute(insert(evening_games).values(game=game, evening=evening))
    groups.add_friend(connection, group, host, hosts=True)
    for friend in groups.friends(connection, group):
        access.admit(connection, game, friend)


def end_season(connection: Connection, group: int) -> None:
    season = groups.group_by_id(connection, group).season
    played = of_season(connection, group, season)
    if not played:
        raise Refusal("stale", f"Season {season} has only just begun.")
    if played[-1].ended_at is None:
        raise Refusal("illegal", "End tonight's game before you start a new season.")
    next_season = update(home_groups).values(season=season + 1)
    connection.execute(next_season.where(home_groups.c.id == group))
