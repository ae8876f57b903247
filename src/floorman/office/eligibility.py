"""Who may play for what: membership, approval and age."""

from floorman.games.kinds import EitherGame
from floorman.money.transfers import MONEY
from floorman.office.members import Member
from floorman.office.open_games import published
from floorman.office.recurrence import today_in
from floorman.office.register.details import check_age, details_of
from floorman.office.register.house_ties import check_approved
from floorman.office.settings import RoomSettings
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store.database import Database

NOT_APPROVED = "Your membership is waiting for approval."


def check_may_play(
    database: Database, room: RoomSettings, member: Member, game: EitherGame
) -> None:
    if member.guest and game.book == MONEY:
        raise Refusal("forbidden", "Real-money tables are for members. Make an account first.")
    if member.awaits_approval and game.book == MONEY:
        raise Refusal("forbidden", NOT_APPROVED)
    _check_age(database, room, member.id, game)
    if game.book == MONEY:
        with database.read() as connection:
            check_approved(connection, member.id, published(game).rules.members)


def _check_age(database: Database, room: RoomSettings, member: int, game: EitherGame) -> None:
    """MEM-1. The room's limit holds too in a game that opened under other rules."""
    least = max(room.rules.members.minimum_age, published(game).rules.members.minimum_age)
    if not least:
        return
    with database.read() as connection:
        born = details_of(connection, member).born
    if born is None and game.book == MONEY:
        raise Refusal(
            "forbidden",
            f"Playing for money is for those aged {least} or more (MEM-1). "
            "Give the date of birth first, under Account → Your data.",
        )
    check_age(born, least, today_in(room.time_zone, now_ms()))
