"""What must change in a room that has gone back in time, before anyone is let in."""

from secrets import token_bytes
from typing import NamedTuple

from sqlalchemy import Connection, delete, or_, select, update

from floorman.games.machine import ROOM, Restored
from floorman.office import enforcement
from floorman.office.open_games import every_game
from floorman.office.settings import Restoration, save_settings
from floorman.runtime.room import Room
from floorman.store import staff_log
from floorman.store.api_schema import api_tokens, webhooks
from floorman.store.database import Database
from floorman.store.members_schema import members, sessions
from floorman.store.sql import SqlStore
from floorman.store.staff_schema import claims
from floorman.views.wire import Person


class Changes(NamedTuple):
    hands_voided: int
    tournaments_paused: int
    tokens_revoked: int
    webhooks_paused: int


def settle(database: Database, restoration: Restoration) -> Changes:
    voided, paused = _stop_play(database, restoration.at)
    with database.write() as connection:
        revoked, silenced = _close_ways_in(connection, restoration.at)
        # The continuous copy is newer than this room, and must not be overwritten by it.
        save_settings(connection, restored=restoration, copy_to="", backup_asked_at=0)
        what = ("backups", "restore", "/office/backups", f"hands voided: {voided}")
        line = staff_log.Deed(restoration.at, staff_log.COMMAND_LINE, "", *what)
        staff_log.append(connection, line)
    return Changes(voided, paused, revoked, silenced)


def _stop_play(database: Database, now: int) -> tuple[int, int]:
    """A room that starts without its key voids every hand in play. No timer is let run."""
    store = SqlStore(database, seal=None)
    room = Room(store, lambda member: Person(member, ""), lambda: now, token_bytes)
    room.bars, _ = enforcement.stored_bars(database, now)
    voided = sum(_hands_in_play(store, game) for game in store.open_games())
    room.recover()
    for game in list(every_game(room)):
        room.submit((game.id, 0), ROOM, Restored())
    while (batch := room.take_batch()) is not None:
        room.committed(store.commit(batch))
    return voided, sum("floor" in game.director.holds for game in room.tournaments.values())


def _hands_in_play(store: SqlStore, game: int) -> int:
    parts = (store.codec.rebuild(p.table_no, p.snapshot, p.entries) for p in store.load(game)[1:])
    deals = (getattr(part, "deal", None) for part in parts if not part.frozen)
    return sum(not deal.hand.over for deal in deals if deal)


def _close_ways_in(connection: Connection, now: int) -> tuple[int, int]:
    """Any of these may have been ended since. Players stay in: a guest has no other way back."""
    is_staff = members.c.role != "player"
    staff = select(members.c.id).where(is_staff)
    connection.execute(delete(sessions).where(sessions.c.member.in_(staff)))
    # An imported member who has lost their first password needs their slip again.
    in_use = select(members.c.id).where(or_(is_staff, members.c.password_hash.is_not(None)))
    connection.execute(delete(claims).where(claims.c.member.in_(in_use)))
    revoking = update(api_tokens).where(api_tokens.c.revoked_at.is_(None)).values(revoked_at=now)
    pausing = update(webhooks).where(~webhooks.c.paused).values(paused=True)
    return connection.execute(revoking).rowcount, connection.execute(pausing).rowcount
