"""What the room remembers about itself."""

from typing import Literal

import msgspec
from sqlalchemy import Connection, delete, insert, select

from floorman.rules.settings import HouseRules
from floorman.store.members_schema import room_settings

Hosting = Literal["anyone", "members", "staff"]

MAX_ROOM_NAME_LENGTH = 40


class RoomSettings(msgspec.Struct, frozen=True):
    name: str = "Floorman"
    currency: str = "EUR"
    """With its symbol and decimals, fixed once the room has an owner: the ledger is kept in it."""
    symbol: str = "€"
    decimals: int = 2
    rules: HouseRules = HouseRules()
    """For new stakes. An open game keeps its own."""
    hosting: Hosting = "anyone"
    staff_need_authenticators: bool = False
    time_zone: str = "UTC"
    """The clock by which tournaments and maintenance are scheduled."""
    maintenance: tuple[int, int] = (0, 0)
    """Its start and its end."""
    copy_to: str = ""
    """The folder that holds the room's continuous copy, if it has one."""
    logo: str = "/static/logo.svg"
    """Its address."""
    demo_games: tuple[int, ...] = ()
    demo_series: int = 0


def load_settings(connection: Connection) -> RoomSettings:
    stored = {
        row.name: msgspec.json.decode(row.value)
        for row in connection.execute(select(room_settings))
    }
    return msgspec.convert(stored, RoomSettings)


def save_settings(connection: Connection, /, **changes: object) -> None:
    connection.execute(delete(room_settings).where(room_settings.c.name.in_(changes)))
    connection.execute(
        insert(room_settings),
        [{"name": name, "value": msgspec.json.encode(value)} for name, value in changes.items()],
    )
