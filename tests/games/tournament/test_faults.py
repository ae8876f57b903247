import pytest

from floorman.money.transfers import FEES, OVERLAY
from floorman.tournament.cancelling import refunds
from floorman.tournament.plan import Level, Night
from floorman.web.routes.floor import frozen_tournaments
from tests.cardroom import MINUTE, SECOND
from tests.games.tournament.directing import LEVELS


def lose(club, *members):
    for member in members:
        club.hang_up(member)
    club.wait(5 * SECOND)


@pytest.mark.parametrize(("back", "holds"), [(3, ["frozen"]), (4, [])])
def test_flt_2_most_disconnected_pauses_and_then_goes_on_or_freezes(club, tourney, back, holds):
    tourney.start(12, seats=6)
    lose(club, *range(1, 7))
    assert tourney.director.holds == []
    lose(club, 7)
    turns = [table.deal.hand.turn for table in tourney.game.tables.values()]
    for member in range(1, back + 1):
        club.screen(member, 0)
    club.wait(4 * MINUTE - 1)
    assert tourney.director.holds == ["outage"]
    assert [table.deal.hand.turn for table in tourney.game.tables.values()] == turns
    club.wait(1)
    assert tourney.director.holds == holds
    assert (club.table.clock is None) == bool(holds)
    assert frozen_tournaments(club.room.tournaments) == [tourney.game] * len(holds)


@pytest.mark.parametrize(("back", "holds"), [(2, ["frozen"]), (3, [])])
def test_flt_3_a_small_field_pauses_and_resumes_at_eighty_percent(club, tourney, back, holds):
    tourney.start(5)
    lose(club, 1, 2, 3)
    assert tourney.director.holds == []
    lose(club, 4)
    for member in range(1, back + 1):
        club.screen(member, 0)
    club.wait(4 * MINUTE)
    assert tourney.director.holds == holds


@pytest.mark.parametrize(("minutes_before", "holds"), [(1, ["outage"]), (5, [])])
def test_flt_2_an_outage_across_the_start_pauses_but_staying_away_does_not(
    club, tourney, minutes_before, holds
):
    tourney.open(starts_at=club.now + minutes_before * MINUTE)
    tourney.enter(*range(1, 13))
    lose(club, *range(1, 8))
    club.wait(minutes_before * MINUTE + 10 * SECOND)
    assert (tourney.director.holds, club.table.hands == 0) == (holds, bool(holds))
    club.wait(4 * MINUTE)
    assert ("frozen" in tourney.director.holds) == bool(holds)


def test_flt_2_so_does_an_outage_across_the_start_of_a_day(club, tourney):
    levels, dawn = (Level(5, 10, 0, 11), *LEVELS), club.now + 60 * MINUTE
    tourney.start(3, levels=levels, nights=(Night(1, dawn),))
    tourney.pass_time(3)
    club.wait(dawn - MINUTE - club.now)
    lose(club, 1, 2, 3)
    club.wait(MINUTE + 10 * SECOND)
    assert tourney.director.holds == ["outage"]


def test_the_operator_lets_a_frozen_tournament_play_on(club, tourney):
    tourney.start(2)
    lose(club, 1, 2)
    club.wait(10 * MINUTE)
    tourney.floor("pause", paused=False)
    club.wait(MINUTE)
    assert (tourney.director.holds, club.table.hands > 1) == ([], True)


def test_after_a_crash_the_level_clock_is_where_it_stopped_and_players_have_time(club, tourney):
    tourney.start(4, seats=2)
    club.wait(10 * SECOND)
    club.act("call")
    before = club.you(club.to_act())
    level_left = tourney.director.alarms["level"] - club.now
    club.now += 45 * MINUTE
    tourney.restart(reconnect=False)
    club.wait(100 * SECOND)
    assert club.you(club.to_act()) == before
    for member in 1, 2, 3, 4:
        club.screen(member, 0)
    assert tourney.director.alarms["level"] == club.now + level_left
    assert club.table.clock.ends_at == club.now + 30 * SECOND


def test_flt_8_in_casino_a_tournament_hand_is_void_too(club, tourney):
    tourney.start(3, "casino")
    club.act(300)
    tourney.restart()
    assert list(tourney.game.stacks().values()) == [1000] * 3


@pytest.fixture
def broken(tourney):
    """Four left of five, in a hand, with the fifth paid 40 of a pool of 500."""
    tourney.start(5, prize_shares=(4000, 2500, 1500, 1200, 800))
    [tourney.out] = tourney.bust()
    tourney.next_hands()
    tourney.club.act(200)
    return tourney


@pytest.mark.parametrize("option", [1, 2, 3])
def test_flt_7_what_is_previewed_is_paid(club, broken, option):
    before = {member: broken.net(member) for member in range(1, 6)}
    preview = refunds(broken.director, option, broken.game.stacks())
    broken.floor("cancel", option=option)
    paid = {member: broken.net(member) - before[member] for member in before}
    assert paid == dict.fromkeys(before, 0) | preview
    club.wait(MINUTE)
    assert (club.game, club.balance("pool:1")) == (None, 0)


def test_flt_4_everyone_gets_their_entry_back(club, broken):
    broken.floor("cancel", option=1)
    assert (broken.nets(), club.balance(OVERLAY)) == ([40, 0, 0, 0, 0], -40)


def test_flt_4_a_setting_leaves_the_knocked_out_out(club, tourney):
    tourney.start(3, "standard", {"tournament.refund_knocked_out": False}, guarantee=1000)
    tourney.bust()
    tourney.floor("cancel", option=1)
    assert (tourney.nets(), club.balance(OVERLAY)) == ([0, 0, -110], 0)


@pytest.mark.parametrize(
    ("option", "each", "by_chips"), [(2, 230 / 4, 230), (3, 60 + 110 / 4, 110)]
)
def test_flt_5_flt_6_half_equally_and_half_by_chips(club, broken, option, each, by_chips):
    stacks = broken.game.stacks()
    broken.floor("cancel", option=option)
    for member, stack in stacks.items():
        assert abs(broken.net(member) + 110 - (10 + each + by_chips * stack / 5000)) < 1
    assert (broken.net(broken.out), club.balance(FEES)) == (-70, 10)


def test_flt_11_maintenance_lets_hands_finish_and_a_tournament_resumes(club, tourney):
    tourney.start(3)
    club.room.set_maintenance(True)
    level_left = tourney.director.level_left_ms
    tourney.next_hands()
    club.wait(90 * MINUTE)
    assert (club.table.hands, club.table.deal) == (1, None)
    club.room.set_maintenance(False)
    assert tourney.director.alarms["level"] == club.now + level_left
    tourney.deal()
    assert club.table.hands == 2


def test_flt_11_no_cash_hand_starts_either(club):
    club.open()
    club.start(1, 2)
    club.room.set_maintenance(True)
    club.finish()
    club.wait(MINUTE)
    assert club.table.hands == 1
    club.room.set_maintenance(False)
    assert "big_blind" in club.deal()
