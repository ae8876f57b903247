import pytest

from floorman.hand import betting, dealer
from floorman.hand.events import Awarded, Returned, RoundClosed, TurnGiven
from floorman.hand.pots import Pot, pots, pots_of, split
from floorman.hand.setup import Post, house_setup
from floorman.refusal import Refusal
from floorman.rules.loading import amended, preset
from tests.hand.dealing import antes_of, check_down, deal, deal_after, events, play

DRY_BOARD = " 2c7d9h3s4c"
ROYAL_BOARD = " AsKsQsJsTs"
FIVE_PERCENT = 50_000


def test_hnd_11_a_folded_player_feeds_the_pot_and_wins_none_of_it():
    hand = deal([1000, 100, 300, 1000], "AsAd KsKd QsQd JsJd" + DRY_BOARD, blinds=(50, 100))
    play(hand, "300 call fold", run_out=False)
    assert pots(hand) == [Pot(350, [1, 2, 3]), Pot(400, [2, 3])]
    assert play(hand, "").won == [0, 350, 400, 0]


def test_hnd_11_a_folded_player_feeds_the_side_pot_too():
    hand = deal([1000, 100, 1000, 1000], "JsJd AsAd KsKd QsQd" + DRY_BOARD)
    play(hand, "300 call call  check 200 call fold")
    assert check_down(hand).won == [0, 400, 1000, 0]


def test_hnd_11_an_uncalled_bet_goes_back():
    hand = play(deal([400, 1000], "AsAd KsKd" + DRY_BOARD), "1000 call")
    assert events(hand, Returned) == [Returned(1, 600)]
    assert hand.stacks == [800, 600]


def test_hnd_11_all_in_for_less_than_the_ante():
    hand = deal([1000, 1000, 4], "KsKd QsQd AsAd" + DRY_BOARD, posts=antes_of(3, 10))
    assert check_down(hand).won == [212, 0, 12]


def test_hnd_11_all_in_for_less_than_the_blind():
    hand = deal([1000, 30, 1000], "KsKd AsAd QsQd" + DRY_BOARD)
    assert check_down(hand).won == [140, 90, 0]


def test_hnd_11_a_short_all_in_wins_the_whole_big_blind_ante():
    ante = [Post(1, "big_blind_ante", 100)]
    hand = deal([1000, 1000, 20], "KsKd QsQd AsAd" + DRY_BOARD, posts=ante)
    assert check_down(hand).won == [160, 0, 160]


def test_hnd_11_everyone_all_in_from_the_forced_bets_alone():
    hand = deal([40, 90, 10], "KsKd QsQd AsAd" + DRY_BOARD, posts=antes_of(3, 10))
    assert (hand.over, events(hand, TurnGiven)) == (True, [])
    assert hand.stacks == [60, 50, 30]


def test_hnd_11_a_folded_blind_loses_no_more_than_the_all_ins_can_win():
    hand = play(deal([1000, 70, 20], "KsKd QsQd AsAd" + DRY_BOARD), "call fold")
    assert hand.stacks == [950, 80, 60]


@pytest.mark.parametrize(("unit", "shares"), [(1, [34, 34, 33]), (25, [850, 850, 825])])
def test_hnd_7_odd_chips_go_one_each_from_the_buttons_left(unit, shares):
    hand = deal(
        [100 * unit] * 4,
        "2c3d 2d3h 2h3c 4c4d" + ROYAL_BOARD,
        blinds=(unit, 2 * unit),
        unit=unit,
    )
    play(hand, f"call call call check  {31 * unit} call call fold")
    assert check_down(hand).won == [*shares, 0]


def test_hnd_7_heads_up_the_odd_chip_is_not_the_buttons():
    hand = deal([1000, 1000], "2c3d 2d3h" + ROYAL_BOARD, posts=[Post(0, "big_blind_ante", 1)])
    assert check_down(hand).won == [101, 100]


def all_in_on_the_turn(stacks, cards):
    hand = check_down(deal(stacks, cards), until_street=2)
    calls = " call" * (len(stacks) - 1)
    return play(hand, f"{stacks[0] - 100}{calls}", run_out=False)


def test_csh_8_each_board_is_for_half_the_pot():
    hand = all_in_on_the_turn([1000, 1000], "AsAd KsKd 2c7d9h3s 4c Kh")
    dealer.run_twice(hand, {0, 1})
    play(hand, "")
    assert hand.boards[0][:4] == hand.boards[1][:4]
    assert events(hand, Awarded) == [Awarded(0, 1000, 0, 0, 0), Awarded(1, 1000, 0, 1, 0)]


def test_csh_8_a_side_pot_alone_can_be_run_twice():
    hand = all_in_on_the_turn([1000, 1000, 300], "AsAd KsKd QsQd 2c7d9h3s Qh Kh")
    dealer.run_twice(hand, {0, 1})
    assert play(hand, "").won == [700, 700, 900]


def test_csh_8_it_takes_everyone_in_a_pot_and_an_all_in():
    hand = all_in_on_the_turn([1000, 1000, 300], "")
    with pytest.raises(Refusal, match="CSH-8"):
        dealer.run_twice(hand, {0, 2})
    assert not dealer.can_run_twice(deal([1000, 1000]), {0, 1})


def test_csh_24_an_uncalled_bet_is_not_raked():
    hand = deal([5000, 5000], rake_per_million=FIVE_PERCENT)
    play(hand, "1000 call  1500 fold")
    assert (hand.won, hand.rake, hand.stacks) == ([1900, 0], [50, 50], [5900, 4000])


def test_csh_24_no_flop_no_rake():
    hand = play(deal([5000, 5000], rake_per_million=FIVE_PERCENT), "1000 3000 fold")
    assert (hand.stacks, hand.rake) == ([6000, 4000], [0, 0])


def test_csh_24_rake_is_capped_and_attributed_by_what_each_put_in():
    hand = deal([5000] * 4, rake_per_million=FIVE_PERCENT, rake_cap=41)
    check_down(play(hand, "fold 1000 fold call"))
    assert hand.rake == [1, 20, 0, 20]


def test_csh_24_each_pot_bears_its_share_of_the_rake():
    hand = deal([1000, 1000, 200], "KsKd QsQd AsAd" + DRY_BOARD, rake_per_million=FIVE_PERCENT)
    assert play(hand, "200 1000 call").won == [1520, 0, 570]


def test_csh_24_only_real_money_is_raked():
    rules = amended(preset("casino"), {"rake.cap": 3})
    real = house_setup(rules, (1, 1), (), 2, raked=True, decimals=2)
    assert (real.rake_per_million, real.rake_cap) == (FIVE_PERCENT, 300)
    assert house_setup(rules, (1, 1), (), 2).rake_per_million == 0


def test_flt_8_a_void_hand_returns_every_stake():
    hand = play(deal([1000, 500, 300], posts=antes_of(3, 10)), "290 fold call", run_out=False)
    dealer.void(hand)
    assert (hand.stacks, hand.pot, hand.over) == ([1000, 500, 300], 0, True)


def test_hnd_11_each_all_in_caps_a_pot_of_its_own():
    found = pots_of([10, 30, 60, 60], [0, 1, 2, 3], 5)
    assert found == [Pot(45, [0, 1, 2, 3]), Pot(60, [1, 2, 3]), Pot(60, [2, 3])]
    assert pots_of([0, 50, 50], [0, 1, 2], 0) == [Pot(100, [1, 2])]


def test_bets_join_the_pot_when_their_round_ends():
    hand = deal([1000] * 3)
    assert pots(hand) == []
    assert pots(play(hand, "call call check  200")) == [Pot(300, [0, 1, 2])]


@pytest.mark.parametrize(("small_blind", "back"), [(20, [Returned(1, 70)]), (1000, [])])
def test_hnd_11_a_killed_blind_gets_back_what_no_live_hand_could_match(small_blind, back):
    hand = deal([small_blind, 1000, 30])
    betting.kill(hand, 1)
    assert events(play(hand, "call"), Returned) == back


def test_hnd_11_an_ante_that_nobody_can_match_goes_back():
    hand = deal_after(antes_of(2, 100), (1000, 30), bomb_pot=True)
    assert hand.events.index(Returned(0, 70)) < hand.events.index(RoundClosed())


def test_hnd_7_less_than_a_chip_goes_to_the_next_in_turn():
    assert split(37, 2, 5) == [20, 17]


def test_a_pot_that_nobody_contests_is_won_whole():
    assert events(play(deal([1000] * 2), "fold"), Awarded) == [Awarded(0, 100, 0, 0, 0)]


def test_csh_24_dead_money_counts_as_put_in():
    hand = deal([5000] * 2, posts=[Post(0, "dead", 200)], rake_per_million=FIVE_PERCENT)
    assert check_down(hand).rake == [15, 5]
