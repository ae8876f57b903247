import pytest

from floorman.money.transfers import FEES
from floorman.rules.loading import preset
from floorman.rules.settings import TournamentRules
from floorman.tournament import cancelling, places
from floorman.tournament.places import rank_busts
from floorman.tournament.plan import Plan
from floorman.tournament.state import Bust, Director, Player
from tests.cardroom import MINUTE, SECOND, STAFF
from tests.games.tournament.directing import BOARD, LEVELS

THREE_PAID = (5000, 3000, 2000)


def bust(member, table=1, stack=100, hand=1, position=0, lot=b"a", variant="stud"):
    return Bust(member, table, stack, hand, position, lot, (), variant=variant)


@pytest.mark.parametrize(
    ("rules", "busts", "lowest_first"),
    [
        ("standard", [bust(1, stack=300), bust(2), bust(3, hand=9)], [(2, 3), (1,)]),
        ("festival", [bust(1, stack=300), bust(2, table=2)], [(1, 2)]),
        ("standard", [bust(1, stack=300), bust(2), bust(3, table=2)], [(2,), (1, 3)]),
        ("online", [bust(1, stack=300), bust(2, table=2, hand=9)], [(2,), (1,)]),
        ("online", [bust(1, hand=9, position=5), bust(2)], [(2,), (1,)]),
        ("online", [bust(1), bust(2, position=1, lot=b"z")], [(2,), (1,)]),
        ("online", [bust(1, lot=b"z"), bust(2, table=2)], [(2,), (1,)]),
        ("online", [bust(1), bust(2, table=2, hand=9, position=1, variant="razz")], [(2,), (1,)]),
        (
            "online",
            [bust(1, hand=9, position=5), bust(2), bust(3, table=2, stack=300, variant="razz")],
            [(2,), (1,), (3,)],
        ),
    ],
)
def test_trn_20_ties_follow_the_preset(rules, busts, lowest_first):
    assert rank_busts(busts, preset(rules).tournament) == lowest_first


def test_trn_20_one_table_goes_by_its_own_rule_and_not_by_that_for_several():
    rules = TournamentRules(ties_same_table="shared", ties_across_tables="stack_then_shared")
    assert rank_busts([bust(1, stack=300), bust(2)], rules) == [(1, 2)]


def test_trn_20_those_who_share_places_share_their_prizes(tourney):
    tourney.start(4, prize_shares=THREE_PAID)
    losers = tourney.bust(2)
    assert tourney.places() == dict.fromkeys(losers, 3)
    assert [tourney.net(loser) for loser in losers] == [-70, -70]


def test_trn_20_the_larger_stack_at_the_start_of_the_hand_ranks_higher(tourney):
    tourney.start(3, prize_shares=THREE_PAID)
    tourney.next_hands()
    larger, smaller = tourney.bust(2)
    assert (tourney.places()[larger], tourney.places()[smaller]) == (2, 3)


def test_trn_22_trn_30_a_prize_is_paid_in_the_commit_that_gives_the_place(club, tourney):
    tourney.start(3, prize_shares=THREE_PAID)
    winner, _, loser = tourney.by_stack()
    tourney.shove(winner, loser)
    club.run_clock()
    club.run_clock()
    club.now = club.table.clock.ends_at
    club.room.wake()
    batch = club.room.take_batch()
    assert [(p.transfer.target, p.transfer.amount) for p in batch.postings] == [
        (f"member:{loser}", 60)
    ]
    assert tourney.places() == {loser: 3}
    club.room.committed(club.store.commit(batch))
    assert club.you(loser)["entry"] | {"place": 3, "prize": 60} == club.you(loser)["entry"]


def test_trn_21_the_end_closes_the_game_and_files_the_results(club, tourney):
    tourney.start(3, prize_shares=THREE_PAID)
    tourney.play_down_to(1)
    assert (tourney.nets(), club.game) == ([40, -20, -50], None)
    with club.folder.database.read() as connection:
        rows = connection.exec_driver_sql("SELECT place, prize FROM finishes ORDER BY place").all()
    assert rows == [(1, 150), (2, 90), (3, 60)]


@pytest.mark.parametrize(("rules", "stage"), [("standard", "finished"), ("home", "running")])
def test_trn_21_it_ends_when_all_prizes_left_are_equal_but_not_in_home(tourney, rules, stage):
    tourney.start(3, rules, fee=0, prize_shares=(5000, 5000))
    tourney.bust()
    assert tourney.director.stage == stage


def test_trn_21_those_left_at_equal_prizes_are_placed_by_their_stacks(tourney):
    tourney.start(4, prize_shares=(3334, 3333, 3333), buy_in=75)
    winner = tourney.by_stack()[0]
    [loser] = tourney.bust()
    assert tourney.director.stage == "finished"
    placed = tourney.places()
    assert (placed[winner], placed[loser], list(placed.values()).count(1)) == (1, 4, 1)


def test_trn_29_envelopes_left_at_the_end_are_shared_by_those_still_in(tourney):
    tourney.start(3, bounty=41, bounties="mystery", prize_shares=(5000, 5000))
    tourney.bust()
    won = sorted(player.bounties for player in tourney.director.players.values())
    assert (tourney.director.stage, won) == ("finished", [0, 61, 62])


def test_the_prizes_can_be_edited_until_one_is_paid(club, tourney):
    tourney.start(4)
    club.refused(STAFF, "set_prizes", bands=[[1, 300], [2, 60]])
    tourney.floor("set_prizes", bands=[[1, 280], [3, 40]])
    tourney.bust()
    club.refused(STAFF, "set_prizes", bands=[[1, 400]])
    assert tourney.nets()[0] == -70


@pytest.fixture
def bubble(tourney):
    """Six players at two tables, and five paid."""
    tourney.start(6, seats=3, prize_shares=(4000, 2500, 1500, 1200, 800))
    return tourney


def test_trn_18_on_the_bubble_each_table_deals_one_hand_and_waits(club, bubble):
    club.play_out()
    club.wait(25 * SECOND)
    assert [table.hands for table in bubble.game.tables.values()] == [1, 1]
    bubble.next_hands()
    assert [table.hands for table in bubble.game.tables.values()] == [2, 2]
    club.play_out(2)
    bubble.bust()
    bubble.next_hands()
    assert not bubble.director.hand_for_hand


def test_trn_19_trn_20_all_ins_stay_face_down_and_are_played_one_table_at_a_time(club, bubble):
    def showing(at):
        seats = club.screen(STAFF, at).latest["table"]["seats"]
        return any(seat and seat.get("cards", ["??"])[0] != "??" for seat in seats)

    pairs = [bubble.by_stack(at)[:2] for at in (1, 2)]
    bubble.shove(*pairs[0])
    club.wait(20 * SECOND)
    assert not showing(1)
    bubble.shove(*pairs[1])
    assert (showing(1), showing(2)) == (True, False)
    club.play_out(1)
    assert (showing(2), bubble.places()) == (True, {})
    club.play_out(2)
    assert bubble.places() == {pairs[0][1]: 5, pairs[1][1]: 5}
    assert bubble.net(pairs[0][1]) == 24 - 110


@pytest.mark.parametrize("variant", ["stud", "triple_draw"])
def test_trn_19_a_held_all_in_in_stud_or_draw_outlasts_a_restart(club, tourney, variant):
    tourney.start(6, seats=3, variant=variant, limit="no_limit", prize_shares=(2000,) * 5)
    while member := club.to_act():
        club.act(club.you(member)["options"].get("max_raise_to") or "call")
    tourney.restart()
    club.wait(20 * SECOND)
    seats = club.screen(STAFF).latest["table"]["seats"]
    assert (club.hand.street, club.table.holds_all_in) == (0, True)
    assert [seat["cards"][:2] for seat in seats] == [["??", "??"]] * 3
    club.play_out(2)
    club.play_out(1)
    assert all(map(club.hand.is_tabled, range(3)))
    assert (club.hand.over, sum(club.hand.stacks)) == (True, 3000)


def test_trn_20_outside_hand_for_hand_other_tables_are_other_hands(tourney):
    tourney.start(8, seats=4)
    [first], [second] = tourney.bust(), tourney.bust(at=2)
    assert tourney.places() == {first: 8, second: 7}


def test_trn_27_a_disqualified_player_loses_chips_buy_in_and_prize(club, tourney):
    tourney.start(3, prize_shares=THREE_PAID)
    cheat = club.to_act()
    tourney.floor("disqualify", member=cheat, why="Two accounts")
    tourney.next_hands()
    assert (tourney.director.chips, tourney.places()) == (2000, {cheat: 3})
    tourney.bust()
    assert (tourney.nets(), tourney.net(cheat)) == ([100, -20, -110], -110)


@pytest.mark.parametrize(("kind", "paid", "head"), [("fixed", 40, 40), ("progressive", 20, 60)])
def test_trn_29_a_bounty_is_paid_at_the_knock_out(club, tourney, kind, paid, head):
    tourney.start(3, bounty=40, bounties=kind)
    hunter = tourney.by_stack()[0]
    tourney.bust()
    assert (tourney.net(hunter), tourney.director.players[hunter].head) == (paid - 150, head)
    tourney.next_hands()
    tourney.bust()
    assert (tourney.director.players[hunter].bounties, club.balance(FEES)) == (120, 30)


def test_trn_29_in_high_low_the_bounty_goes_to_the_high_hand_alone(club, tourney):
    tourney.start(3, bounty=40, variant="omaha_hi_lo", limit="no_limit")
    high, low, loser = club.table.deal.members
    club.rig({high: "KsKdQsQd", low: "As2s9d9h", loser: "JsJdTsTd"}, "Kc 3h 7c 8h 4d")
    club.act(1000, "call", "call")
    club.play_out()
    players = tourney.director.players
    assert (club.seat(high).stack, club.seat(low).stack) == (1500, 1500)
    assert (players[high].bounties, players[low].bounties) == (40, 0)


def test_trn_29_mystery_bounties_start_in_the_money(tourney):
    tourney.start(5, bounty=40, bounties="mystery", prize_shares=THREE_PAID)

    def bounties():
        return sum(player.bounties for player in tourney.director.players.values())

    tourney.play_down_to(3)
    envelopes = tourney.director.envelopes.copy()
    assert (bounties(), len(envelopes), sum(envelopes)) == (0, 3, 200)
    tourney.play_down_to(2)
    assert bounties() in envelopes
    tourney.play_down_to(1)
    assert bounties() == 200


def agree(club, *members):
    for member in members:
        club.do(member, "answer_deal", deal=1, agree=True)


def test_trn_24_play_pauses_for_a_deal_which_needs_everyone(club, tourney):
    tourney.start(3, buy_in=1000, prize_shares=THREE_PAID)
    club.do(1, "offer_deal", kind="chips")
    club.refused(1, "answer_deal", deal=1, agree=True)
    tourney.next_hands()
    assert club.table.deal is None
    agree(club, 1, 2)
    assert club.refused(8, "answer_deal", deal=1, agree=True).code == "forbidden"
    agree(club, 3)
    prizes = sorted(player.prize for player in tourney.director.players.values())
    assert (tourney.director.stage, prizes) == ("finished", [998, 1000, 1002])


@pytest.mark.parametrize("declined", [True, False])
def test_trn_24_a_no_or_silence_ends_the_talk(club, tourney, declined):
    tourney.start(3, prize_shares=THREE_PAID)
    club.do(1, "offer_deal", kind="icm")
    tourney.next_hands()
    club.do(2, "answer_deal", deal=1, agree=False) if declined else club.wait(5 * MINUTE)
    tourney.deal()
    assert club.table.hands == 2
    assert "next level" in club.refused(1, "offer_deal", kind="icm").reason


def test_trn_24_a_typed_deal_with_money_to_play_for_and_a_witness(club, tourney):
    tourney.start(3, "festival", prize_shares=THREE_PAID)
    shares = {1: 100, 2: 90, 3: 80}
    club.refused(1, "offer_deal", kind="typed", shares=shares)
    club.do(1, "offer_deal", kind="typed", shares=shares, left_to_play=30)
    tourney.next_hands()
    agree(club, 1, 2, 3)
    assert tourney.director.deal is None
    agree(club, STAFF)
    assert tourney.director.deal.witness == STAFF
    tourney.deal()
    tourney.play_down_to(1)
    [winner] = [member for member, place in tourney.places().items() if place == 1]
    assert {m: tourney.net(m) + 110 - 30 * (m == winner) for m in shares} == shares


@pytest.fixture
def dealt(club, tourney):
    """Three have shared a guarantee of 400, and play on for 130 of it."""
    tourney.start(3, prize_shares=THREE_PAID, guarantee=400)
    club.do(1, "offer_deal", kind="typed", shares={1: 100, 2: 90, 3: 80}, left_to_play=130)
    tourney.next_hands()
    agree(club, 1, 2, 3)
    tourney.deal()
    return tourney


def test_trn_27_a_player_who_is_disqualified_after_a_deal_loses_their_share(dealt):
    dealt.floor("disqualify", member=3, why="Two accounts")
    dealt.next_hands()
    dealt.play_down_to(1)
    [winner] = [member for member, place in dealt.places().items() if place == 1]
    won = {member: dealt.net(member) + 110 for member in (1, 2, 3)}
    assert won == {1: 100, 2: 90, 3: 0} | {winner: (100 if winner == 1 else 90) + 130 + 80}


def test_trn_24_a_deal_fixes_the_prizes_and_outlasts_a_cancellation(club, dealt):
    assert "have been won" in club.refused(STAFF, "amend", at=0, force_majeure=True).reason
    assert "one is won" in club.refused(STAFF, "set_prizes", at=0, bands=[(1, 400)]).reason
    preview = cancelling.refunds(dealt.director, 2, dealt.game.stacks())
    assert cancelling.left_to_refund(dealt.director) == sum(preview.values()) == 30 + 30
    dealt.floor("cancel", option=2)
    assert [dealt.net(m) + 110 - preview[m] for m in (1, 2, 3)] == [100, 90, 80]


def test_trn_27_the_last_player_wins_though_the_disqualified_take_their_chips(club, tourney):
    tourney.start(2)
    tourney.shove(1, 2)
    tourney.floor("disqualify", member=1, why="Two accounts")
    assert "final table" in club.refused(2, "offer_deal", kind="chips").reason
    club.play_out()
    assert (tourney.places(), tourney.net(1), tourney.net(2)) == ({1: 2, 2: 1}, -110, 90)


def test_trn_27_the_disqualified_do_not_move_up_while_their_hand_is_played_out(tourney):
    tourney.start(4, seats=2)
    cheat = tourney.by_stack(at=2)[0]
    tourney.floor("disqualify", member=cheat, why="Two accounts")
    [loser] = tourney.bust(at=1)
    tourney.fold_round()
    assert tourney.places() == {cheat: 4, loser: 3}


@pytest.mark.parametrize("holes", [("AsAd", "KsKd"), ("KsKd", "AsAd")], ids=["wins", "loses"])
def test_trn_27_whatever_a_disqualified_all_in_does_the_last_player_takes_all(club, tourney, holes):
    tourney.start(2, bounty=20)
    cheat = club.to_act()
    other = 3 - cheat
    club.rig(dict(zip((cheat, other), holes, strict=True)), BOARD)
    club.act(1000)
    tourney.floor("disqualify", member=cheat, why="Two accounts")
    club.act("call")
    tourney.next_hands()
    assert (tourney.director.stage, tourney.places()) == ("finished", {other: 1, cheat: 2})
    assert (tourney.net(cheat), tourney.net(other)) == (-130, 110)


def test_trn_25_the_last_out_of_each_flight_share_a_place():
    final = Director(number=0, left=1)
    for members in (1, 2, 3), (4, 5):
        players = {member: Player(member, out=member != 1) for member in members}
        flight = Director(number=0, players=players, unplaced=[(m,) for m in members if m != 1])
        final.players |= {player.member: player for player in places.players_for_final(flight)}
    places.place_those_out_in_flights(final)
    placed = {member: player.place for member, player in final.players.items()}
    assert placed == {1: 0, 3: 2, 5: 2, 2: 4, 4: 4}


def field_of(count, prizes=None, **terms):
    plan = Plan(name="Test", levels=LEVELS, starting_stack=1000, buy_in=100, **terms)
    players = {member: Player(member) for member in range(1, count + 1)}
    counts = dict.fromkeys(("entries", "left", "places_to_give"), count)
    money = dict.fromkeys(("pool", "held"), 100 * count)
    return Director(number=0, planned=plan, players=players, prizes=prizes, **counts, **money)


def test_trn_22_the_places_paid_are_as_published_or_else_as_the_field_stands():
    assert places.places_paid(field_of(9)) == 3
    assert places.places_paid(field_of(9, [900])) == 1
    nobody = field_of(0, guarantee=500)
    assert (places.places_paid(nobody), places.prize_list(nobody)) == (0, [])


@pytest.mark.parametrize(("shootout", "ties"), [(False, [(2,), (1,)]), (True, [(1, 2)])])
def test_trn_20_a_round_ranks_its_losers_unless_it_is_a_shootouts(shootout, ties):
    director = field_of(4, shootout=shootout)
    director.busts = [bust(1, stack=300), bust(2)]
    places.end_round(director)
    assert director.unplaced == ties


def test_trn_20_a_knock_out_with_no_time_comes_after_the_others():
    director = field_of(4)
    places.knock_out(director, [(1,)], 5000)
    places.knock_out(director, [(2,)])
    assert director.unplaced == [(1,), (2,)]


def test_trn_27_the_runner_up_loses_their_prize_too():
    director = field_of(2, [130, 70])
    director.players[2].disqualified = True
    places.knock_out(director, [(2,)])
    assert (director.players[2].prize, places.prize_for(director, 1)) == (0, 200)


def test_trn_29_if_the_last_go_out_together_first_place_takes_the_bounties_left():
    director = field_of(2, [130, 70], bounty=1, bounties="mystery")
    director.held += 1
    places.knock_out(director, [(2,), (1,)])
    places.finish(director, {}, 0)
    assert [player.bounties for player in director.players.values()] == [1, 0]


@pytest.mark.parametrize(("bounty", "astray"), [(0, 1), (1, -1)])
def test_trn_22_a_tournament_does_not_finish_with_money_astray(bounty, astray):
    director = field_of(2, [130, 70], bounty=bounty)
    director.held += astray
    with pytest.raises(AssertionError, match="do not add up"):
        places.finish(director, {1: 2, 2: 1}, 0)


@pytest.mark.parametrize(("left", "envelopes"), [(2, 2), (1, 0)])
def test_trn_29_mystery_bounties_need_two_players(left, envelopes):
    director = field_of(left, [60, 40], bounty=10, bounties="mystery")
    places.fill_envelopes(director)
    assert len(director.envelopes or ()) == envelopes


@pytest.mark.parametrize(("prizes", "over"), [([1, 1], True), ([], False)])
def test_trn_21_any_equal_prizes_end_it_but_no_prizes_do_not(prizes, over):
    assert places.prizes_left_are_equal(field_of(2, prizes)) == over
