"""Scheduled maintenance (FLT-11): announced beforehand, and kept by the clock."""

from floorman.office import downtime
from floorman.office.office import Office
from floorman.refusal import Refusal
from floorman.views import wire


def announcement(office: Office, now: int) -> wire.Maintenance | None:
    """The maintenance that is coming or under way."""
    starts_at, ends_at = office.settings.maintenance
    return wire.Maintenance(starts_at, ends_at) if now < ends_at else None


async def schedule(office: Office, starts_at: int, ends_at: int, now: int) -> None:
    """It replaces any other. One that starts in the past starts now."""
    if ends_at <= max(starts_at, now):
        raise Refusal("malformed", "It must end in the future, and after it starts.")
    await _change(office, starts_at, ends_at, now)


async def call_off(office: Office, now: int) -> None:
    await _change(office, 0, 0, now)


def keep(office: Office, now: int) -> None:
    starts_at, ends_at = office.settings.maintenance
    if office.maintenance_told != (starts_at, ends_at):
        office.maintenance_told = starts_at, ends_at
        office.live.room.notify_all(wire.Maintenance(starts_at, ends_at))
    office.live.room.set_maintenance(starts_at <= now < ends_at)


async def _change(office: Office, starts_at: int, ends_at: int, now: int) -> None:
    await office.change_settings(maintenance=(starts_at, ends_at))
    await office.write(downtime.note_maintenance, starts_at, ends_at, now)
    keep(office, now)
