"""What a new club's owner has still to do."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from floorman.money.transfers import MONEY
from floorman.office import staff
from floorman.office.settings import RoomSettings
from floorman.store.members_schema import members
from floorman.store.schema import accounts


class Step(NamedTuple):
    what: str
    hint: str
    path: str
    done: bool


def steps(connection: Connection, room: RoomSettings, *, has_schedule: bool) -> list[Step]:
    a_player = select(members.c.id).filter_by(role="player", kind="member").limit(1)
    any_money = select(accounts.c.name).filter_by(book=MONEY).limit(1)
    return [
        Step(
            "Add your staff",
            "A cashier or a moderator gets only that role's powers.",
            "/office/staff",
            len(staff.everyone(connection)) > 1,
        ),
        Step(
            "Bring in members",
            "Import a list, or choose who may sign up.",
            "/office/members",
            connection.scalar(a_player) is not None,
        ),
        Step(
            "Record a deposit",
            "Real-money tables take their chips from a member's balance.",
            "/office/cashier",
            connection.scalar(any_money) is not None,
        ),
        Step(
            "Schedule a weekly tournament",
            f"It keeps its hour in {room.time_zone}.",
            "/office/tournaments/new",
            has_schedule,
        ),
        Step(
            "Schedule backups",
            "None is made until you do.",
            "/office/backups",
            bool(room.backups.every_hours),
        ),
    ]
