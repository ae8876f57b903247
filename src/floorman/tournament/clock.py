"""The level clock, breaks and the end of a day (TRN-10, TRN-17, TRN-25)."""

from floorman.tournament.events import AlarmSet, LevelSet
from floorman.tournament.plan import Plan
from floorman.tournament.state import Director

MINUTE_MS = 60_000
HOUR_MS = 60 * MINUTE_MS
LEAST_PLAY_BEFORE_BREAK_MS = 15 * MINUTE_MS


def begin_level(director: Director, level: int) -> None:
    director.record(LevelSet(level, director.plan.level(level).minutes * MINUTE_MS))


def level_left_ms(director: Director, now: int) -> int:
    ends_at = director.alarms.get("level")
    return director.level_left_ms if ends_at is None else max(0, ends_at - now)


def stop_level_clock(director: Director, at: int) -> None:
    if "level" in director.alarms:
        director.record(LevelSet(director.level, level_left_ms(director, at)))


def keep_level_clock(director: Director, now: int) -> None:
    """It runs exactly while hands may be dealt."""
    if director.holds or director.last_hands:
        stop_level_clock(director, now)
    elif "level" not in director.alarms:
        ends_at = now + director.level_left_ms
        director.record(AlarmSet("level", ends_at))
        if ends_a_day(director.plan, director.level):
            warning_ms = director.plan.rules.tournament.last_hands_minutes * MINUTE_MS
            director.record(AlarmSet("last_hands", max(now, ends_at - warning_ms)))


def ends_a_day(plan: Plan, level: int) -> bool:
    if plan.flight and level >= plan.flight.last_level:
        return True
    return any(night.after_level == level for night in plan.nights)


def plan_next_break(director: Director, after: int) -> None:
    """Breaks end on the hour, so that a player in several tournaments rests from all at once."""
    if length_ms := director.plan.rules.tournament.break_minutes * MINUTE_MS:
        earliest_end = after + LEAST_PLAY_BEFORE_BREAK_MS + length_ms
        director.record(AlarmSet("next_break", -(-earliest_end // HOUR_MS) * HOUR_MS - length_ms))
