"""Players who are barred or kept apart, at every way to a seat."""

import pytest

from floorman.games.machine import ROOM, Enforce
from floorman.seating.bars import KEPT_APART, Bar
from tests.cardroom import BANKROLL, MINUTE, STAFF
from tests.games.tournament.directing import Tourney
from tests.venue.cash_room import Floor


def enforce(club, member):
    for game in (*club.room.games, *club.room.tournaments):
        club.room.submit((game, 0), ROOM, Enforce(member))
    club.commit()


def bar(club, member, **fields):
    club.room.bars.set(member, [Bar("Barred.", **fields)])
    enforce(club, member)


def keep_apart(club, one, other):
    club.room.bars.set(one, rivals=[other])
    club.room.bars.set(other, rivals=[one])
    enforce(club, one)


def paused_tables(club, *tables, seats=3):
    """The first is filled, so that the second opens."""
    club.open(seats=seats, max_tables=len(tables))
    for number, members in enumerate(tables, 1):
        club.do(STAFF, "pause", at=number, paused=True)
        for member in members:
            club.sit(member, seat=None, at=number)


def test_mem_9_a_banned_player_gets_up_after_the_hand_with_every_chip(club):
    club.open()
    club.start(1, 2, 3)
    club.do(1, "prefer", top_up_to=1000)
    bar(club, 1)
    assert club.members() == [1, 2, 3]
    assert club.refused(1, "sit_in").code == "illegal"
    club.act(30, "fold", "fold")
    club.deal()
    assert club.members() == [2, 3]
    assert club.balance(1) == BANKROLL + 15
    assert club.refused(1, "sit", amount=1000).reason == "Barred."
    assert club.refused(1, "join_list").reason == "Barred."


def test_a_ban_that_lands_while_a_buy_in_waits_for_its_hold_still_stops_it(club):
    club.open()
    club.fund(1)
    answers = club.begin(1, "sit", amount=1000)
    bar(club, 1)
    assert answers[0].reason == "Barred."
    assert club.balance(1) == BANKROLL


def test_a_ban_ends_a_call_and_a_place_on_the_list_and_itself_runs_out(club):
    paused_tables(club, [1, 2, 3])
    for member in 4, 5, 6:
        club.do(member, "join_list")
    club.do(1, "leave")
    bar(club, 5)
    bar(club, 4, until=club.now + MINUTE)
    assert (list(club.table.calls), club.game.stake.waiting) == ([6], [])
    club.wait(MINUTE)
    club.do(4, "join_list")


def test_fpl_7_a_bar_from_one_table_leaves_the_others_open(club):
    paused_tables(club, [1, 2, 3], [4])
    bar(club, 1, game=club.game_id, table=1)
    assert club.members() == [2, 3]
    assert club.refused(1, "sit", amount=1000).reason == "Barred."
    club.do(1, "join_list")
    assert list(club.game.tables[2].calls) == [1]


def test_fpl_7_the_later_of_two_gets_up_and_the_list_passes_them_over(club):
    paused_tables(club, [1])
    club.wait(1000)
    club.sit(2)
    keep_apart(club, 1, 2)
    assert club.members() == [1]
    assert club.refused(2, "sit", amount=1000).reason == KEPT_APART
    club.do(2, "join_list")
    club.do(3, "join_list")
    assert (list(club.table.calls), club.game.stake.waiting) == ([3], [2])
    club.do(1, "leave")
    assert 2 in club.table.calls
    assert club.refused(1, "sit", amount=1000).reason == KEPT_APART


def test_fpl_7_neither_a_table_change_nor_a_break_brings_them_together(club):
    paused_tables(club, [1, 2, 3], [4])
    club.do(3, "leave")
    keep_apart(club, 1, 4)
    assert club.refused(1, "ask_table", table=2).reason == KEPT_APART
    club.do(1, "ask_table")
    for request in club.table.requests.values():
        if request.needs_floor:
            club.do(STAFF, "answer", request=request.id, approve=True)
    assert club.members(2) == [4]
    club.do(STAFF, "break_table")
    assert club.members(2) == [4, 2]
    assert 1 in club.table.calls
    assert club.balance(1) == BANKROLL


def test_fpl_7_a_closing_stake_sends_nobody_to_a_game_that_bars_them(club):
    paused_tables(club, [1, 2, 3])
    other = club.open()
    bar(club, 1, game=other)
    keep_apart(club, 2, 4)
    club.sit(4, game=other)
    club.do(STAFF, "close_game", move_to=other)
    game = club.room.games[other]
    assert not game.tables_of(1)
    assert game.tables_of(3)
    assert not game.tables_of(2) & game.tables_of(4)
    assert club.balance(1) == BANKROLL


def test_fpl_7_one_table_takes_only_the_first_of_two_to_enter(club):
    tourney = Tourney(club)
    tourney.open(seats=6, max_players=6)
    tourney.enter(2, 3, 1)
    keep_apart(club, 2, 1)
    assert list(tourney.director.players) == [2, 3]
    assert club.balance(1) == BANKROLL
    assert club.refused(1, "register", at=0).reason == KEPT_APART
    bar(club, 3, game=club.game_id)
    assert club.balance(3) == BANKROLL
    assert club.refused(STAFF, "enter_for_cash", at=0, member=3).reason == "Barred."


@pytest.mark.parametrize("seed", range(4))
def test_fpl_7_a_tournaments_draw_late_entries_and_balancing_keep_pairs_apart(club, seed):
    club.random.seed(seed)
    pairs = [(1, 2), (3, 4), (5, 6), (7, 9), (8, 10)]
    for pair in pairs:
        keep_apart(club, *pair)
    tourney = Tourney(club)
    tourney.start(8, seats=6, late_levels=2)
    tourney.enter(9, 10)
    tourney.next_hands()
    assert tourney.sizes() == [5, 5]
    assert all(tourney.at(one) != tourney.at(other) for one, other in pairs)


@pytest.mark.parametrize("free_to_go", range(3))
def test_fpl_7_balancing_moves_the_next_player_who_has_no_rival_there(club, free_to_go):
    tourney = Tourney(club)
    tourney.start(8, seats=4)
    here, there = club.members(1), club.members(2)
    for member in set(here) - {here[free_to_go]}:
        club.room.bars.set(member, rivals=[there[0]])
    for member in there[2:]:
        tourney.floor("disqualify", member=member)
    tourney.next_hands()
    tourney.next_hands()
    assert set(club.members(2)) == {*there[:2], here[free_to_go]}


def test_mem_7_a_ban_blinds_a_stack_off_and_disqualifies_nobody_and_a_freeze_plays_on(club):
    tourney = Tourney(club)
    tourney.start(3)
    first = club.to_act()
    bar(club, first, plays_on=True)
    club.act("call")
    second = club.to_act()
    bar(club, second)
    assert club.seat(second).away_since is not None
    assert club.refused(second, "sit_in").reason == "Barred."
    assert not tourney.director.players[second].disqualified


def test_fpl_7_the_live_cash_floor_seats_calls_and_breaks_around_a_pair(club):
    floor = Floor(club)
    floor.table(1, 1, 2, seats=4)
    floor.table(2, 3, 4, seats=6)
    keep_apart(club, 1, 3)
    assert floor.do("break_table", table=1)
    assert sorted(floor.seats(2).values()) == [2, 3, 4]
    floor.join(5)
    assert floor.called() == {5: 2}
    free = floor.room.free_seats(2)[0]
    assert floor.refused("seat", 1, table=2, seat=free, amount=500) == KEPT_APART
    bar(club, 3)
    assert floor.refused("bring", 3, amount=100, stack=400) == "Barred."
    bar(club, 6)
    assert floor.refused("join", 6, stake=1) == "Barred."
