"""Carrying sanctions, and pairs who are kept apart, from the database to the running games."""

from collections import defaultdict

from sqlalchemy import select

from floorman.games.machine import ROOM, Enforce
from floorman.office import sanctions
from floorman.office.office import Office
from floorman.office.open_games import every_game
from floorman.office.sanctions import Sanction
from floorman.runtime.live import now_ms
from floorman.seating.bars import Bar, Bars
from floorman.store.database import Database
from floorman.store.membership_schema import kept_apart

_KEEP_FROM_A_SEAT = (*sanctions.STAKING, "bar")


def load_bars(office: Office) -> set[int]:
    """Gives the members concerned. It does not await, so no newer bar can be overwritten."""
    office.live.room.bars, concerned = stored_bars(office.database, now_ms())
    return concerned


def stored_bars(database: Database, now: int) -> tuple[Bars, set[int]]:
    against, rivals, bars = defaultdict(list), defaultdict(list), Bars()
    with database.read() as connection:
        for sanction in sanctions.all_standing(connection, _KEEP_FROM_A_SEAT, now):
            against[sanction.member].append(_bar(sanction))
        for member, other in connection.execute(select(kept_apart.c.member, kept_apart.c.other)):
            rivals[member].append(other)
    concerned = against.keys() | rivals.keys()
    for member in concerned:
        bars.set(member, against[member], rivals[member])
    return bars, concerned


def enforce_all(office: Office) -> None:
    """A crash, or a lost tiding, may have come between a sanction and its enforcement."""
    tell_games(office, load_bars(office))


def tell_games(office: Office, concerned: set[int]) -> None:
    """Each node tells its own."""
    room = office.live.room
    for game in [game for game in every_game(room) if room.is_ours(game.id)]:
        for member in sorted(m for m in concerned if office.door.is_in(m, game.id, game)):
            room.submit((game.id, 0), ROOM, Enforce(member))


async def enforce(office: Office, members: list[int]) -> None:
    """After a change to what stands against these members. Returns once it is durable."""
    room = office.live.room
    with office.database.read() as connection:
        for member in members:
            standing = sanctions.standing(connection, member, now_ms())
            room.bars.set(
                member,
                [_bar(sanction) for sanction in standing if sanction.kind in _KEEP_FROM_A_SEAT],
                connection.scalars(select(kept_apart.c.other).filter_by(member=member)),
            )
    tell_games(office, set(members))
    await office.live.durable()


def _bar(sanction: Sanction) -> Bar:
    frozen = sanction.kind == "freeze"
    return Bar(sanction.told(), sanction.until, sanction.game, sanction.table_no, plays_on=frozen)
