from msgspec.structs import replace

from floorman.games.machine import Actor
from floorman.games.venue.event.commands import Replan
from floorman.tournament.plan import Level, Night
from floorman.venue.programme import Break
from tests.venue.running import Event


def reading(event):
    clock = event.clock
    return clock.level, clock.left_ms / 60_000, clock.break_ms / 60_000


def started(club, **fields):
    event = Event(club, 3, **fields)
    event.do("start")
    return event


def test_trn_17_the_clock_runs_through_levels_and_breaks_and_while_the_server_is_down(club):
    event = started(club, breaks=(Break(2, 15),))
    club.now += 45 * 60_000
    club.restart()
    assert reading(event) == (3, 20, 10)
    event.wait(11)
    assert reading(event) == (3, 19, 0)


def test_trn_28_pausing_adding_time_jumping_and_an_extra_break(club):
    event = started(club)
    event.wait(5)
    event.do("clock", action="pause")
    assert "stopped" in event.refused("clock", action="pause")
    event.wait(60)
    event.do("clock", action="add", value=120)
    event.do("clock", action="resume")
    event.do("clock", action="break", value=10)
    event.wait(11)
    assert reading(event) == (1, 16, 0)
    event.do("clock", action="level", value=4)
    assert reading(event) == (4, 20, 0)


def test_an_undone_jump_leaves_the_clock_as_if_it_had_run_on(club):
    event = started(club)
    event.wait(15)
    jump = event.do("clock", action="level", value=7)
    event.wait(10)
    event.undo(jump)
    assert reading(event) == (2, 15, 0)


def test_trn_28_shorter_levels_leave_the_time_played_as_it_was(club):
    event = started(club)
    event.wait(25)
    old = event.standing.programme
    levels = tuple(Level(each.small_blind, each.big_blind, 0, 12) for each in old.plan.levels)
    new = replace(old, plan=replace(old.plan, levels=levels))
    club.room.submit((event.id, 0), Actor(9, True), Replan(new))
    assert reading(event) == (2, 7, 0)


def test_trn_25_the_clock_stops_by_itself_at_the_end_of_a_day(club):
    event = started(club, nights=(Night(2, club.now + 10**8),))
    event.wait(500)
    assert (reading(event), event.clock.running_at) == ((2, 0, 0), None)
