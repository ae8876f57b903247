from decimal import Decimal

import pytest

from floorman.history.replay import Turn
from tests.history.writing import TO_THE_RIVER, replayed

ALL_IN = "p3 f, p1 cbr 100, p2 cc"
RUN_OUT = "d db 2c7d9h, d db 3s, d db Jc"
P1_WINS, P2_WINS = [112, 88, 100], [88, 112, 100]


def stacks(*arguments, **fields):
    verdict = replayed(*arguments, **fields)
    assert verdict.status == "ok", verdict.reason
    return verdict.finishing_stacks


def decimals(text):
    return [Decimal(number) for number in text.split()]


def test_heads_up_the_forced_bets_are_reversed():
    assert stacks("p2 f", "???? ????") == [101, 99]
    assert stacks("p2 cbr 6, p1 f", "???? ????", antes=[0, 3]) == [95, 105]


def test_cents_are_exact():
    cents = {"blinds_or_straddles": [0.1, 0.25, 0], "min_bet": 0.25}
    ended = stacks("p3 cbr 0.85, p1 f, p2 f", starting_stacks=[9.99, 20.3, 7], **cents)
    assert ended == decimals("9.89 20.05 7.35")


def test_one_decimal_amount_anywhere_splits_a_pot_in_hundredths():
    tie = f"{TO_THE_RIVER}, p1 sm AsKd, p2 sm AhKc"
    assert stacks(tie, antes=[0, 0, 1]) == [101, 100, 99]
    recorded = [100.5, 100.5, 99]
    assert stacks(tie, antes=[0, 0, 1], finishing_stacks=recorded) == recorded


def test_the_noise_of_a_float_is_dropped():
    assert stacks("p3 f, p1 f", starting_stacks=[0.1 + 0.2 + 5, 9, 9]) == decimals("4.3 10 9")


def test_an_unknown_stack_stays_unknown():
    unknown = "[inf, 100, inf]"
    assert stacks("p3 cbr 5000, p1 f, p2 f", starting_stacks=unknown) == [None, 98, None]
    assert replayed("", starting_stacks=unknown).turn == Turn(3, 2, 4, None)


@pytest.mark.parametrize(
    "ending", [f"p1 sm AsAd, p2 sm KsKd, {RUN_OUT}", f"{RUN_OUT}, p2 sm, p1 sm AsAd"]
)
def test_an_unknown_stack_may_have_been_all_in(ending):
    actions = f"p3 f, p1 cbr 40, p2 cc, {ending}"
    assert stacks(actions, starting_stacks="[inf, 100, inf]") == [None, 60, None]


@pytest.mark.parametrize(
    ("blinds", "actions", "turn"),
    [
        ([2, 0, 0, 0], "", Turn(2, 2, 4, 100)),
        ([0, 2, 0, 0], "", Turn(3, 2, 4, 100)),
        ([2, 2, 0, 0], "", Turn(3, 2, 4, 100)),
        ([0, 0, 0, 0], "", Turn(1, 0, 2, 100)),
        ([1, 2, 4, 0], "", Turn(4, 4, 8, 100)),
        ([1, 2, 4, 8], "", Turn(1, 7, 16, 100)),
        ([1, 2, 0, 4], "", Turn(1, 3, 8, 100)),
        ([1, 2, 0, -2], "p3 cc", Turn(4, 0, 4, 100)),
        ([1, 2, 0, -3], "p3 cc", Turn(4, 0, 4, 99)),
    ],
)
def test_blinds_straddles_and_posts(blinds, actions, turn):
    verdict = replayed(actions, "???? " * 4, blinds_or_straddles=blinds)
    assert (verdict.status, verdict.turn) == ("incomplete", turn)


@pytest.mark.parametrize("recorded", [[99, 104, 97], [99, 103, 98]], ids=["dead", "live"])
def test_the_recorded_stacks_tell_whether_a_small_post_was_dead(recorded):
    actions = "p3 cc, p1 f, p2 cbr 9, p3 f"
    assert stacks(actions, blinds_or_straddles=[1, 2, -1], finishing_stacks=recorded) == recorded


@pytest.mark.parametrize(("trimming", "won"), [("true", 6), ("false", 12), (None, 12)])
def test_ante_trimming_decides_what_a_short_ante_wins(trimming, won):
    fields = {"antes": [5] * 3, "starting_stacks": [100, 100, 2], "ante_trimming_status": trimming}
    assert stacks(f"p1 f, {RUN_OUT}", "???? KsKd AsAd", **fields)[2] == won


def test_hnd_3_the_big_blind_is_paid_before_its_ante():
    short = {"antes": [0, 2, 0], "starting_stacks": [100, 3, 100]}
    assert stacks(f"p3 cc, p1 f, {RUN_OUT}", "???? AsAd KsKd", **short) == [99, 6, 98]


def test_hnd_16_fixed_limit_takes_its_bets_from_the_history():
    limit = {"variant": "'FT'", "min_bet": None, "small_bet": 2, "big_bet": 5}
    assert replayed("p3 cbr 4, p1 cbr 6, p2 cbr 8", **limit).turn == Turn(3, 4, None, None)
    to_the_turn = "p3 f, p1 cc, p2 cc, d db 2c7d9h, p1 cc, p2 cc, d db 3s"
    assert replayed(to_the_turn, **limit).turn == Turn(1, 0, 5, 5)


@pytest.mark.parametrize(
    ("holes", "showdown", "ended"),
    [
        ("???? ????", "p2 sm KsKd, p1 sm AsAd", P1_WINS),
        ("AsAd KsKd", "p1 sm -, p2 sm -, p1 sm AdAs", P1_WINS),
        ("AsAd KsKd", "", P1_WINS),
        ("AsAd KsKd", "p1 sm -, p2 sm -, p1 sm", P1_WINS),
        ("AsAd KsKd", "p1 sm", P2_WINS),
        ("AsAd ????", "p1 sm ????, p2 sm 4d5h", P2_WINS),
        ("???? ????", "p1 sm ??Js, p2 sm 4d5h", P2_WINS),
        ("As?? ????", "p1 sm ??Ad, p2 sm KsKd, p1 sm AsAd", P1_WINS),
        ("???? ????", "p1 sm 4d5h, p2 sm, p3 sm AsAd", P1_WINS),
        ("???? ????", "p1 sm ????, p2 sm ????", [100, 100, 100]),
    ],
)
def test_only_a_hand_that_is_shown_in_full_wins(holes, showdown, ended):
    assert stacks(f"{TO_THE_RIVER}, {showdown}", f"{holes} ????") == ended


@pytest.mark.parametrize("record", [{"winnings": [0, 22.8, 0]}, {"finishing_stacks": P2_WINS}])
def test_when_nobody_shows_the_record_names_the_winner(record):
    assert stacks(f"{TO_THE_RIVER}, p1 sm ????, p2 sm ????", **record) == P2_WINS


@pytest.mark.parametrize(
    "ending",
    [
        f"p1 sm AsAd, p2 sm KsKd, {RUN_OUT}",
        "p1 sm ????, p2 sm ????, d db 2c7d9h, p2 sm ????, d db 3s, d db Jc, p2 sm KsKd, p1 sm AsAd",
        "d db 2c7d9h3sJc, p1 sm AsAd, p2 sm",
        "d db 2c, d db 7d 9h, d db 3s, d db Jc, p1 sm AsAd, p2 sm ????",
    ],
)
def test_an_all_in_is_shown_before_during_or_after_the_run_out(ending):
    assert stacks(f"{ALL_IN}, {ending}") == [200, 0, 100]


def test_a_check_by_the_only_player_with_chips_is_let_pass():
    actions = f"p3 cc, p1 f, p2 cc, {RUN_OUT}"
    assert stacks(actions, "???? KsKd AsAd", starting_stacks=[100, 100, 2]) == [99, 98, 5]


def test_commentary_and_no_ops_are_skipped():
    assert stacks(" p3   f # at once,,  , # a pause,p1 f,p2 sm 7c2d") == [99, 101, 100]


def test_csh_24_rules_that_rake_rake_the_replay():
    actions = f"{TO_THE_RIVER}, p1 sm AsAd, p2 sm"
    assert stacks(actions, min_bet=2.0, rules="casino") == decimals("110.8 88 100")
    assert stacks("p3 cbr 50, p1 f, p2 f", min_bet=2.0, rules="casino")[2] == 103


@pytest.mark.parametrize("winnings", [[22.8, 0, 0], [0, 0, 0]])
def test_winnings_may_be_after_rake_or_left_at_zero(winnings):
    assert stacks(f"{TO_THE_RIVER}, p1 sm AsAd, p2 sm", winnings=winnings) == P1_WINS


def test_winnings_may_count_an_uncalled_bet():
    actions = f"{ALL_IN}, {RUN_OUT}, p1 sm KsKd, p2 sm AsAd"
    assert stacks(actions, starting_stacks=[100, 30, 9], winnings=[70, 57, 0]) == [70, 60, 9]


def test_a_rake_that_stacks_and_winnings_both_show_is_no_difference():
    record = {"finishing_stacks": [111, 88, 100], "winnings": [23, 0, 0]}
    verdict = replayed(f"{TO_THE_RIVER}, p1 sm AsAd, p2 sm", **record)
    assert (verdict.status, verdict.finishing_stacks) == ("ok", P1_WINS)
    assert "rake of 1" in verdict.reason


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ({"finishing_stacks": P2_WINS}, "p1 ends with 112, recorded as 88"),
        ({"finishing_stacks": [111, 88, 100]}, "recorded as 111"),
        ({"finishing_stacks": [111.99, 88.01, 100]}, "recorded as 111.99"),
        ({"finishing_stacks": [111, 88, 100], "winnings": [24, 0, 0]}, "recorded as 111"),
        ({"winnings": [0, 23, 0]}, "p2 wins nothing"),
    ],
)
def test_another_result_on_record_differs(record, reason):
    verdict = replayed(f"{TO_THE_RIVER}, p1 sm AsAd, p2 sm KsKd", **record)
    assert (verdict.status, verdict.finishing_stacks) == ("differs", P1_WINS)
    assert reason in verdict.reason


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ("p3 f, p1 cc, p2 cc", "before the flop"),
        (f"{ALL_IN}, d db 2c7d9h", "before the turn"),
        (f"{TO_THE_RIVER}, p1 sm AsAd", "before p2 shows"),
        (f"{ALL_IN}, d db 2c7d9h3s??, p1 sm AsAd, p2 sm KsKd", "board card is unknown"),
    ],
)
def test_a_history_that_stops_at_the_dealers_turn_is_incomplete(actions, reason):
    verdict = replayed(actions)
    assert (verdict.status, verdict.turn) == ("incomplete", None)
    assert reason in verdict.reason


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ("p1 f", "Action 4 (p1 f): It is p3's turn"),
        ("p3 cbr 3.50", "least raise is to 4."),
        ("p3 cbr 101", "largest raise is to 100."),
        ("p3 cc, p1 cc, d db 2c7d9h", "too early: p2 is to act"),
        ("p3 f, p1 cc, p2 cc, d db 2c7d9h3s", "3s comes too early"),
        ("p3 f, p1 cc, p2 cc, d db 2c7d, p1 cc", "flop is due"),
        ("p3 f, p1 cc, p2 cc, d db 2cAs9h", "As is in the hand twice"),
        ("p3 f, p1 f, p2 cc", "The hand is over"),
        ("p3 f, p1 f, d db 2c7d9h", "The hand is over"),
        ("p3 cc, p1 sm -", "only when the betting is over"),
        ("d dh p2 4c", "p2 would have more"),
        (f"{ALL_IN}, p2 cc", "The betting is over"),
        (f"{TO_THE_RIVER}, d db 4c", "already complete"),
        (f"{TO_THE_RIVER}, p1 sm KsKd", "not one of the player's cards"),
        (f"{TO_THE_RIVER}, p2 sm JcKd", "Jc is in the hand twice"),
        (f"{TO_THE_RIVER}, p2 sm KdKd", "Kd is in the hand twice"),
        (f"{TO_THE_RIVER}, p1 sm, p1 sm -", "mucked hand is dead"),
        ("p4 f", "The players are p1 to p3"),
        ("p3 cbr -5", "plain number"),
        ("p3 sd", "Hold'em has no draw"),
        ("p3 pb", "No bring-in is due"),
        ("p3 xx", "not an action"),
        ("p3 f, p1 f, p2 sm Zz", "is not a card"),
    ],
)
def test_an_illegal_action_is_named(actions, reason):
    verdict = replayed(actions, "AsAd ???? ????")
    assert (verdict.status, verdict.finishing_stacks) == ("illegal", None)
    assert verdict.reason.startswith("Action ")
    assert reason in verdict.reason


def test_hnd_19_home_rules_let_a_card_be_shown_during_the_betting():
    assert stacks("p3 cbr 6, p3 sm As??, p1 f, p2 f", rules="home") == [99, 98, 103]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("variant", None),
        ("variant", 3),
        ("min_bet", None),
        ("min_bet", 0),
        ("min_bet", "true"),
        ("antes", [0, 0]),
        ("antes", [0, -1, 0]),
        ("blinds_or_straddles", "[1, inf, 0]"),
        ("starting_stacks", [100]),
        ("starting_stacks", [100, 0, 100]),
        ("starting_stacks", "[100, nan, 100]"),
        ("starting_stacks", "[100, 1e400, 100]"),
        ("finishing_stacks", ["a", "b", "c"]),
        ("ante_trimming_status", 1),
    ],
)
def test_a_bad_field_is_named(field, value):
    verdict = replayed("p3 f, p1 f", **{field: value})
    assert verdict.status == "illegal"
    assert field in verdict.reason


@pytest.mark.parametrize("name", ["F5D", "XYZ"])
def test_another_game_is_unsupported_by_name(name):
    verdict = replayed("p3 sd", variant=repr(name))
    assert verdict.status == "unsupported"
    assert name in verdict.reason
