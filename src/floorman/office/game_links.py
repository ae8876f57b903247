"""The link to a game, and who has been let in by it."""

import secrets

from sqlalchemy import Connection, insert, select

from floorman.games.cash.state import Stake
from floorman.store.members_schema import admissions, game_links
from floorman.tournament.state import Director


def admit(connection: Connection, game: int, member: int) -> None:
    """Let a member or guest into a game whose link they hold."""
    if game not in admitted_to(connection, member):
        connection.execute(insert(admissions).values(game=game, member=member))


def admitted_to(connection: Connection, member: int) -> set[int]:
    return set(connection.scalars(select(admissions.c.game).where(admissions.c.member == member)))


def link_token(connection: Connection, game: int) -> str | None:
    token: str | None = connection.scalar(select(game_links.c.token).filter_by(game=game))
    return token


def make_link(connection: Connection, game: int) -> str:
    token = link_token(connection, game)
    if token is None:
        token = secrets.token_urlsafe(16)
        connection.execute(insert(game_links).values(game=game, token=token))
    return token


def linked_game(connection: Connection, token: str) -> int | None:
    game: int | None = connection.scalar(select(game_links.c.game).filter_by(token=token))
    return game


def link_of(number: int, head: Stake | Director) -> int:
    """The game whose link lets one in. A final's opens its flights too."""
    return head.plan.flight.final if isinstance(head, Director) and head.plan.flight else number
