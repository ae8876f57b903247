"""A live clock. Where it stands follows from the time alone, so it runs on through a restart."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from floorman.tournament.clock import MINUTE_MS, ends_a_day
from floorman.venue.facts import ClockChanged
from floorman.venue.programme import Programme

LAST_LEVEL = 500


class Clock(Struct, frozen=True):
    level: int
    """In a break, the level that play goes on with."""
    left_ms: int
    break_ms: int = 0
    """Left of a break. It runs down before the level does."""
    between_levels: bool = False
    running_at: int | None = None
    """When these times were true; None while it is stopped."""

    @property
    def paying_level(self) -> int:
        """Late entry and the add-on last through the break that follows their level."""
        return self.level - (self.between_levels and self.break_ms > 0)

    @property
    def ends_at(self) -> int | None:
        """Of the break, or else of the level."""
        return (
            None if self.running_at is None else self.running_at + (self.break_ms or self.left_ms)
        )


def at_level(programme: Programme, level: int, running_at: int | None = None) -> Clock:
    return Clock(level, programme.plan.level(level).minutes * MINUTE_MS, running_at=running_at)


def periods(clock: Clock, programme: Programme) -> Iterator[Clock]:
    """This level or break, and then each that follows by itself. The last is a stopped clock."""
    yield clock
    while (ends_at := clock.ends_at) is not None:
        if clock.break_ms:
            clock = Clock(clock.level, clock.left_ms, running_at=ends_at)
        elif ends_a_day(programme.plan, clock.level) or clock.level >= LAST_LEVEL:
            clock = Clock(clock.level, 0)
        else:
            rest = programme.break_after(clock.level)
            clock = at_level(programme, clock.level + 1, ends_at)
            if rest:
                clock = replace(clock, break_ms=rest.minutes * MINUTE_MS, between_levels=True)
        yield clock


def advanced(clock: Clock, programme: Programme, now: int) -> Clock:
    current = next(p for p in periods(clock, programme) if p.ends_at is None or p.ends_at > now)
    if current.running_at is None:
        return current
    gone = max(0, now - current.running_at)
    if current.break_ms:
        return replace(current, break_ms=current.break_ms - gone, running_at=now)
    return replace(current, left_ms=current.left_ms - gone, running_at=now)


def changed(clock: Clock, programme: Programme, change: ClockChanged, now: int) -> Clock:
    clock = advanced(clock, programme, now)
    if change.action == "pause":
        return replace(clock, running_at=None)
    if change.action == "resume":
        if clock.left_ms or clock.break_ms or clock.level >= LAST_LEVEL:
            return replace(clock, running_at=now)
        return at_level(programme, clock.level + 1, now)
    if change.action == "level":
        return at_level(programme, change.value, clock.running_at)
    if change.action == "break":
        planned = clock.between_levels and clock.break_ms > 0
        return replace(clock, break_ms=change.value * MINUTE_MS, between_levels=planned)
    if clock.break_ms:
        return replace(clock, break_ms=max(0, clock.break_ms + change.value * 1000))
    return replace(clock, left_ms=max(0, clock.left_ms + change.value * 1000))


def replanned(clock: Clock, old: Programme, new: Programme, now: int) -> Clock:
    """The time played in this level stays played."""
    clock = advanced(clock, old, now)
    longer = new.plan.level(clock.level).minutes - old.plan.level(clock.level).minutes
    return replace(clock, left_ms=max(0, clock.left_ms + longer * MINUTE_MS))
