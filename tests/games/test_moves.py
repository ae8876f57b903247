import pytest

from floorman.rules.settings import CashRules
from floorman.seating.rights import Claim, Displaced, draw_for_seats, first_claim
from floorman.views import wire
from tests.cardroom import BANKROLL, SECOND, STAFF


def approve(club, at=1, **fields):
    [request] = club.game.tables[at].requests
    club.do(STAFF, "answer", at=at, request=request, approve=True, **fields)


def two_tables(club, at_second, seats=4, **terms):
    """A full table 1 with member 1 on the button, and a paused table 2 with members from 11."""
    club.open(seats=seats, max_tables=2, **terms)
    club.start(*range(1, seats + 1), stacks={2: club.game.terms.min_buy_in})
    club.do(STAFF, "pause", at=2, paused=True)
    for member in range(11, 11 + at_second):
        club.sit(member, seat=None, at=2)


def test_csh_16_a_free_seat_goes_to_the_longest_seated_before_the_list(club):
    club.open(seats=4)
    club.do(STAFF, "pause", paused=True)
    for member in 1, 2, 3, 4:
        club.sit(member)
        club.wait(SECOND)
    club.do(7, "join_list")
    club.do(3, "ask_seat", seat=3)
    club.do(2, "ask_seat")
    club.do(4, "leave")
    assert club.table.seat_of(2) == 3
    club.sit(7, seat=1)
    assert club.members() == [1, 7, 3, 2]


def test_csh_16_then_the_first_to_ask_and_then_a_draw(club):
    assert first_claim([Claim(1, 5, 9), Claim(2, 5, 8)], club.random.randbytes).member == 2
    equals = [Claim(1, 5, 8), Claim(2, 5, 8)]
    assert {first_claim(equals, club.random.randbytes).member for _ in range(20)} == {1, 2}


def test_csh_16_a_seat_is_kept_for_a_player_who_is_still_in_a_hand(club):
    club.open()
    club.start(1, 2, 3)
    club.do(1, "ask_seat", seat=8)
    club.fund(9)
    club.refused(9, "sit", amount=1000, seat=8)
    club.finish()
    assert club.table.seat_of(1) == 8


def moved_two_players_from_the_blinds(club):
    club.open()
    club.start(1, 2, 3, 4, 5, 6, 8, 9)
    club.do(4, "ask_seat", seat=6)
    club.finish()


def test_csh_17_moving_away_from_the_blinds_costs_a_hand_for_each_seat(club):
    club.open()
    club.start(1, 2, 3, 4, 5, 6, 7, 9)
    club.do(6, "ask_seat", seat=7)
    assert [6 in (club.deal() and club.dealt_in()) for _ in range(2)] == [False, True]
    assert "post" not in club.forced_bets()


def test_csh_17_or_a_big_blind(club):
    moved_two_players_from_the_blinds(club)
    assert club.you(4)["hands_out"] == 2
    club.do(4, "prefer", entry="post")
    assert club.deal() == "button 2, small_blind 3, big_blind 5, post 4"


def test_csh_17_moving_toward_the_blinds_is_free(club):
    club.open()
    club.start(1, 2, 3, 4, 6, 7)
    club.do(7, "ask_seat", seat=4)
    assert club.deal() == "button 2, small_blind 3, big_blind 4"
    assert 7 in club.dealt_in()


def test_csh_17_one_who_owes_blinds_posts_both(club):
    club.open("casino")
    club.start(1, 2, 3, 4, 5, 6)
    club.do(4, "sit_out")
    for _ in range(4):
        club.deal()
    club.do(4, "ask_seat", seat=7)
    assert club.you(4)["owes"] == "both"


def test_csh_17_csh_18_a_swap_needs_both_and_the_floor_and_costs_whoever_gains(club):
    club.open()
    club.start(1, 2, 3, 4, 5, 6)
    club.do(4, "ask_swap", seat=5)
    club.refused(STAFF, "answer", request=1, approve=True)
    club.do(6, "ask_swap", seat=3)
    club.finish()
    assert club.members() == [1, 2, 3, 4, 5, 6]
    assert club.refused(4, "answer", request=1, approve=True).code == "forbidden"
    approve(club)
    assert club.members() == [1, 2, 3, 6, 5, 4]
    assert (club.you(4)["hands_out"], club.you(6).get("owes")) == (2, None)


def test_csh_18_a_table_change_happens_once_approved_and_is_recorded(club):
    two_tables(club, 1)
    club.do(4, "ask_table")
    club.deal()
    approve(club, why="Evening the tables")
    club.finish()
    assert club.members(2) == [11, 4]
    assert wire.Moved("1-2", "1-1") in club.screen(4).messages
    with club.folder.database.read() as connection:
        remarks = connection.exec_driver_sql("SELECT member, text FROM remarks").all()
    assert set(remarks) == {(STAFF, "Evening the tables")}


def test_csh_18_a_player_in_the_blinds_may_stay_through_the_button(club):
    two_tables(club, 1)
    club.deal()
    club.do(4, "ask_table", through_button=True)
    approve(club)
    assert "small_blind 4" in club.deal()
    assert "button 4" in club.deal()
    club.finish()
    assert 4 in club.members(2)


def test_csh_12_moving_by_choice_takes_a_full_buy_in(club):
    two_tables(club, 1)
    club.deal()
    club.finish()
    assert "CSH-12" in club.refused(2, "ask_table").reason


def test_csh_21_in_a_short_game_the_floor_may_have_all_draw(club):
    two_tables(club, 1)
    club.do(1, "ask_table")
    approve(club, draw=True)
    [drew] = [line["name"] for line in club.screen(1).lines if line["kind"] == "drew"]
    club.finish()
    assert [f"P{member}" for member in club.members(2)] == ["P11", drew]


def test_csh_21_not_in_a_game_of_five(club):
    two_tables(club, 1, seats=5)
    club.do(1, "ask_table")
    club.refused(STAFF, "answer", request=1, approve=True, draw=True)


def test_csh_12_csh_13_csh_22_a_broken_table_brings_short_stacks_and_debts_along(club):
    two_tables(club, 0)
    club.do(4, "sit_out")
    club.deal()
    club.do(STAFF, "break_table")
    club.finish()
    assert sorted(club.members(2)) == [1, 2, 3, 4]
    assert club.seat(2, at=2).stack < club.game.terms.min_buy_in
    assert [club.seat(member, at=2).debt for member in (1, 4)] == ["moved", "both"]


def test_csh_13_a_player_forced_to_move_does_not_post(club):
    club.open(seats=5, max_tables=2)
    club.start(1, 2, 3, 4, 5)
    club.sit(11, seat=0, at=2)
    club.do(5, "leave")
    club.finish()
    club.do(STAFF, "break_table", at=2)
    assert club.deal() == "button 2, small_blind 3, big_blind 4"
    assert 11 in club.dealt_in()


def test_csh_22_with_too_few_seats_they_draw_and_the_losers_head_the_list(club):
    two_tables(club, 3)
    club.do(STAFF, "change", changes={"max_tables": 1})
    club.do(STAFF, "break_table", refused_to_post=2)
    club.finish()
    drawing = {*club.members(2)[3:], *club.game.stake.waiting}
    assert (drawing, len(club.game.stake.waiting)) == ({1, 3, 4}, 2)
    assert club.balance(2) == BANKROLL - 5


@pytest.mark.parametrize(("players", "left_out"), [(5, {1, 3}), (6, {1})])
def test_csh_22_who_has_no_right_to_draw(club, players, left_out):
    table = [Displaced(1, absent=True, owes_blinds=True), Displaced(2, True, False)]
    table += [Displaced(member, False, False) for member in range(3, players + 1)]
    winners, losers = draw_for_seats(table, 2, 3, CashRules(), club.random.randbytes)
    assert len(winners) == 2
    assert set(range(1, players + 1)) - {*winners, *losers} == left_out


def test_csh_19_an_absent_player_whose_table_closes_is_picked_up(club):
    two_tables(club, 4)
    club.do(STAFF, "change", changes={"max_tables": 1})
    club.do(20, "join_list")
    club.do(1, "sit_out")
    club.do(STAFF, "break_table")
    club.finish()
    assert (sorted(club.game.stake.waiting), club.balance(1)) == ([2, 3, 4, 20], BANKROLL)


def closing_into_lower_stakes(club, seats=9):
    club.open()
    lower = club.open(settings={"cash.min_buy_in_bb": 100}, small_blind=4, big_blind=8, seats=seats)
    club.start(1, 2, 3, stacks={1: 400})
    club.do(STAFF, "close_game", move_to=lower)
    return lower


def test_csh_12_a_closing_game_moves_short_stacks_to_lower_stakes(club):
    lower = closing_into_lower_stakes(club, seats=2)
    club.finish()
    assert list(club.room.games) == [lower]
    club.game_id = lower
    assert [(seat.member, seat.stack) for _, seat in club.table.taken()] == [(1, 400), (2, 995)]
    assert club.balance(3) == BANKROLL + 5


def test_a_letter_between_games_survives_a_crash_and_is_read_once(club):
    lower = closing_into_lower_stakes(club)
    club.play_out()
    club.now = club.table.clock.ends_at
    club.room.wake()
    club.store.commit(club.room.take_batch())
    assert club.balance(f"transit:{lower}") == 2400
    for _ in range(2):
        club.restart()
    club.game_id = lower
    assert (club.table.chips(), club.store.letters()) == (2400, [])


def test_stacks_sent_to_a_game_that_has_closed_meanwhile_go_home(club):
    lower = closing_into_lower_stakes(club)
    club.do(STAFF, "close_game", game=lower)
    club.finish()
    assert [club.balance(member) - BANKROLL for member in (1, 2, 3)] == [0, -5, 5]


@pytest.mark.parametrize("other", [{"big_blind": 20}, {"book": "play"}, {"private": True}])
def test_csh_12_players_are_not_moved_to_higher_stakes_or_other_chips(club, other):
    club.open()
    assert "CSH-12" in club.refused(STAFF, "close_game", move_to=club.open(**other)).reason


@pytest.mark.parametrize(("hands_out", "owes"), [(4, None), (8, "both")])
def test_csh_13_a_player_forced_to_move_may_let_the_blinds_pass_once(club, hands_out, owes):
    club.open(seats=5, max_tables=2)
    club.start(1, 2, 3, 4, 5)
    club.sit(11, seat=0, at=2)
    club.do(5, "leave")
    club.finish()
    club.do(STAFF, "break_table", at=2)
    club.do(11, "sit_out")
    for _ in range(hands_out):
        club.deal()
    assert club.you(11).get("owes") == owes
