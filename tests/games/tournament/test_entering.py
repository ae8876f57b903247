import pytest

from floorman.money.transfers import FEES, OUTSIDE, OVERLAY, tab_of, ticket_account
from floorman.refusal import Refusal
from floorman.tournament.plan import Extra
from floorman.views import wire
from tests.cardroom import MINUTE, SECOND, STAFF

REBUY = Extra(price=50, chips=1000, last_level=2, stack_limit=1000)


def test_trn_1_a_scheduled_tournament_starts_at_its_time_and_screens_follow(club, tourney):
    tourney.open()
    tourney.enter(1, 2)
    club.wait(MINUTE - 1)
    assert tourney.director.stage == "registering"
    club.wait(1)
    assert club.screen(2, 0).messages == [wire.Moved("1-1", "1-0")]


def test_trn_1_a_sit_and_go_starts_when_it_is_full(club, tourney):
    tourney.open(starts_at=None, max_players=3)
    tourney.enter(1, 2)
    club.wait(600 * MINUTE)
    tourney.enter(3)
    assert tourney.sizes() == [3]
    club.fund(4)
    assert "closed" in club.refused(4, "register").reason


def test_below_the_least_field_it_is_cancelled_and_refunded(club, tourney):
    tourney.open(min_players=3)
    tourney.enter(1, 2)
    club.wait(MINUTE)
    assert (tourney.director.stage, tourney.nets(), club.game) == ("cancelled", [0, 0], None)


def test_trn_2_the_buy_in_goes_to_the_pool_and_the_fee_to_the_house(club, tourney):
    tourney.start(2)
    tourney.bust()
    assert (tourney.nets(), club.balance(FEES), club.balance("pool:1")) == ([90, -110], 20, 0)


def test_trn_2_never_on_credit_and_twice_at_once_charges_once(club, tourney):
    tourney.open()
    club.fund(1, 109)
    assert club.refused(1, "register").code == "funds"
    assert "no ticket" in club.refused(1, "register", pay="ticket").reason
    club.fund(2)
    answers = [club.begin(2, "register") for _ in range(2)]
    club.commit()
    assert ([bool(refusal) for [refusal] in answers], tourney.net(2)) == ([False, True], -110)
    club.do(2, "unregister")
    assert (tourney.net(2), tourney.director.pool) == (0, 0)


def test_trn_2_recorded_cash(club, tourney):
    tourney.open()
    tourney.floor("enter_for_cash", member=5)
    assert (club.balance(OUTSIDE), club.balance("pool:1")) == (-110, 110)


def test_trn_23_the_house_makes_up_a_guarantee_of_a_freeroll(club, tourney):
    tourney.start(2, buy_in=0, fee=0, guarantee=500)
    tourney.bust()
    assert (tourney.nets(), club.balance(OVERLAY)) == ([500, 0], -500)


def test_trn_23_unless_the_director_declares_force_majeure(club, tourney):
    tourney.start(2, guarantee=500)
    tourney.floor("amend", force_majeure=True)
    tourney.bust()
    assert (tourney.nets(), club.balance(OVERLAY)) == ([90, -110], 0)


def test_trn_4_in_home_a_player_who_is_not_there_gets_no_stack(club, tourney):
    tourney.open("home", host=1, starts_at=None)
    tourney.enter(1, 2, 3)
    club.hang_up(3)
    tourney.floor("start")
    assert (tourney.sizes(), club.balance(3, tab_of(1))) == ([2], 0)
    assert tourney.director.prizes == [200]


def test_trn_5_seats_are_drawn_evenly_and_staff_may_place_a_player(club, tourney):
    tourney.open(seats=6)
    tourney.enter(*range(1, 15))
    tourney.floor("needs_seat", member=7, seat=3)
    tourney.floor("start")
    assert tourney.sizes() == [5, 5, 4]
    assert tourney.game.table_of(7).seat_of(7) == 3
    assert sorted(club.members(1)) not in ([1, 2, 3, 4, 5], [1, 4, 7, 10, 13])
    assert "not for a tournament" in club.refused(7, "ask_seat", at=tourney.at(7)).reason


def test_trn_11_a_late_entry_gets_a_full_stack_until_its_last_level(club, tourney):
    tourney.start(3, late_levels=1)
    tourney.enter(4)
    assert (club.seat(4).stack, tourney.director.prizes) == (1000, None)
    tourney.floor("amend", level=2)
    club.fund(5)
    club.refused(5, "register")
    assert sum(tourney.director.prizes) == 400


def test_trn_11_re_entry_and_places_that_wait_for_entries_to_close(club, tourney):
    tourney.start(5, late_levels=1, re_entries=1)
    [twice] = tourney.bust()
    tourney.next_hands()
    [once] = tourney.bust()
    tourney.next_hands()
    assert club.you(twice)["entry"]["re_entry"] == {"price": 110, "chips": 1000}
    tourney.enter(twice, 6)
    assert tourney.places() == {}
    tourney.floor("amend", level=2)
    assert (tourney.places(), tourney.director.pool) == ({once: 6}, 700)


def test_late_entry_ends_early_at_the_money_but_not_because_the_field_is_still_small(club, tourney):
    tourney.start(3, late_levels=1, prize_shares=(5000, 3000, 2000))
    tourney.enter(4, 5, 6)
    tourney.play_down_to(4)
    assert not tourney.director.entries_closed
    tourney.play_down_to(3)
    assert sum(tourney.director.prizes) == 600


def buy(club, member, extra="rebuy"):
    offer = club.you(member)["entry"][extra]
    club.do(member, "buy", extra=extra, count=offer["count"])


def test_trn_13_a_rebuy_asked_for_in_a_hand_moves_when_it_ends(club, tourney):
    tourney.start(3, rebuy=REBUY)
    member = club.to_act()
    buy(club, member)
    assert club.refused(member, "buy", extra="rebuy", count=1).code == "stale"
    assert "1,000 or less" in club.refused(member, "buy", extra="rebuy", count=2).reason
    assert (club.you(member)["options"]["max_raise_to"], tourney.director.pool) == (1000, 300)
    club.play_out()
    assert (club.seat(member).stack, tourney.director.pool) == (2000, 350)


@pytest.mark.parametrize("option", [1, 2, 3])
def test_trn_13_its_price_is_only_set_aside_until_then(club, tourney, option):
    tourney.start(3, rebuy=REBUY)
    buy(club, club.to_act())
    assert tourney.nets() == [-110, -110, -160]
    tourney.floor("cancel", option=option)
    assert tourney.nets() == [0, 0, 0]


@pytest.mark.parametrize("answer", ["rebuy", "decline", "silence"])
def test_trn_13_a_busted_player_rebuys_before_the_next_deal_or_is_out(club, tourney, answer):
    tourney.start(3, rebuy=REBUY)
    [loser] = tourney.bust()
    club.run_clock()
    club.wait(19 * SECOND)
    assert club.table.deal is None
    if answer == "rebuy":
        buy(club, loser)
    elif answer == "decline":
        club.do(loser, "leave")
    club.wait(2 * SECOND)
    assert (loser in club.dealt_in(), tourney.director.left) == (
        (True, 3) if answer == "rebuy" else (False, 2)
    )


def test_trn_13_an_add_on_has_its_own_period_and_limit(club, tourney):
    tourney.start(3, add_on=Extra(price=80, chips=2000, first_level=2, last_level=2, most=1))
    club.refused(1, "buy", extra="add_on", count=1)
    tourney.floor("amend", level=2)
    buy(club, 1, "add_on")
    club.refused(1, "buy", extra="add_on", count=2)
    tourney.floor("amend", level=3)
    assert tourney.director.prizes is None
    club.play_out()
    assert sum(tourney.director.prizes) == 380


def test_trn_29_trn_21_a_satellite_ends_on_equal_seats_and_its_tickets_enter(club, tourney):
    tourney.start(4, ticket=200)
    losers = tourney.bust(2)
    winners = [member for member in (1, 2, 3, 4) if member not in losers]
    assert [club.balance(ticket_account(member, 200)) for member in winners] == [200, 200]

    tourney.open(buy_in=180, fee=20, min_players=3)
    tourney.enter(*winners, pay="ticket")
    assert (club.balance(ticket_account(winners[0], 200)), tourney.net(winners[0])) == (0, -110)
    club.wait(MINUTE)
    assert (club.balance(ticket_account(winners[0], 200)), tourney.net(winners[0])) == (200, -110)


def test_trn_3_nobody_enters_or_withdraws_for_another(club, tourney):
    tourney.open()
    tourney.enter(1)
    assert club.refused(1, "enter_for_cash", member=2).code == "forbidden"
    club.refused(STAFF, "unregister")


def test_a_plan_that_cannot_work_opens_nothing(club, tourney):
    with pytest.raises(Refusal, match="past"):
        tourney.open(starts_at=club.now - MINUTE)
    club.restart()
    assert club.room.tournaments == {}
