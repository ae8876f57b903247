from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from floorman.office.recurrence import Recurrence, next_start
from floorman.refusal import Refusal

DAILY = tuple(range(7))
LONDON = "Europe/London"


def ms(moment):
    return int(datetime.fromisoformat(moment).timestamp()) * 1000


@pytest.mark.parametrize(
    ("recurrence", "zone", "after", "start"),
    [
        (Recurrence((4,), 20, 0), LONDON, "2026-03-27T19:59Z", "2026-03-27T20:00Z"),
        (Recurrence((4,), 20, 0), LONDON, "2026-03-27T20:00Z", "2026-04-03T20:00+01:00"),
        (Recurrence((0,), 8, 0), "Asia/Tokyo", "2026-03-01T22:00Z", "2026-03-02T08:00+09:00"),
        # Skipped: an hour, half an hour, the hour before midnight, and a whole day.
        (Recurrence(DAILY, 1, 30), LONDON, "2026-03-28T12:00Z", "2026-03-29T02:00+01:00"),
        (Recurrence(DAILY, 2, 10), "Australia/Lord_Howe", "2026-10-03T00:00Z", "2026-10-03T15:30Z"),
        (Recurrence((5,), 23, 30), "America/Nuuk", "2025-03-29T12:00Z", "2025-03-30T01:00Z"),
        (Recurrence((4,), 20, 0), "Pacific/Apia", "2011-12-29T00:00Z", "2011-12-30T10:00Z"),
        # Repeated: the first time round, and not the second.
        (Recurrence(DAILY, 1, 30), LONDON, "2026-10-24T12:00Z", "2026-10-25T01:30+01:00"),
        (Recurrence(DAILY, 1, 30), LONDON, "2026-10-25T01:10Z", "2026-10-26T01:30Z"),
    ],
)
def test_trn_1_the_next_start_follows_the_wall_clock(recurrence, zone, after, start):
    assert next_start(recurrence, zone, ms(after)) == ms(start)


@pytest.mark.parametrize("zone", ["America/New_York", "America/Santiago", "Europe/Berlin"])
@pytest.mark.parametrize("hour", [0, 1, 2, 23])
def test_trn_1_a_daily_tournament_runs_once_every_day_of_a_year(zone, hour):
    start, days = ms("2026-01-01T12:00Z"), []
    for _ in range(365):
        start = next_start(Recurrence(DAILY, hour, 30), zone, start)
        days.append(datetime.fromtimestamp(start / 1000, ZoneInfo(zone)).toordinal())
    assert days == list(range(days[0], days[0] + 365))


@pytest.mark.parametrize("fields", [((), 20, 0), ((7,), 20, 0), ((0,), 24, 0), ((0,), 20, 60)])
def test_an_impossible_day_or_time_is_refused(fields):
    with pytest.raises(Refusal, match=r"days|time of day"):
        Recurrence(*fields)


@pytest.mark.parametrize("zone", ["Europe/Lundon", "Europe", "", "../zone"])
def test_an_unknown_zone_is_refused(zone):
    with pytest.raises(Refusal, match="not a time zone"):
        next_start(Recurrence(DAILY, 20, 0), zone, 0)
