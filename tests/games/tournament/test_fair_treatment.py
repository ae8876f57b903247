"""Corners where a stop, a ruling or a host's standing once cost somebody."""

import pytest

from floorman.office import leaderboards
from floorman.office.leaderboards import Board
from floorman.tournament.plan import Extra, Level, Night
from tests.cardroom import MINUTE, SECOND
from tests.games.tournament.directing import LEVELS

REBUY = Extra(price=100, chips=1000, last_level=2)


def test_trn_27_the_disqualified_score_no_points(club, tourney):
    tourney.start(3)
    tourney.floor("disqualify", member=1)
    tourney.next_hands()
    tourney.bust()
    club.wait(MINUTE)
    board = Board(1, "Season", "money", "10 / place", 0, 0, club.now + 1)
    with club.folder.database.read() as connection:
        assert {score.member for score in leaderboards.scores(connection, board, 0)} == {2, 3}


def test_trn_24_a_host_who_is_not_playing_can_end_the_talks(club, tourney):
    tourney.start(3, host=7)
    club.do(1, "offer_deal", kind="chips")
    assert club.refused(8, "answer_deal", deal=1, agree=False).code == "forbidden"
    tourney.floor("answer_deal", deal=1, agree=False)
    assert (tourney.director.talk, tourney.director.holds) == (None, [])


@pytest.mark.parametrize("fault", ["restart", "outage"])
@pytest.mark.parametrize("buys", [True, False])
def test_trn_13_the_time_to_rebuy_waits_for_players_to_come_back(club, tourney, fault, buys):
    tourney.start(3, rebuy=REBUY)
    [loser] = tourney.bust()
    club.run_clock()
    if fault == "restart":
        tourney.restart(reconnect=False)
    else:
        for member in 1, 2, 3:
            club.hang_up(member)
    club.wait(100 * SECOND)
    assert (tourney.director.holds, tourney.director.left) == ([fault], 3)
    for member in 1, 2, 3:
        club.screen(member)
    if buys:
        club.do(loser, "buy", extra="rebuy", count=1)
    while tourney.director.holds or club.table.busts:
        club.wait(SECOND)
    assert tourney.director.left == (3 if buys else 2)


@pytest.mark.parametrize("rules", ["standard", "home"])
def test_trn_1_a_start_missed_in_a_stop_waits_for_players_to_come_back(club, tourney, rules):
    tourney.open(rules, fee=0)
    tourney.enter(1, 2, 3)
    club.now += 10 * MINUTE
    tourney.restart(reconnect=False)
    club.wait(MINUTE)
    assert tourney.director.stage == "registering"
    for member in 1, 2, 3:
        club.screen(member, 0)
    club.wait(MINUTE)
    assert (tourney.director.stage, tourney.director.left) == ("running", 3)


def test_trn_25_a_day_missed_in_a_stop_waits_for_players_to_come_back(club, tourney):
    night = Night(1, club.now + 60 * MINUTE)
    tourney.start(3, levels=(Level(5, 10, 0, 11), *LEVELS), nights=(night,))
    tourney.pass_time(3)
    assert tourney.director.holds == ["night"]
    stacks, hands = tourney.game.stacks(), club.table.hands
    club.now = night.resumes_at + MINUTE
    tourney.restart(reconnect=False)
    club.wait(100 * SECOND)
    assert (tourney.game.stacks(), club.table.hands) == (stacks, hands)
    club.wait(30 * SECOND)
    assert club.table.hands > hands


def test_trn_29_envelopes_are_drawn_once_edited_prizes_pay_everyone_left(tourney):
    tourney.start(3, bounty=50, bounties="mystery")
    tourney.floor("set_prizes", bands=[[1, 150], [1, 100], [1, 50]])
    hunter = tourney.by_stack()[0]
    tourney.bust()
    assert tourney.director.players[hunter].bounties > 0
