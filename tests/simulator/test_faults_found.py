"""Faults that the simulator found, each cut down to a few hands."""

import pytest

from floorman.rules.settings import CashRules
from floorman.simulator.tournaments import steward
from floorman.table.blinds import next_hand
from floorman.table.state import Preferences, Seat, Table
from tests.cardroom import STAFF
from tests.games.tournament.directing import Tourney


def test_hnd_3_with_no_small_blind_the_button_is_next_to_the_big_blind(club):
    club.open()
    club.start(1, 2, 3, 4, 5)
    club.do(2, "sit_out")
    club.do(3, "leave")
    assert club.deal() == "button 1, big_blind 4"
    assert club.deal() == "button 4, small_blind 4, big_blind 5, big_blind 1"


def table_after(button, small_blind, big_blind, seated):
    seats = [Seat(n, 100, 0, 0, "", due_small=n == big_blind) for n in range(9)]
    return Table(
        number=1,
        seats=[seat if seat.member in seated else None for seat in seats],
        button=button,
        small_blind=small_blind,
        big_blind=big_blind,
    )


def test_hnd_3_nobody_comes_back_between_a_dead_button_and_the_small_blind():
    table = table_after(1, 2, 6, seated={1, 2, 4, 6, 7})
    lineup = next_hand(table, CashRules(button="dead"), 20)
    assert (lineup.button, lineup.smalls, lineup.bigs) == (4, [6], [7])


@pytest.mark.parametrize(("seated", "sold"), [({0, 2, 5, 6}, True), ({0, 2, 3, 5, 6}, False)])
def test_csh_6_the_button_is_sold_only_to_one_who_will_get_it(seated, sold):
    table = table_after(6, 3, 5, seated)
    table.seat(2).debt, table.seat(2).preferences = "both", Preferences("buy_button")
    assert next_hand(table, CashRules(buy_button=True), 20).bought_button == sold


def two_tables(club):
    club.open(settings={"cash.floor_approves_moves": False}, seats=4, max_tables=2)
    club.start(1, 2, 3, 4)
    for member in 5, 6:
        club.sit(member, seat=None, at=2)
    club.run_clock(2)


def test_csh_4_owing_a_small_blind_does_not_make_another_table_cheaper(club):
    two_tables(club)
    club.do(3, "sit_out")
    club.deal()
    assert club.you(3)["owes"] == "small"
    club.do(3, "ask_table", table=2)
    assert club.you(3, 2)["owes"] == "both"


def test_csh_13_one_who_had_asked_to_move_need_not_post_when_the_table_breaks(club):
    two_tables(club)
    club.do(4, "ask_table", table=2)
    club.do(STAFF, "break_table")
    club.finish()
    assert "owes" not in club.you(4, 2)


def test_csh_6_the_button_is_not_sold_while_two_owe_the_small_blind():
    table = table_after(8, 3, 4, seated={0, 2, 3, 4, 5, 6})
    table.seat(3).due_small = True
    table.seat(2).debt, table.seat(2).preferences = "both", Preferences("buy_button")
    assert not next_hand(table, CashRules(buy_button=True), 20).bought_button


@pytest.mark.parametrize("shows_up", [True, False])
def test_trn_4_the_entry_that_fills_a_sit_and_go_is_not_counted_as_late(club, shows_up):
    tourney, seen = Tourney(club), []
    rule = {"tournament.absent_at_start": "no_stack"}
    tourney.open(settings=rule, starts_at=None, max_players=3)
    tourney.enter(1, 2)
    club.fund(3)
    if shows_up:
        club.screen(3, 0)
    club.room.observer = lambda game, _, news: seen.extend(steward._situations(game, news))
    club.do(3, "register", at=0)
    assert seen == ["entry by balance", *["withdrew"] * (not shows_up), "running"]
