"""Carrying sanctions, and pairs who are kept apart, from the database to the running games."""

from collections import defaultdict

from sqlalchemy import Connection, select

from floorman.games.machine import ROOM, Enforce
from floorman.office import sanctions
from floorman.office.access import every_game
from floorman.office.office import Office
from floorman.office.sanctions import Sanction
from floorman.runtime.live import now_ms
from floorman.seating.bars import Bar, Bars
from floorman.store.membership_schema import kept_apart

_KEEP_FROM_A_SEAT = (*sanctions.STAKING, "bar")


def load_bars(connection: Connection, bars: Bars, now: int) -> set[int]:
    """Before the games start. Gives the members concerned."""
    against, rivals = defaultdict(list), defaultdict(list)
    for sanction in sanctions.all_standing(connection, _KEEP_FROM_A_SEAT, now):
        against[sanction.member].append(_bar(sanction))
    for member, other in connection.execute(select(kept_apart.c.member, kept_apart.c.other)):
        rivals[member].append(other)
    concerned = against.keys() | rivals.keys()
    for member in concerned:
        bars.set(member, against[member], rivals[member])
    return concerned


def catch_up(office: Office, concerned: set[int]) -> None:
    """Once they have started: a crash may have come between a sanction and its enforcement."""
    room = office.live.room
    for game in every_game(room):
        for member in sorted(m for m in concerned if office.door.is_in(m, game.id, game)):
            room.submit((game.id, 0), ROOM, Enforce(member))


async def enforce(office: Office, *members: int) -> None:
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
    catch_up(office, set(members))
    await office.live.read(len)


def _bar(sanction: Sanction) -> Bar:
    frozen = sanction.kind == "freeze"
    return Bar(sanction.told(), sanction.until, sanction.game, sanction.table_no, plays_on=frozen)
