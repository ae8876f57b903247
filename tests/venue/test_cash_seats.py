import pytest

from tests.venue.cash_room import CASHIER, Floor, stake


@pytest.fixture
def floor(club):
    return Floor(club)


def test_csh_15_a_called_player_has_five_minutes_and_then_it_is_the_next_ones_turn(floor):
    floor.table(1, 1, 2)
    floor.join(3, 4, 5)
    assert "P3 is called to table 1" in floor.do("leave", 1, stack=0)
    assert "kept for those who are called" in floor.refused("seat", 4, table=1, seat=0)
    floor.wait(4.99)
    assert floor.called() == {3: 1}
    floor.wait(0.01)
    assert (floor.called(), floor.room.lists[1]) == ({4: 1}, [5])
    floor.do("unlist", 4, stake=1)
    floor.sit(5, 1, 0)
    assert (floor.called(), floor.room.wake_at) == ({}, None)


def test_csh_15_csh_23_a_new_table_seats_the_list_first_and_draws_for_the_button(floor):
    floor.join(1, 2, 3, 4)
    floor.do("open_table", stake=1, table=7, seats=3)
    assert floor.called() == {1: 7, 2: 7, 3: 7}
    assert "posts" not in floor.sit(3, 7, 0)
    assert "two players" in floor.refused("draw_button", table=7)
    floor.sit(1, 7, 2)
    floor.do("draw_button", table=7)
    assert "has been drawn" in floor.refused("draw_button", table=7)
    assert "posts a big blind or waits" in floor.sit(2, 7, 1)


def test_csh_23_any_seated_player_may_draw_the_button(floor):
    for table in range(1, 13):
        floor.do("open_table", stake=1, table=table, seats=3)
        floor.sit(2 * table, table, 0)
        floor.sit(2 * table + 1, table, 2)
        floor.do("draw_button", table=table)
    assert {table.first_button for table in floor.room.in_use.values()} == {0, 2}


def test_hnd_1_a_live_table_seats_ten_unless_the_game_cannot(club):
    floor = Floor(club, stake(), stake(20, variant="stud", limit="fixed_limit"))
    floor.do("open_table", stake=1, table=1, seats=10)
    assert "at most 8" in floor.refused("open_table", stake=2, table=2, seats=9)


def test_someone_on_two_lists_is_called_to_one_at_a_time_and_keeps_the_other_place(club):
    floor = Floor(club, stake(), stake(20))
    floor.join(1)
    floor.join(1, stake=2)
    floor.do("open_table", stake=1, table=1, seats=2)
    floor.do("open_table", stake=2, table=2, seats=2)
    assert (floor.called(), floor.room.lists[2]) == ({1: 1}, [1])
    floor.sit(1, 1, 0)
    assert floor.called() == {1: 2}
    assert "must leave table 1" in floor.refused("seat", 1, table=2, seat=0)


def test_of_two_staff_filling_one_seat_the_second_is_told(floor):
    floor.table(1, seats=6)
    floor.sit(1, 1, 3)
    assert "just been taken" in floor.refused("seat", 2, table=1, seat=3, by=CASHIER)
    assert "have a seat" in floor.refused("seat", 1, table=1, seat=4, by=CASHIER)


def test_timers_survive_a_restart_and_downtime_costs_nobody_a_call(club, floor):
    floor.table(1, 1, 2, seats=3)
    floor.join(3, 4, 5)
    floor.do("away", 1)
    floor.wait(3)
    club.restart()
    floor.wait(2)
    assert floor.called() == {4: 1}
    club.now += 55 * 60_000
    club.restart()
    assert floor[4].call.until == club.now + 5 * 60_000
    floor.do("count", 1, amount=0)


def test_csh_16_a_free_seat_goes_to_the_longest_seated_before_the_list(floor):
    floor.table(1, 1, 2, 3, 4)
    floor.join(9)
    floor.do("ask", 3, kind="seat")
    floor.do("ask", 2, kind="seat", to=3)
    floor.do("ask", 1, kind="seat", to=1)
    assert "offered to P2" in floor.do("leave", 4, stack=0)
    assert "CSH-16" in floor.refused("seat", 9, table=1, seat=3)
    assert "CSH-16" in floor.refused("move", 3, big_blind=0)
    assert "offered to P3" in floor.do("drop_wish", 2)
    floor.do("move", 3, big_blind=0)
    floor.sit(9, 1, 2)
    floor.do("ask", 2, kind="seat", to=2)
    assert floor.seats(1) == {0: 1, 1: 2, 2: 9, 3: 3}
    assert floor[2].wish.granted is None


def test_csh_16_of_two_seated_together_the_first_to_ask_wins(floor):
    floor.table(1, seats=3)
    for member in 1, 2, 3:
        floor.sit(member, 1, member - 1)
    floor.do("ask", 2, kind="seat")
    floor.wait(1)
    floor.do("ask", 1, kind="seat")
    assert "offered to P2" in floor.do("leave", 3, stack=0)


@pytest.mark.parametrize(
    ("mover", "big_blind", "missed", "cost"),
    [
        (3, 0, "", ", and posts a big blind or sits out 2 hands."),
        (3, 4, "", "."),
        (3, 0, "small", ", and posts both blinds or waits."),
        (3, 4, "small", ", and posts a small blind or waits."),
        (3, 2, "", ", and posts a small blind or waits."),
    ],
)
def test_csh_17_moving_away_from_the_blinds_has_a_price(floor, mover, big_blind, missed, cost):
    floor.table(1, 1, 2, 3, 4, 5, seats=6)
    floor.do("owe", mover, missed=missed)
    floor.do("ask", mover, kind="seat", to=5)
    assert "big blind last" in floor.refused("move", mover)
    assert floor.do("move", mover, big_blind=big_blind) == f"P3 moves to table 1, seat 6{cost}"


def test_csh_17_csh_18_a_swap_needs_approval_and_each_pays_for_their_own_move(floor):
    floor.table(1, 1, 2, 3, 4, 5)
    floor.do("ask", 3, kind="swap", to=5)
    assert "CSH-18" in floor.refused("move", 3, big_blind=0)
    floor.do("approve", 3)
    floor.do("move", 3, big_blind=0)
    assert (floor.seats(1)[4], floor.seats(1)[2]) == (3, 5)
    assert (floor[3].debt, floor[3].hands_out, floor[5].debt) == ("big", 2, "")


def test_csh_18_csh_12_a_table_change_comes_before_the_list_and_takes_a_full_buy_in(floor):
    floor.table(1, 1, 2, 3, 4)
    floor.table(2, 5, 6)
    floor.join(9)
    floor.do("ask", 1, kind="table", approved=True)
    floor.do("ask", 2, kind="table")
    floor.do("leave", 5, stack=0)
    assert (floor[1].wish.granted, floor[2].wish.granted, floor.called()) == (2, None, {})
    assert "Only a player in the blinds" in floor.refused("stay", 1, big_blind=2)
    floor.do("stay", 1, big_blind=1)
    assert "once already" in floor.refused("stay", 1, big_blind=1)
    assert "CSH-12" in floor.refused("move", 1, seat=0, stack=399)
    assert "posts a big blind or waits" in floor.do("move", 1, seat=0, stack=400)
    assert floor.called() == {9: 1}


def test_csh_21_only_a_short_game_draws_for_the_move(floor):
    floor.table(1, 1, 2, 3, 4, 5)
    floor.table(2, 6, 7, seats=3)
    floor.do("ask", 1, kind="table")
    assert "under 5" in floor.refused("draw_to_move", 1)
    floor.do("leave", 5, stack=0)
    asker, winners = 1, set()
    for _ in range(25):
        floor.do("draw_to_move", asker)
        [(asker, _, wish)] = floor.room.wishes("table")
        assert wish.granted == 2
        winners.add(asker)
    assert winners == {1, 2, 3, 4}


def test_csh_19_after_an_hour_with_a_list_two_staff_sign_the_pick_up(floor):
    floor.table(1, 1, 2)
    floor.do("sell", 1, amount=1000)
    floor.do("away", 1)
    floor.do("away", 2)
    floor.wait(60)
    assert "nobody is waiting" in floor.refused("count", 1, amount=700)
    floor.do("back", 2)
    floor.do("away", 2)
    floor.join(9)
    floor.wait(59.9)
    assert "not up" in floor.refused("count", 2, amount=100)
    assert "more than all the chips" in floor.refused("count", 1, amount=1001)
    floor.do("count", 1, amount=700)
    assert "Another member of staff" in floor.refused("countersign", 1, amount=700)
    assert "differ" in floor.refused("countersign", 1, amount=650, by=CASHIER)
    assert floor.called() == {}
    floor.do("countersign", 1, amount=700, by=CASHIER)
    assert (floor[1].sitting, floor[1].kept, floor.called()) == (None, 700, {9: 1})
    assert "more than all the chips" in floor.refused("cash_out", 5, amount=301)
    floor.do("hand_back", 1, amount=700)
    assert "fetched" in floor.refused("hand_back", 1, amount=700)


def test_csh_19_a_player_who_is_back_before_the_second_signature_keeps_the_seat(floor):
    floor.table(1, 1, 2)
    floor.do("away", 1)
    floor.do("count", 1, amount=0, waive=True, why="Went home")
    floor.do("back", 1)
    assert "No count" in floor.refused("countersign", 1, amount=0, by=CASHIER)


def test_csh_20_with_a_list_the_third_walker_has_one_orbit(floor):
    floor.table(1, 1, 2, 3, 4, 5)
    for member in 4, 2, 3:
        assert "orbit" not in floor.do("away", member)
        floor.wait(1)
    assert "P3 is one walker too many" in floor.do("join", 9, stake=1)
    assert "CSH-20" in floor.refused("orbit_over", 2)
    assert "not up" in floor.refused("count", 3, amount=0)
    floor.do("orbit_over", 3)
    floor.do("count", 3, amount=0)


def test_csh_22_csh_13_when_seats_suffice_all_move_and_owed_blinds_follow(floor):
    floor.table(1, 1, 2, 3)
    floor.table(2, 4, 5, seats=5)
    floor.do("owe", 2, missed="big")
    floor.do("away", 2)
    told = floor.do("break_table", table=1, refused_to_post=3)
    assert set(floor.seats(2).values()) == {1, 2, 3, 4, 5}
    assert (floor[1].debt, floor[2].debt, told.count("nothing to post")) == ("", "both", 2)
    assert floor[2].sitting.away_since is not None


def test_csh_22_when_seats_are_short_those_with_a_right_draw_and_the_losers_head_the_list(floor):
    floor.table(1, 1, 2, 3, 4, 5)
    floor.table(2, 6, 7, seats=3)
    floor.do("owe", 2, missed="big")
    floor.do("away", 2)
    floor.do("away", 3)
    floor.do("break_table", table=1, refused_to_post=1)
    assert sorted([floor.seats(2)[2], *floor.room.lists[1]]) == [3, 4, 5]
    assert (floor[1].sitting, floor[1].stranded_in, floor[2].stranded_in) == (None, 0, 1)


def test_csh_19_with_a_list_the_absent_are_picked_up_when_their_table_breaks(floor):
    floor.table(1, 1, 2, 3)
    floor.table(2, 4, 5)
    floor.join(8, 9)
    floor.do("leave", 3, stack=0)
    floor.do("away", 1)
    floor.do("break_table", table=1)
    assert floor.room.lists[1] == [2, 8, 9]
    floor.do("count", 1, amount=0)


def test_csh_12_csh_13_a_short_stack_from_a_broken_table_may_sit_at_lower_stakes_only(club):
    floor = Floor(club, stake(10), stake(4), stake(20))
    floor.table(1, 1, 2)
    floor.table(2, 3, 4, seats=4, stake=2)
    floor.table(3, 5, 6, seats=4, stake=3)
    floor.do("break_table", table=1)
    assert "least they can bring is 800" in floor.refused("seat", 1, table=3, seat=2, amount=30)
    assert "nothing to post" in floor.sit(1, 2, 2, 30)
    floor.do("leave", 1, stack=30)
    assert "least they can bring is 160" in floor.refused("seat", 1, table=2, seat=2, amount=30)


def test_fpl_11_csh_26_sanctions_run_from_a_warning_to_exclusion(floor):
    floor.table(1, 1, 2)
    floor.do("sell", 1, amount=500)
    assert "reason" in floor.refused("penalise", 1, sanction="warning")
    floor.do("penalise", 1, sanction="warning", why="Abuse")
    floor.do("penalise", 1, sanction="orbits", count=2, why="Again")
    floor.do("leave", 1, stack=0)
    floor.sit(1, 1, 0)
    assert floor[1].sanction == ("orbits", 2)
    assert "posts both blinds" in floor.do("lift", 1)
    floor.do("penalise", 1, sanction="exclusion", why="And again")
    assert floor.seats(1) == {1: 2}
    assert "excluded" in floor.refused("join", 1, stake=1)
    assert "excluded" in floor.refused("sell", 1, amount=500)
    assert "excluded" in floor.refused("seat", 1, table=1, seat=0)
    floor.do("cash_out", 1, amount=500)
