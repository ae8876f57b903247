from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from floorman.office import backups
from floorman.office.settings import BackupPlan, BackupTry, RoomSettings

ZONE = "Europe/Madrid"


def at(text):
    return int(
        datetime.fromisoformat(f"2026-{text}").replace(tzinfo=ZoneInfo(ZONE)).timestamp() * 1000
    )


def daily(**fields):
    return RoomSettings(time_zone=ZONE, backups=BackupPlan(24, hour=5), **fields)


@pytest.mark.parametrize(
    ("every_hours", "now", "due"),
    [
        (24, "03-10 04:59", "03-09 05:00"),
        (24, "03-10 05:00", "03-10 05:00"),
        (24, "03-29 04:00", "03-28 05:00"),
        (6, "03-10 04:00", "03-09 23:00"),
        (1, "03-10 04:30", "03-10 04:00"),
    ],
)
def test_backups_fall_due_by_the_rooms_clock(every_hours, now, due):
    settings = RoomSettings(time_zone=ZONE, backups=BackupPlan(every_hours, hour=5))
    assert backups.last_due(settings, at(now)) == at(due)


def test_a_missed_backup_is_made_up_and_warned_of_after_an_hour():
    settings = daily(last_backup=BackupTry(at("03-09 05:00"), "", at("03-09 05:00")))
    states = [
        (backups.is_due(settings, at(now)), bool(backups.warning(settings, at(now))))
        for now in ("03-10 04:59", "03-10 05:59", "03-10 06:00")
    ]
    assert states == [(False, False), (True, False), (True, True)]
    assert not backups.is_due(RoomSettings(), at("03-10 06:00"))


def test_a_failure_is_warned_of_and_tried_again_later_or_when_asked():
    failed = BackupTry(at("03-10 05:00"), "The disk is full.")
    assert "The disk is full." in backups.warning(daily(last_backup=failed), at("03-10 05:01"))
    assert not backups.is_due(daily(last_backup=failed), at("03-10 05:14"))
    assert backups.is_due(daily(last_backup=failed), at("03-10 05:15"))
    asked = daily(last_backup=failed, backup_asked_at=at("03-10 05:01"))
    assert backups.is_due(asked, at("03-10 05:01"))
