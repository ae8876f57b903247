"""Corners that the simulator has reached."""

import pytest

from floorman.money.transfers import FEES
from floorman.table import blinds
from floorman.table.state import Seat, Table
from floorman.tournament.cancelling import refunds
from floorman.tournament.entries import bar_to_entry
from floorman.tournament.plan import Extra, Flight, Level
from tests.cardroom import MINUTE, STAFF
from tests.games.tournament.directing import LEVELS


def table_after(button, small_blind, big_blind, seated):
    seats = [Seat(number, 100, 0, 0) if number in seated else None for number in range(9)]
    return Table(number=1, seats=seats, button=button, small_blind=small_blind, big_blind=big_blind)


def test_trn_11_a_newcomer_is_not_left_out_of_a_heads_up_hand():
    lineup = blinds.dead_button(table_after(0, 1, 3, seated={0, 2, 3}))
    assert (lineup.button, lineup.smalls, lineup.bigs, lineup.dealt) == (2, [3], [0], {0, 2, 3})


@pytest.mark.parametrize(("newcomer", "is_dealt"), [(1, True), (3, False), (8, True)])
def test_trn_11_a_newcomer_does_not_hold_a_moving_button_back(newcomer, is_dealt):
    lineup = blinds.moving_button(table_after(0, 2, 4, seated={0, 2, 4, 6, newcomer}))
    assert (lineup.button, lineup.smalls, lineup.bigs) == (2, [4], [6])
    assert (newcomer in lineup.dealt) == is_dealt


def test_hnd_5_a_moving_button_gives_nobody_two_big_blinds_on_the_way_to_heads_up(club, tourney):
    tourney.start(4, "casino")
    small, big, third, button = club.table.deal.members
    tourney.shove(button, small)
    assert club.deal() == f"button {big}, small_blind {third}, big_blind {button}"
    tourney.shove(button, big)
    assert club.deal() == f"button {button}, small_blind {button}, big_blind {third}"


def test_trn_14_tables_are_evened_before_a_round_that_nobody_has_dealt(club, tourney):
    tourney.open(seats=3, prize_shares=(4000, 2500, 1500, 1200, 800),
                 settings={"tournament.hand_for_hand_within": 4})  # fmt: skip
    tourney.enter(*range(1, 8))
    tourney.floor("start")
    assert (tourney.director.hand_for_hand, tourney.sizes()) == (True, [3, 2, 2])
    tourney.floor("disqualify", member=next(m for m in range(1, 8) if tourney.at(m) == 2))
    tourney.deal()
    assert (tourney.sizes(), len(tourney.game.in_play)) == ([3, 3], 2)


def test_trn_23_force_majeure_is_too_late_once_a_prize_is_forfeited(club, tourney):
    tourney.start(3, guarantee=1000, prize_shares=(5000, 3000, 2000))
    tourney.floor("disqualify", member=1)
    tourney.next_hands()
    club.refused(STAFF, "amend", force_majeure=True)


def test_trn_23_force_majeure_waits_for_a_deal_on_the_table(club, tourney):
    tourney.start(3, guarantee=1000)
    club.do(1, "offer_deal", kind="chips")
    club.refused(STAFF, "amend", force_majeure=True)


def test_trn_27_a_player_disqualified_in_mid_hand_has_no_share_of_a_refund(club, tourney):
    tourney.start(3)
    waiting = club.table.deal.members[1]
    tourney.floor("disqualify", member=waiting)
    tourney.floor("cancel", option=2)
    assert (tourney.net(waiting), tourney.nets(), club.balance(FEES)) == (-110, [50, 50, -110], 10)


@pytest.mark.parametrize("option", [2, 3])
def test_flt_6_those_who_only_wait_for_their_places_are_not_refunded(tourney, option):
    tourney.start(6, seats=3, shootout=True)
    losers = tourney.bust(2)
    tourney.next_hands()
    preview = refunds(tourney.director, option, tourney.game.stacks())
    assert tourney.places() == {}
    tourney.floor("cancel", option=option)
    assert [tourney.net(loser) for loser in losers] == [-110, -110]
    assert {m: tourney.net(m) + 110 for m in range(1, 7) if m not in losers} == preview


@pytest.mark.parametrize("thrown_out_of", [0, 1])
def test_trn_27_one_flight_disqualifies_a_player_from_the_final(club, tourney, thrown_out_of):
    final = tourney.open(flights=2, first_level=2, starts_at=club.now + 2 * MINUTE)
    for flight in 0, 1:
        tourney.open(flight=Flight(final, 1), levels=(Level(5, 10, 0, 11), *LEVELS))
        tourney.enter(1, 2, 3)
        tourney.floor("start")
        if flight == thrown_out_of:
            tourney.floor("disqualify", member=1)
        tourney.pass_time(3)
    game = club.room.tournaments[final]
    assert (set(game.stacks()), game.director.left, game.director.places_to_give) == ({2, 3}, 2, 2)


def test_trn_16_a_spare_table_does_not_wait_for_the_one_before_it_to_break(club, tourney):
    tourney.start(15, seats=3)
    for table in 1, 2, 3:
        tourney.bust(2, at=table)
    tourney.deal()
    club.play_out(4)
    tourney.deal()
    assert (sorted(tourney.game.open_tables), club.game.tables[5].hands) == ([1, 2, 3, 5], 1)
    tourney.next_hands()
    assert tourney.sizes() == [3, 3, 3]


def test_trn_27_a_final_that_was_called_off_does_not_refund_the_disqualified(club, tourney):
    final = tourney.open(flights=1, first_level=2, starts_at=club.now + 2 * MINUTE)
    flight = tourney.open(flight=Flight(final, 1), levels=(Level(5, 10, 0, 11), *LEVELS))
    tourney.enter(1, 2, 3)
    tourney.floor("start")
    tourney.floor("disqualify", member=1)
    club.game_id = final
    tourney.floor("cancel", option=1)
    club.game_id = flight
    tourney.pass_time(3)
    assert (tourney.nets(), club.balance(FEES)) == ([0, 0, -110], 110)


def test_trn_20_a_rebuy_window_does_not_lift_a_player_over_a_later_bust(club, tourney):
    tourney.start(6, seats=3, rebuy=Extra(price=100, chips=1000, last_level=1))
    [first] = tourney.bust(at=1)
    club.wait(1)
    [second] = tourney.bust(at=2)
    club.do(second, "leave", at=2)
    club.run_clock(2)
    assert tourney.director.unplaced == [(second,)]
    club.do(first, "leave", at=1)
    tourney.floor("amend", level=2)
    tourney.deal()
    assert tourney.places() == {first: 6, second: 5}


def test_trn_11_re_entry_is_offered_only_once_it_would_be_taken(club, tourney):
    tourney.start(4, late_levels=1, re_entries=1)
    [loser] = tourney.bust()
    entry = club.you(loser)["entry"]
    assert (entry["out"], "re_entry" in entry) == (True, False)
    club.run_clock()
    assert "re_entry" in club.you(loser)["entry"]
    club.do(loser, "register", at=0)


def test_trn_29_those_out_in_flights_are_placed_below_the_finalists(club, tourney):
    final = tourney.open(flights=2, first_level=2, starts_at=club.now + 2 * MINUTE)
    out = []
    for members, busts in (range(1, 5), 2), (range(5, 8), 1):
        tourney.open(flight=Flight(final, 1), levels=(Level(5, 10, 0, 11), *LEVELS))
        tourney.enter(*members)
        tourney.floor("start")
        tourney.deal()
        for _ in range(busts):
            out += tourney.bust()
            tourney.next_hands()
        tourney.pass_time(3)
    club.game_id = final
    tourney.game = club.game
    assert tourney.places() == {out[0]: 7, out[1]: 5, out[2]: 5}
    assert bar_to_entry(tourney.director, out[0]) == "Registration is closed."
    for player in tourney.director.remaining():
        club.screen(player.member, 0)
    tourney.next_hands()
    tourney.play_down_to(1)
    assert sorted(tourney.places().values()) == [1, 2, 3, 4, 5, 5, 7]
