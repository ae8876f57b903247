import pytest

from floorman.games.chat import check_chat
from floorman.games.machine import Actor
from floorman.money import MAX_AMOUNT
from floorman.money.transfers import tab_of
from floorman.refusal import Refusal
from tests.cardroom import MINUTE, STAFF

HOST = 1


@pytest.fixture
def home(club):
    club.open("home", host=HOST)
    club.start(1, 2, 3)
    return club


def told(club, member=3):
    return [(line["kind"], line["by"]) for line in club.screen(member).lines if "by" in line]


def test_a_home_game_opens_paused_and_a_pause_lets_the_hand_finish(club):
    club.open("home", host=HOST)
    club.sit(1)
    club.sit(2)
    club.wait(MINUTE)
    assert club.table.deal is None
    club.do(HOST, "pause", paused=False)
    club.deal()
    club.do(HOST, "pause", paused=True)
    club.finish()
    club.wait(MINUTE)
    assert club.table.hands == 1
    assert told(club, 2) == [("resume", "P1"), ("pause", "P1")]


def test_seats_and_top_ups_wait_for_the_host_and_go_on_the_tab(club):
    club.open("home", host=HOST, approve_buy_ins=True)
    club.sit(1)
    club.sit(2, 500)
    club.sit(3, 500)
    assert (club.members(), club.balance(2, tab_of(1))) == ([1], 0)
    club.do(HOST, "answer", request=1, approve=True)
    club.do(HOST, "answer", request=2, approve=False)
    assert club.refused(HOST, "answer", request=1, approve=True).code == "stale"
    club.top_up(2, 200)
    club.top_up(2, 200)
    [request] = club.table.requests
    club.do(HOST, "answer", request=request, approve=True)
    assert (club.members(), club.seat(2).stack, club.balance(2, tab_of(1))) == ([1, 2], 700, -700)


@pytest.mark.parametrize(
    "command",
    [
        {"type": "pause", "paused": True},
        {"type": "change", "changes": {"big_blind": 20}},
        {"type": "remove", "member": 3},
        {"type": "hand_over", "member": 2},
        {"type": "fine", "member": 3, "offence": "abuse"},
        {"type": "bomb_pot"},
        {"type": "penalise", "member": 3, "hands": 1},
        {"type": "mute", "member": 3, "muted": True},
        {"type": "close_game"},
    ],
    ids=lambda command: command["type"],
)
def test_only_the_host_runs_the_game_and_everyone_sees_it(home, command):
    assert home.refused(2, "", **command).code == "forbidden"
    home.do(HOST, "", **command)
    assert [by for _, by in told(home)] == ["P1", "P1"]


def test_the_role_of_host_is_handed_over(home):
    home.do(HOST, "hand_over", member=2)
    assert home.refused(1, "pause", paused=True).code == "forbidden"
    assert (home.you(1).get("floor"), home.you(2)["floor"]) == (None, True)


def test_the_host_can_neither_void_a_hand_nor_fold_a_player_by_removing_them(home):
    home.act(100, "fold")
    home.refused(HOST, "void_hand", hand=1)
    home.do(HOST, "remove", member=3)
    home.act(1000, "fold")
    home.finish()
    assert (home.members(), home.balance(3, tab_of(1))) == ([1, 2], 105)
    home.sit(3, 1105)
    assert home.members() == [1, 2]


@pytest.mark.parametrize(
    "changes",
    [{}, {"small_blind": 50}, {"turn_seconds": 1}, {"min_buy_in_bb": 500}, {"max_tables": 2}],
)
def test_impossible_changes_are_refused(home, changes):
    assert home.refused(HOST, "change", changes=changes).reason


def test_fpl_12_abuse_costs_a_big_blind_to_every_player(home):
    home.do(HOST, "fine", member=2, offence="abuse")
    home.do(2, "leave")
    home.finish()
    assert [home.seat(member).stack for member in (1, 3)] == [1010, 1015]
    assert home.balance(2, tab_of(1)) == -25


@pytest.mark.parametrize("agree", [True, False])
def test_fpl_12_manners_cost_a_big_blind_into_the_pot_if_all_agree(home, agree):
    home.do(HOST, "fine", member=2, offence="manners")
    home.refused(2, "vote", vote=1, agree=False)
    home.do(3, "vote", vote=1, agree=agree)
    home.deal()
    assert home.hand.pot == (25 if agree else 15)
    assert "dead" not in home.deal()


def test_trn_31_all_in_the_game_change_it_from_the_next_hand(home):
    home.do(2, "propose", scope="game", changes={"ante": 1})
    home.do(3, "vote", vote=1, agree=True)
    assert home.game.terms.ante == 0
    home.do(1, "vote", vote=1, agree=True)
    assert home.hand.pot == 15
    home.deal()
    assert home.hand.pot == 18


def test_trn_31_those_in_a_hand_change_it_for_that_hand_alone(home):
    home.act("call", "fold")
    home.refused(2, "propose", scope="hand", changes={"rabbit_hunting": True})
    home.refused(3, "propose", scope="hand", changes={"big_blind": 20})
    home.do(3, "propose", scope="hand", changes={"rabbit_hunting": True})
    home.do(1, "vote", vote=1, agree=True)
    home.play_out()
    home.do(3, "rabbit", hand=1)
    home.deal()
    home.play_out()
    home.refused(3, "rabbit", hand=2)


@pytest.mark.parametrize("outcome", ["vetoed", "failed"])
def test_trn_31_a_veto_or_silence_ends_a_vote(home, outcome):
    home.do(2, "propose", scope="game", changes={"ante": 1})
    home.do(3, "vote", vote=1, agree=True)
    home.do(HOST, "veto", vote=1) if outcome == "vetoed" else home.wait(MINUTE)
    votes = [line["text"] for line in home.screen(2).lines if line["kind"] == "vote"]
    assert (votes, home.game.terms.ante) == (["opened", outcome], 0)


def test_ending_the_game_leaves_the_tab_adding_up_to_nothing(home):
    home.do(HOST, "close_game")
    home.play_out()
    home.run_clock()
    assert home.room.games == {}
    assert home.screen(2).latest["table"]["status"] == "closed"
    assert [home.balance(member, tab_of(1)) for member in (1, 2, 3)] == [0, -5, 5]


def test_a_host_cannot_learn_a_strangers_name_by_muting_them(home):
    home.refused(HOST, "mute", member=8, muted=True)
    home.screen(8)
    home.do(HOST, "mute", member=8, muted=True)


def may_chat(club, members):
    def allowed(member):
        try:
            check_chat(club.game, 1, Actor(member))
        except Refusal:
            return False
        return True

    return [member for member in members if allowed(member)]


@pytest.mark.parametrize(("rules", "during_all_in"), [("standard", []), ("home", [2, 3])])
def test_fpl_9_chat_is_held_back_from_spectators_and_during_an_all_in(club, rules, during_all_in):
    club.open(rules)
    club.start(1, 2, 3)
    assert may_chat(club, [1, 2, 3, 8]) == [1, 2, 3]
    club.act("fold", 1000)
    assert may_chat(club, [1, 2, 3, 8]) == during_all_in
    club.play_out()
    club.do(STAFF, "mute", member=3, muted=True)
    assert may_chat(club, [1, 2, 3, 8]) == [1, 2, 8]


def leave_and_come_back(club, member):
    club.do(member, "leave")
    club.finish()
    club.restart()
    club.sit(member, max(1000, club.game.stake.left_with.get(member, [0])[0]))
    club.do(member, "prefer", entry="post")


@pytest.mark.parametrize("before_the_vote", [False, True])
def test_fpl_12_leaving_does_not_shake_off_a_fine(home, before_the_vote):
    home.do(HOST, "fine", member=2, offence="manners")
    if before_the_vote:
        home.do(2, "leave")
        home.finish()
    home.do(3, "vote", vote=1, agree=True)
    home.sit(2) if before_the_vote else leave_and_come_back(home, 2)
    assert sum("dead 2" in home.deal() for _ in range(4)) == 1
    leave_and_come_back(home, 2)
    assert not any("dead 2" in home.deal() for _ in range(4))


def test_csh_26_leaving_does_not_shake_off_a_penalty(home):
    home.do(HOST, "penalise", member=2, hands=5)
    leave_and_come_back(home, 2)
    for _ in range(5):
        home.deal()
        assert home.dealt_in() == [1, 3]
    assert home.seat(2).is_ready


def test_fpl_12_a_player_with_no_chips_pays_from_the_next_buy_in(home):
    home.rig({1: "AsAd", 2: "7c2d"}, "KhQh3c8d9s")
    home.act(1000, "call", "fold")
    home.do(HOST, "fine", member=2, offence="abuse")
    home.finish()
    leave_and_come_back(home, 2)
    assert [home.seat(member).stack for member in (1, 2, 3)] == [2020, 980, 1000]


def test_fpl_12_a_chop_does_not_give_a_fine_back(club):
    club.open("home", {"cash.chop": True}, host=HOST)
    club.start(1, 2, 3)
    club.do(HOST, "fine", member=3, offence="manners")
    club.do(2, "vote", vote=1, agree=True)
    assert club.deal() == "button 2, small_blind 3, big_blind 1, dead 3"
    for member in (1, 3):
        club.do(member, "prefer", chop=True)
    club.act("fold")
    assert club.to_act() == 3


@pytest.mark.parametrize("folded_already", [False, True])
def test_trn_31_a_vote_to_chop_this_hand_chops_it(home, folded_already):
    if folded_already:
        home.act("fold")
    home.do(2, "propose", scope="hand", changes={"chop": True})
    for member in (3, HOST):
        home.do(member, "vote", vote=1, agree=True)
    if not folded_already:
        home.act("fold")
    assert (home.hand.over, home.hand.stacks) == (True, [1000] * 3)
    home.deal()
    home.act("fold")
    assert not home.hand.over


def test_a_tab_with_no_maximum_cannot_be_topped_up_without_end(club):
    club.open("festival", host=HOST)
    club.sit(1, MAX_AMOUNT - 10)
    club.top_up(1, 10)
    assert "The most" in club.refused(1, "top_up", amount=10, buy_ins=2).reason
