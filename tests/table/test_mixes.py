"""Changing games: by rotation, by dealer's choice, and by the host."""

import pytest

from floorman.refusal import Refusal
from floorman.rules.settings import HandRules
from floorman.table.mixes import MIXES, Leg
from floorman.table.stakes import Blinds, stakes_for
from tests.games.tournament.directing import Tourney


def start(club, variant, players=3, **terms):
    club.open(variant=variant, **terms)
    club.start(*range(1, players + 1))


def games_dealt(club, hands):
    """With the hand on the table."""
    dealt = [club.hand.setup.variant]
    for _ in range(hands - 1):
        club.deal()
        dealt.append(club.hand.setup.variant)
    return dealt


def game(club):
    return club.screen(1).latest["table"]["game"]


def test_hnd_22_horse_changes_game_each_orbit_and_comes_round(club):
    start(club, "horse")
    order = ["holdem", "omaha_hi_lo", "razz", "stud", "stud_hi_lo", "holdem"]
    assert games_dealt(club, 18) == [variant for variant in order for _ in range(3)]


def test_the_table_shows_the_hands_left_and_the_next_game(club):
    start(club, "horse", hands_per_game=2)
    assert game(club)["name"] == "Fixed-limit Hold'em"
    assert game(club)["mix"] == {"hands_left": 2, "next_game": "Fixed-limit Omaha high-low"}
    club.deal()
    assert game(club)["mix"]["hands_left"] == 1
    club.finish()
    club.restart()
    assert (game(club)["variant"], game(club)["mix"]["hands_left"]) == ("omaha_hi_lo", 2)


def test_hnd_22_the_button_and_the_blinds_wait_through_the_stud_games(club):
    start(club, "horse", 4, hands_per_game=1)
    assert club.deal() == "button 2, small_blind 3, big_blind 4"
    club.do(1, "sit_out")
    club.sit(5)
    for _ in range(3):
        club.deal()
        assert club.dealt_in() == [2, 3, 4, 5]
    club.do(1, "sit_in")
    assert club.seat(1).debt == ""
    assert club.deal() == "button 3, small_blind 4, big_blind 5"
    assert club.dealt_in() == [1, 2, 3, 4, 5]


def test_a_tournament_table_rotates_too(club):
    Tourney(club).start(3, variant="eight_game", seats=6, hands_per_game=1)
    assert games_dealt(club, 9) == [leg.variant for leg in MIXES["eight_game"].legs * 2][:9]


@pytest.mark.parametrize(
    ("mix", "leg", "expected"),
    [
        ("eight_game", Leg("holdem", "fixed_limit"), (50, 100, 0, 0)),
        ("eight_game", Leg("stud", "fixed_limit"), (0, 100, 20, 30)),
        ("eight_game", Leg("omaha", "pot_limit"), (25, 50, 5, 0)),
        ("holdem_omaha", Leg("omaha", "pot_limit"), (50, 100, 10, 0)),
        ("dealers_choice", Leg("short_deck", "no_limit"), (0, 100, 10, 0)),
    ],
)
def test_hnd_22_each_game_of_a_mix_has_its_own_stakes(mix, leg, expected):
    stakes = stakes_for(leg, mix, Blinds(50, 100, 10, unit=5), HandRules())
    assert (stakes.small_blind, stakes.big_blind, stakes.ante, stakes.bring_in) == expected


@pytest.mark.parametrize("unit", [1, 5, 25])
def test_hnd_17_derived_stakes_are_whole_chips_and_never_nothing(unit):
    for chips in range(1, 30):
        for leg in MIXES["eight_game"].legs:
            stakes = stakes_for(leg, "eight_game", Blinds(unit, chips * unit, 0, unit), HandRules())
            forced = stakes.bring_in or stakes.small_blind
            assert 0 < forced <= stakes.big_blind
            assert not any(amount % unit for amount in (forced, stakes.big_blind, stakes.ante))


def test_in_dealers_choice_each_player_picks_the_game_that_starts_on_their_button(club):
    start(club, "dealers_choice")
    assert game(club)["mix"] == {"hands_left": 4, "chooser": 1}
    assert club.refused(3, "choose_game", variant="razz").code == "illegal"
    assert club.refused(2, "choose_game", variant="horse").code == "malformed"
    club.do(2, "choose_game", variant="razz")
    club.do(2, "choose_game", variant="badugi")
    assert game(club)["mix"]["next_game"] == "Fixed-limit Badugi"
    assert games_dealt(club, 5) == ["holdem"] * 4 + ["badugi"]
    assert (club.table.button, game(club)["mix"]["chooser"]) == (1, 2)


def test_in_dealers_choice_the_game_goes_on_if_nobody_picks_and_the_choice_passes(club):
    start(club, "dealers_choice", hands_per_game=1)
    club.do(2, "choose_game", variant="stud")
    assert games_dealt(club, 3) == ["holdem", "stud", "stud"]
    assert game(club)["mix"]["chooser"] == 0


def test_the_host_changes_the_game_from_the_next_hand(club):
    start(club, "holdem", host=1)
    club.do(1, "change", changes={"variant": "omaha"})
    assert game(club)["variant"] == "holdem"
    club.deal()
    assert (len(club.you(1)["cards"]), club.hand.setup.limit) == (4, "pot_limit")
    assert "must be one of" in club.refused(1, "change", changes={"variant": "snap"}).reason
    assert "hands" in club.refused(1, "change", changes={"hands_per_game": 101}).reason


def test_csh_17_a_change_of_seat_costs_nothing_where_there_are_no_blinds(club):
    start(club, "short_deck", 5, host=1)
    club.do(4, "ask_seat", seat=6)
    if club.table.requests[1].needs_floor:
        club.do(1, "answer", request=1, approve=True)
    club.deal()
    assert (club.table.seat_of(4), club.dealt_in()) == (6, [1, 2, 3, 4, 5])
    assert not {"owes", "hands_out"} & club.you(4).keys()
    assert club.seat(4).debt == ""


def test_a_tournament_of_an_unknown_game_is_refused(club):
    with pytest.raises(Refusal, match="must be one of"):
        Tourney(club).open(variant="snap")


@pytest.mark.parametrize(("variant", "most"), [("triple_draw", 6), ("stud", 8), ("omaha5", 8)])
def test_hnd_1_at_too_full_a_table_all_take_equal_turns_to_sit_out(club, variant, most):
    start(club, variant, 9)
    played, big_blinds = [], []
    for _ in range(9):
        assert len(club.dealt_in()) == most
        played += club.dealt_in()
        deal = club.table.deal
        big_blinds += [deal.members[p.player] for p in deal.hand.setup.posts if "big" in p.kind]
        assert not {post.kind for post in deal.hand.setup.posts} & {"post", "dead"}
        club.deal()
    assert sorted(played) == sorted([*range(1, 10)] * most)
    assert sorted(big_blinds) in ([], [*range(1, 10)])


@pytest.mark.parametrize("variant", ["stud", "triple_draw"])
def test_csh_24_with_no_flop_the_rake_starts_after_the_first_round(club, variant):
    club.open(settings={"rake.percent": 10}, variant=variant, limit="fixed_limit")
    club.start(1, 2, 3)
    club.act(club.you(club.to_act())["options"]["max_raise_to"], "fold", "fold")
    assert (club.hand.over, sum(club.hand.rake)) == (True, 0)
    club.deal()
    club.check_down()
    assert sum(club.hand.rake) == club.hand.pot // 10 > 0
