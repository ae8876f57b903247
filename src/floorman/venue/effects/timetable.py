"""The start, the clock, and the end of a day."""

from msgspec.structs import replace

from floorman.tournament import events, places
from floorman.venue import clock, facts
from floorman.venue.effects import play
from floorman.venue.standing import Standing


def take_replanned(standing: Standing, fact: facts.Replanned, at: int) -> None:
    old, new = standing.timed_by, fact.programme
    if standing.director.stage == "registering":
        standing.clock = clock.at_level(new, new.plan.first_level)
    else:
        standing.clock = clock.replanned(standing.clock, old, new, at)
    standing.timed_by = new


def take_started(standing: Standing, fact: facts.Started, at: int) -> None:
    standing.check_stage("registering")
    standing.director.record(events.StageSet("running", at))
    standing.clock = replace(standing.clock, running_at=at)
    standing.buttons = fact.buttons
    standing.just_counted.clear()
    places.place_those_out_in_flights(standing.director)


def take_clock_changed(standing: Standing, fact: facts.ClockChanged, at: int) -> None:
    standing.check_stage("running")
    standing.clock = clock.changed(standing.clock, standing.timed_by, fact, at)
    if fact.action == "resume":
        standing.just_counted.clear()
        standing.bagged, standing.last_hands = False, 0


def take_last_hands(standing: Standing, fact: facts.LastHands, at: int) -> None:
    standing.check_stage("running")
    standing.stop_clock(at)
    standing.last_hands = fact.hands
    standing.stacks.clear()


def take_counted(standing: Standing, fact: facts.Counted, at: int) -> None:
    standing.stacks.update((m, chips) for m, chips in fact.stacks if standing.is_in(m))
    standing.just_counted.update(member for member, _ in fact.stacks)
    if standing.director.stage == "bagged":
        director = standing.director
        director.record(events.ChipsIssued(sum(standing.stacks.values()) - director.chips))
        director.record(events.Bagged(dict(standing.stacks)))


def take_day_ended(standing: Standing, fact: facts.DayEnded, at: int) -> None:
    director, plan, hall = standing.director, standing.plan, standing.hall
    standing.check_stage("running")
    # Any other day stays ended, so that undoing yesterday's step leaves today's clock alone.
    if ends_flight := bool(plan.flight) and standing.day > len(plan.nights):
        standing.check_counted()
    play.take_hand_for_hand(standing, facts.HandForHandSet(False), at)
    director.record(events.Bagged(dict(standing.stacks)))
    standing.stop_clock(at)
    if standing.last_hands or not standing.clock.left_ms:
        standing.clock = clock.at_level(standing.timed_by, standing.clock.paying_level + 1)
    for table in tuple(hall.tables):
        hall.close(table)
    standing.last_hands, standing.bagged, standing.buttons = 0, True, ()
    if ends_flight:
        director.record(events.StageSet("bagged", at))
    else:
        standing.day += 1
        standing.unidentified = set(hall.waiting)
