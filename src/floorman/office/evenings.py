"""An evening: the games on a group's tab that are settled together."""

import secrets

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, case, func, insert, select, update

from floorman.money.transfers import Book
from floorman.office import game_links, groups
from floorman.office.groups import Group
from floorman.office.past_live_events import past_live_events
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
    if going_on := _going_on(connection, current):
        evening = going_on.id
    elif carry_on and (earlier := just_ended(connection, current, now)):
        evening = earlier.id
    else:
        evening = _begin(connection, current, now)
    connection.execute(insert(evening_games).values(game=game, evening=evening))
    groups.add_friend(connection, group, host, hosts=True)
    for friend in groups.friends(connection, group):
        game_links.admit(connection, game, friend)


def file_live_events(connection: Connection, book: Book) -> None:
    """A game with real cards is settled at its own page, so it is an evening by itself.

    It counts from the closing of its books. One that a kill left out is filed with the next.
    """
    group = groups.group_of_tab(connection, book)
    for event in reversed(past_live_events(connection, [book])):
        if of_game(connection, event.game) is None:
            began_at = connection.execute(select(games.c.opened_at).filter_by(id=event.game))
            evening = _begin(connection, group, began_at.scalar_one())
            connection.execute(insert(evening_games).values(game=event.game, evening=evening))


def _begin(connection: Connection, group: Group, at: int) -> int:
    token = secrets.token_urlsafe(16)
    row = {"group_id": group.id, "season": group.season, "token": token, "began_at": at}
    evening: int = connection.execute(insert(evenings).returning(evenings.c.id), row).scalar_one()
    return evening


def _going_on(connection: Connection, group: Group) -> Evening | None:
    played = of_season(connection, group.id, group.season)
    return next((evening for evening in played if evening.ended_at is None), None)


def end_season(connection: Connection, group: int) -> None:
    current = groups.group_by_id(connection, group)
    season = current.season
    if not of_season(connection, group, season):
        raise Refusal("stale", f"Season {season} has only just begun.")
    if _going_on(connection, current):
        raise Refusal("illegal", "End tonight's game before you start a new season.")
    next_season = update(home_groups).values(season=season + 1)
    connection.execute(next_season.where(home_groups.c.id == group))
