"""What the room tells everyone for a while, above every page and table."""

from msgspec.structs import replace
from sqlalchemy import Connection

from floorman.office.office import Office
from floorman.office.settings import Announcement, RoomSettings, load_settings, save_settings
from floorman.refusal import Refusal
from floorman.views import wire

MOST = 10
MAX_LENGTH = 200
NEW_RULES_DAYS = 7


def showing(room: RoomSettings, now: int) -> list[wire.Announcement]:
    return [
        wire.Announcement(each.id, each.texts, each.version)
        for each in room.announcements
        if each.starts_at <= now < each.ends_at
    ]


def keep(office: Office, now: int) -> None:
    """Tell the tables when one starts, ends or is withdrawn."""
    current = showing(office.settings, now)
    if current != office.announced:
        office.announced = current
        office.live.room.notify_all(wire.Announcements(current))


def add(
    connection: Connection, texts: dict[str, str], starts_at: int, ends_at: int, now: int
) -> None:
    if ends_at <= max(starts_at, now):
        raise Refusal("malformed", "It must end in the future, and after it starts.")
    standing = _standing(connection, now)
    if any((each.texts, each.ends_at) == (texts, ends_at) for each in standing):
        raise Refusal("repeated", "That has been announced already.")
    if len(standing) >= MOST:
        raise Refusal("too_large", f"There can be {MOST} announcements. Withdraw one first.")
    _save(connection, standing, Announcement(now, starts_at, ends_at, texts))


def announce_version(connection: Connection, number: int, now: int) -> None:
    """It takes the place of an earlier version's."""
    others = [each for each in _standing(connection, now) if not each.version]
    _save(connection, others, Announcement(now, now, now + NEW_RULES_DAYS * 86_400_000, {}, number))


def withdraw(connection: Connection, id: int, now: int) -> None:
    save_settings(connection, announcements=[a for a in _standing(connection, now) if a.id != id])


def _standing(connection: Connection, now: int) -> list[Announcement]:
    return [each for each in load_settings(connection).announcements if now < each.ends_at]


def _save(connection: Connection, standing: list[Announcement], new: Announcement) -> None:
    id = max([new.id, *(each.id + 1 for each in standing)])
    save_settings(connection, announcements=[*standing, replace(new, id=id)])
