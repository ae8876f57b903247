"""A new programme, a clock set back or a late correction must not rewrite what was played."""

from msgspec.structs import replace

from floorman.games.machine import Actor
from floorman.games.venue.event.commands import Replan
from floorman.money.transfers import tab_of
from floorman.tournament.plan import Extra, Flight, Night
from floorman.venue.programme import Break
from tests.venue.running import CASHIER, Event
from tests.venue.test_floor import bag, started


def replan(event, why="", **fields):
    """Gives the refusal, if there is one."""
    old, answers = event.standing.programme, []
    command = Replan(replace(old, plan=replace(old.plan, **fields)), why=why)
    event.club.room.submit((event.id, 0), Actor(CASHIER, True), command, "", answers.append)
    event.club.commit()
    return answers[0]


def test_trn_13_trn_28_chips_that_were_sold_stay_as_sold(club):
    rebuy = Extra(price=100, chips=10_000, last_level=3)
    event = started(club, 3, rebuy=rebuy, late_levels=3)
    event.do("buy", member=1, amount=100, extra="rebuy")
    for later in replace(rebuy, price=50, chips=4000), None:
        assert replan(event, rebuy=later) is None
        director = event.standing.director
        assert (director.chips, director.pool, event.owed) == (40_000, 400, {})


def test_trn_28_a_new_programme_cannot_put_out_a_player_who_has_paid(club):
    event = started(club, 4, late_levels=3, re_entries=2)
    event.out(4)
    again = event.enter(4)
    assert f"step {again} would not stand" in replan(event, re_entries=0).reason
    assert "is full" in replan(event, max_players=3).reason
    assert replan(event, re_entries=1) is None


def test_trn_23_force_majeure_withdraws_the_guarantee(club):
    event = started(club, 2, guarantee=1000)
    assert "force majeure" in replan(event, guarantee=0).reason
    assert replan(event, "The hall is flooded.", guarantee=0) is None
    event.out(2)
    assert event.owed == {1: 200}


def test_trn_29_a_clock_set_back_by_mistake_costs_nobody_an_envelope(club):
    shares = (4000, 3000, 2000, 1000)
    event = started(club, 4, late_levels=1, bounty=1000, bounties="mystery", prize_shares=shares)
    event.wait(30)
    event.out(4, 1)
    won = event.standing.director.players[1].bounties
    event.undo(event.do("clock", action="level", value=1))
    assert event.standing.director.players[1].bounties == won > 0


def test_trn_11_an_entry_made_while_the_clock_was_set_back_stands(club):
    event = started(club, 3, late_levels=1)
    event.wait(30)
    event.do("clock", action="level", value=1)
    event.enter(4)
    event.wait(30)
    assert (event.standing.director.entries_closed, event.standing.left) == (True, 4)


def test_trn_25_undoing_yesterdays_knock_out_leaves_todays_clock_alone(club):
    event = started(club, 4, nights=(Night(4, club.now + 10**8),))
    wrong = event.out(4)
    event.wait(70)
    bag(event, {1: 20_000, 2: 10_000, 3: 10_000})
    event.accept()
    event.do("clock", action="resume")
    event.wait(50)
    clock = event.clock
    event.undo(wrong)
    assert (event.clock, event.standing.day, list(event.hall.waiting)) == (clock, 2, [4])


def test_trn_25_a_day_that_ends_in_a_break_skips_no_level(club):
    event = started(club, 2, breaks=(Break(1, 15),))
    event.wait(25)
    bag(event, {1: 10_000, 2: 10_000})
    assert event.clock.level == 2


def test_flt_5_refunds_by_chips_do_not_go_by_a_count_that_play_has_overtaken(club):
    event = started(club, 4)
    bag(event, dict.fromkeys((1, 2, 3, 4), 10_000))
    event.accept()
    event.do("clock", action="resume")
    assert "count every stack" in event.refused("cancel", option=2)
    event.do("count", stacks=dict.fromkeys((1, 2, 3, 4), 10_000))
    event.out(4)
    assert "count every stack" in event.refused("cancel", option=3)


def test_a_cancellation_that_lapses_leaves_the_round_of_hand_for_hand_open(club):
    event = started(club, 4, book=tab_of(1), fee=0, bounty=10)
    event.do("hand_for_hand", on=True)
    wrong = event.out(4, 1)
    event.undo(wrong)
    cancelled = event.do("cancel", option=1)
    event.undo(wrong, restore=True)
    assert (list(event.standing.lapsed), event.places) == ([cancelled], {})


def test_trn_20_a_shootouts_last_table_gives_each_place_and_may_deal(club):
    shares = (4000, 3000, 2000, 1000)
    event = started(club, 8, shootout=True, seats=4, tables_at_start=4, prize_shares=shares)
    for table in 1, 2, 3, 4:
        event.out(event.hall.members_at(table)[0])
    assert set(event.places.values()) == {5}
    event.accept()
    fourth, third, *last = event.hall.members_at(1)
    event.out(fourth)
    event.out(third)
    assert (event.places[fourth], event.places[third]) == (4, 3)
    event.do("deal", kind="icm", amounts=dict.fromkeys(last, 5), agreed=last)
    assert event.owed == {fourth: 80, third: 160} | dict.fromkeys(last, 280)


def test_trn_25_those_out_in_flights_are_placed_below_the_final_and_win_no_prize(club):
    final = Event(club, flights=2, first_level=5)
    for first in 1, 4:
        flight = Event(club, flight=Flight(final.id, 4))
        for member in range(first, first + 3):
            flight.enter(member)
        flight.do("start")
        flight.out(first + 2)
        flight.out(first + 1)
        bag(flight, {first: 30_000})
        flight.do("close_books")
    final.accept()
    final.do("start")
    assert final.places == {2: 3, 5: 3, 3: 5, 6: 5}
    assert "Only 2 players" in final.refused("set_prizes", bands=[(3, 200)])


def test_trn_25_a_bag_that_is_counted_again_plays_as_corrected(club):
    final = Event(club, flights=2, first_level=5)
    flight = started(club, 2, flight=Flight(final.id, 4))
    bag(flight, {1: 15_000, 2: 5000})
    flight.do("count", stacks={1: 5000, 2: 15_000})
    flight.do("close_books")
    assert final.standing.stacks == {1: 5000, 2: 15_000}
    final.do("count", stacks={2: 14_000})
    flight = started(club, 2, flight=Flight(final.id, 4))
    bag(flight, {1: 12_000, 2: 8000})
    flight.do("close_books")
    assert final.standing.stacks == {1: 12_000, 2: 14_000}
