import pytest

from floorman.rules.loading import preset
from floorman.tournament.balancing import must_stop, table_for_stack, worst_seat
from floorman.tournament.plan import Flight, Level, Night
from floorman.views import wire
from tests.cardroom import MINUTE, SECOND, STAFF
from tests.games.tournament.directing import LEVELS

HOUR = 60 * MINUTE


def position(club, kind):
    [post] = [post for post in club.hand.setup.posts if post.kind == kind]
    return club.table.deal.members[post.player]


def test_trn_6_festival_draws_one_button_for_all_tables(tourney):
    tourney.start(12, "festival", seats=4)
    assert len({table.button for table in tourney.game.tables.values()}) == 1


@pytest.mark.parametrize(("rules", "cards"), [("online", 3), ("standard", 0)])
def test_trn_6_online_deals_for_the_button_at_each_table(club, tourney, rules, cards):
    tourney.open(rules)
    tourney.enter(1, 2, 3)
    tourney.floor("start")
    screen = club.screen(1)
    tourney.deal()
    assert sum(line["kind"] == "button_draw" for line in screen.lines) == cards


def test_trn_7_the_big_blind_moves_on_and_the_rest_may_be_dead(club, tourney):
    tourney.start(5)
    small, big, next_big, third, button = club.table.deal.members
    tourney.shove(button, big)
    assert club.deal() == f"button {small}, big_blind {next_big}"
    assert club.deal() == f"button -, small_blind {next_big}, big_blind {third}"


def test_trn_8_an_absent_player_is_dealt_in_pays_and_checks_or_folds(club, tourney):
    tourney.start(3)
    big = position(club, "big_blind")
    club.do(big, "sit_out")
    club.act("call", "call", "check")
    assert len(club.hand.live) == 3
    club.act(10, "fold")
    assert club.hand.over
    assert f"small_blind {big}" in club.deal()


def test_trn_8_with_everyone_absent_it_still_ends(club, tourney):
    tourney.open(seats=3, levels=(Level(50, 100, 0, 1),), starts_at=club.now + 5 * MINUTE)
    tourney.enter(1, 2, 3, 4)
    for member in 1, 2, 3, 4:
        club.hang_up(member)
    club.wait(HOUR)
    assert (tourney.director.stage, sum(tourney.nets())) == ("finished", -40)


def test_trn_9_in_home_the_small_blind_wins_an_absent_big_blind(club, tourney):
    tourney.start(3, "home", host=1)
    small, big = position(club, "small_blind"), position(club, "big_blind")
    club.do(big, "sit_out")
    club.act("fold")
    assert (club.seat(small).stack, club.seat(big).stack) == (1010, 990)


def test_trn_9_in_home_an_absent_big_blind_folds_to_a_call(club, tourney):
    tourney.start(3, "home", host=1)
    club.do(position(club, "big_blind"), "sit_out")
    club.act("call", "call")
    assert (len(club.hand.live), club.hand.street) == (2, 1)


def test_trn_9_with_no_small_blind_it_is_returned(club, tourney):
    tourney.start(4, "home", host=1)
    _, big, next_big, button = club.table.deal.members
    tourney.shove(button, big)
    club.do(next_big, "sit_out")
    club.deal()
    club.play_out()
    assert club.seat(next_big).stack == 1000


def test_flr_15_in_festival_an_absent_hand_is_dead_at_the_deal(club, tourney):
    tourney.start(4, "festival")
    absent = position(club, "big_blind")
    club.play_out()
    club.do(absent, "sit_out")
    club.deal()
    assert club.table.deal.members.index(absent) not in club.hand.live


@pytest.mark.parametrize(("kind", "seconds"), [(None, 30), ("small_blind", 60)])
def test_flt_1_casino_gives_extra_time_only_with_chips_in_the_pot(club, tourney, kind, seconds):
    tourney.start(4, "casino", {"clock.time_bank_seconds": 0})
    if kind:
        club.act("call", "call")
    member, started = club.to_act(), club.now
    club.hang_up(member)
    while club.to_act() == member:
        club.run_clock()
    assert club.now - started == seconds * SECOND


def test_trn_10_a_new_level_applies_from_the_next_hand(club, tourney):
    tourney.start(3, levels=(Level(5, 10, 0, 1), Level(10, 20, 20, 1)), big_blind_ante=True)
    club.wait(55 * SECOND)
    assert (tourney.director.level, club.you(club.to_act())["options"]["call"]) == (2, 10)
    assert "big_blind_ante" in club.deal()
    assert club.hand.pot == 50


def test_trn_14_the_player_due_the_big_blind_moves_and_their_screen_follows(club, tourney):
    tourney.start(12, seats=6)
    due = tourney.game.tables[2].deal.members[2]
    tourney.bust(2)
    club.finish()
    assert tourney.sizes() == [4, 6]
    club.finish(2)
    assert (tourney.sizes(), tourney.at(due)) == ([5, 5], 1)
    assert club.screen(due, 0).messages[-1] == wire.Moved("1-1", "1-2")


def test_trn_14_the_worst_seat_is_never_between_the_button_and_the_small_blind():
    assert worst_seat([0, 3, 7], small_blind=2, big_blind=4) == 7
    assert worst_seat([1, 3], small_blind=2, big_blind=4) == 1
    assert worst_seat([3, 4], small_blind=2, big_blind=4) == 4


def test_trn_14_a_short_table_stops_only_while_another_can_supply_players(club, tourney):
    tourney.start(12, seats=6)
    tourney.bust(3)
    club.wait(20 * SECOND)
    assert club.table.deal is None
    club.finish(2)
    tourney.deal()
    assert (tourney.sizes(), tourney.game.in_play) == ([4, 5], {1, 2})
    festival = preset("festival").tournament
    assert [must_stop(*sizes, festival) for sizes in ((3, 9), (2, 4), (2, 3))] == [
        False,
        True,
        False,
    ]


def test_trn_15_a_big_stack_goes_to_the_poorest_table():
    averages = {1: 900.0, 2: 1200.0}
    assert [table_for_stack(stack, 1000, averages) for stack in (3000, 200)] == [1, 2]


@pytest.mark.parametrize(("order", "left_open"), [(None, {1, 2}), ([1], {2, 3})])
def test_trn_16_tables_break_in_the_published_order(club, tourney, order, left_open):
    tourney.start(9, seats=4)
    assert tourney.director.break_order == [3, 2, 1]
    if order:
        tourney.floor("set_break_order", tables=order)
    tourney.bust(at=2)
    tourney.next_hands()
    tourney.next_hands()
    assert (tourney.game.open_tables, tourney.sizes()) == (left_open, [4, 4])


def test_the_final_table_is_redrawn_once_every_hand_is_over(club, tourney):
    tourney.start(5, seats=4)
    tourney.bust()
    club.wait(20 * SECOND)
    assert (club.table.deal, tourney.sizes()) == (None, [2, 2])
    club.finish(2)
    assert (tourney.sizes(), club.table.button) == ([4], None)


def test_trn_17_the_break_starts_when_every_table_has_finished(club, tourney):
    tourney.start(8, "standard", {"tournament.break_minutes": 5}, seats=4)
    due = club.screen(1).latest["table"]["tournament"]["break_at"]
    assert due % HOUR == 55 * MINUTE
    tourney.pass_time((due - club.now - SECOND) / MINUTE)
    tourney.deal()
    club.play_out()
    club.wait(20 * SECOND)
    assert (tourney.director.holds, tourney.game.in_play) == (["break"], {2})
    level_left = tourney.director.level_left_ms
    club.finish(2)
    club.wait(5 * MINUTE - 1)
    assert not tourney.game.in_play
    club.wait(1)
    assert tourney.director.alarms["level"] == club.now + level_left
    tourney.deal()
    assert tourney.game.in_play == {1, 2}


def test_trn_28_a_break_ends_though_a_table_has_one_player(club, tourney):
    tourney.start(5, seats=2)
    tourney.floor("take_break", minutes=2)
    tourney.next_hands()
    assert (sorted(tourney.sizes()), tourney.game.in_play) == ([1, 2, 2], set())
    club.wait(2 * MINUTE + 9 * SECOND)
    assert len(tourney.game.in_play) == 2
    assert "break" in [line["kind"] for line in club.screen(1).lines + club.screen(1, 3).lines]


def test_trn_25_a_day_ends_with_three_more_hands_and_restarts_from_the_stacks(club, tourney):
    morning = club.now + 12 * HOUR
    tourney.start(6, seats=3, nights=(Night(1, morning),))
    tourney.pass_time(19.8)
    tourney.deal()
    hands = [table.hands for table in tourney.game.tables.values()]
    club.wait(10 * SECOND)
    assert tourney.director.last_hands
    tourney.pass_time(5)
    assert [table.hands - 3 for table in tourney.game.tables.values()] == hands
    bagged = {member: player.bagged for member, player in tourney.director.players.items()}
    tourney.restart()
    club.wait(morning - club.now)
    assert (tourney.game.stacks(), tourney.director.level) == (bagged, 2)
    tourney.deal()
    assert tourney.game.in_play == {1, 2}


def test_flights_send_their_survivors_and_pools_to_the_final(club, tourney):
    final = tourney.open(flights=2, first_level=2, starts_at=club.now + 2 * MINUTE)
    best = {}
    for members in (1, 2, 3), (1, 2, 4):
        tourney.open(flight=Flight(final, 1), levels=(Level(5, 10, 0, 11), *LEVELS))
        tourney.enter(*members)
        tourney.floor("start")
        tourney.deal()
        tourney.bust()
        tourney.pass_time(3)
        assert tourney.director.stage == "bagged"
        for player in tourney.director.remaining():
            best[player.member] = max(player.bagged, best.get(player.member, 0))
    club.game_id = final
    tourney.game = club.game
    assert (tourney.director.entries, tourney.director.pool) == (6, 600)
    assert (tourney.director.chips, set(tourney.game.stacks())) == (sum(best.values()), set(best))
    tourney.floor("cancel", option=1)
    assert tourney.nets() == [0] * 4


def test_a_shootout_plays_each_table_to_one_and_its_losers_share_a_place(club, tourney):
    tourney.start(6, seats=3, shootout=True, prize_shares=(6000, 3000, 1000))
    losers = tourney.bust(2)
    tourney.next_hands()
    assert (tourney.sizes(), tourney.places()) == ([1, 3], {})
    losers += tourney.bust(2, at=2)
    tourney.next_hands()
    assert (tourney.sizes(), tourney.places()) == ([2], dict.fromkeys(losers, 3))
    tourney.bust()
    assert tourney.nets() == [250, 70, -95, -95, -95, -95]


def test_trn_28_a_flight_is_called_off_with_its_final(club, tourney):
    final = tourney.open(flights=1, first_level=2, starts_at=club.now + HOUR)
    tourney.start(3, flight=Flight(final, 1))
    club.do(STAFF, "cancel", game=final, option=1)
    tourney.next_hands()
    assert (tourney.director.stage, tourney.nets()) == ("cancelled", [0, 0, 0])


def test_trn_5_a_moved_player_gets_the_seat_that_they_need(club, tourney):
    tourney.start(12, seats=6)
    due = tourney.game.tables[2].deal.members[2]
    tourney.bust(2)
    club.finish()
    worst = worst_seat(club.table.free_seats(), club.table.small_blind, club.table.big_blind)
    [needed] = set(club.table.free_seats()) - {worst}
    tourney.floor("needs_seat", member=due, seat=needed)
    club.finish(2)
    assert club.table.seat_of(due) == needed


def test_trn_4_a_full_sit_and_go_under_home_rules_starts_when_its_players_are_back(club, tourney):
    tourney.open("home", host=1, starts_at=None, max_players=2)
    tourney.enter(1)
    club.hang_up(1)
    tourney.enter(2)
    assert tourney.director.stage == "registering"
    club.screen(1, 0)
    assert tourney.director.stage == "running"
