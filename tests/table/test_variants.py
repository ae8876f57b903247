"""Each variant at a real table: its forced bets, its turns, and what the players are told."""

import msgspec
import pytest

from floorman.cards.deck import DECK, parse_cards
from floorman.hand.variants import VARIANTS
from floorman.refusal import Refusal
from floorman.table import events
from floorman.table.mixes import GAME_NAMES, most_seats, usual_limit
from floorman.tournament.plan import Level
from floorman.views.chances import chances
from floorman.views.wire import TableView
from tests.cardroom import SECOND, STAFF
from tests.games.tournament.directing import Tourney


def open_game(club, variant, players=3, stacks=None, **terms):
    club.open(variant=variant, **{"limit": usual_limit(variant)} | terms)
    club.start(*range(1, players + 1), stacks=stacks)


def stack_deck(monkeypatch, top):

    cards = parse_cards(top)
    deck = cards + [card for card in DECK if card not in cards]
    monkeypatch.setattr(events, "shuffled", lambda seed: deck.copy())


def posts(club):
    return [(post.kind, post.amount) for post in club.hand.setup.posts]


def seen(club, member=1):
    return club.screen(member).latest["table"]


def told(club, kind):
    return [line for line in club.screen(1).lines if line["kind"] == kind]


@pytest.mark.parametrize("variant", VARIANTS)
def test_hnd_22_a_full_table_plays_each_variant_to_the_showdown(club, variant):
    players = most_seats(variant)
    open_game(club, variant, players)
    assert len(club.dealt_in()) == players
    assert club.you(1)["hand_name"]
    club.check_down()
    wins = seen(club)["hand"]["wins"]
    assert sum(win["amount"] for win in wins) == club.hand.pot
    assert all(win["hand_name"] and win["five"] for win in wins)
    club.finish()


@pytest.mark.parametrize("game", GAME_NAMES)
def test_hnd_22_a_tournament_of_each_game_ends_when_nobody_plays(club, game):
    tourney = Tourney(club)
    levels = tuple(Level(50 * n, 100 * n, 0, 1) for n in (1, 4))
    tourney.start(3, variant=game, limit=usual_limit(game), seats=most_seats(game), levels=levels)
    for member in 1, 2, 3:
        club.do(member, "sit_out")
    club.wait(3600 * SECOND)
    assert tourney.director.stage == "finished"


def test_a_tournament_seats_no_more_than_its_tightest_game(club):
    with pytest.raises(Refusal, match="Eight-game seats at most 6"):
        Tourney(club).open(variant="eight_game", seats=7)


def test_a_stud_tournament_has_its_own_antes_and_no_long_wait_between_hands(club):
    tourney = Tourney(club)
    levels = (Level(50, 100, 100, 30),)
    tourney.start(
        3, variant="razz", limit="fixed_limit", seats=8, levels=levels, big_blind_ante=True
    )
    assert (posts(club), club.hand.setup.bring_in) == ([("ante", 20)] * 3, 30)
    club.finish()
    assert club.table.clock.length_ms < SECOND


def test_hnd_22_stud_has_antes_and_a_bring_in_but_no_button(club):
    open_game(club, "stud")
    assert posts(club) == [("ante", 2)] * 3
    assert "button" not in seen(club)
    first = club.to_act()
    options = {"call": 3, "min_raise_to": 10, "max_raise_to": 10, "completes": True}
    assert club.you(first)["options"] == options | {"bring_in": True}
    assert "bring-in" in club.refused(first, "act", hand=1, turn=1, action="fold").reason
    club.act("call")
    assert club.you(club.to_act())["options"] == options
    club.act(10, 20)
    kinds = [line.get("text") or line["kind"] for line in club.screen(1).lines[-3:]]
    assert kinds == ["bring_in", "complete", "raise"]


def test_a_stake_that_sets_an_ante_keeps_it_in_stud(club):
    open_game(club, "stud", ante=1)
    assert posts(club) == [("ante", 1)] * 3


def test_a_newcomer_is_dealt_into_stud_at_once(club):
    open_game(club, "razz")
    club.sit(4)
    assert "owes" not in club.you(4)
    club.deal()
    assert club.dealt_in() == [1, 2, 3, 4]


def test_flt_1_a_bring_in_who_runs_out_of_time_pays_it_and_keeps_the_hand(club):
    open_game(club, "stud")
    late = club.hand.to_act
    club.wait(60 * SECOND)
    assert (club.hand.bets[late], late in club.hand.live) == (3, True)


def test_a_stud_hand_shows_its_up_cards_until_it_folds(club):
    open_game(club, "stud")
    club.act("call")
    folder = club.to_act()
    cards = club.you(folder)["cards"]
    assert seen(club)["seats"][folder - 1]["cards"] == ["??", "??", cards[2]]
    assert told(club, "up")[folder - 1]["cards"] == [cards[2]]
    club.act("fold")
    assert "cards" not in seen(club)["seats"][folder - 1]


def test_hnd_22_short_deck_has_antes_and_a_blind_on_a_button_that_moves(club):
    open_game(club, "short_deck")
    assert posts(club) == [("big_blind", 10), *[("ante", 5)] * 3]
    assert club.forced_bets().startswith("button 1, big_blind 1")
    assert club.to_act() == 2
    assert club.deal().startswith("button 2, big_blind 2")


def test_one_who_joins_short_deck_in_the_big_blinds_place_is_due_the_small_blind_next(club):
    open_game(club, "short_deck")
    club.sit(4)
    club.deal()
    assert club.table.big_blind == club.table.seat_of(4)
    assert club.seat(4).due_small


def test_hnd_8_the_halves_of_a_pot_are_told_apart(club, monkeypatch):
    stack_deck(monkeypatch, "As2sKdQd KsKhJdTd  3c 4d 8h Kc 9s")
    club.rigged = True
    open_game(club, "omaha_hi_lo", 2)
    club.check_down()
    assert [(w["seat"], w["half"], w["hand_name"]) for w in seen(club)["hand"]["wins"]] == [
        (0, "high", "Three of a kind, kings"),
        (1, "low", "8-4-3-2-A low"),
    ]
    assert club.you(2)["hand_name"] == "Pair of kings; 8-4-3-2-A low"


def test_a_hand_that_all_others_muck_to_is_named_both_ways(club, monkeypatch):
    stack_deck(monkeypatch, "As2sKsKh QsQhJdTd  3c 4d 8h Kc 9s")
    club.rigged = True
    open_game(club, "omaha_hi_lo", 2)
    club.check_down()
    [win] = seen(club)["hand"]["wins"]
    assert (win.get("half"), win["hand_name"]) == (None, "Three of a kind, kings; 8-4-3-2-A low")


@pytest.mark.parametrize("variant", ["omaha_hi_lo", "short_deck", "razz"])
def test_an_all_in_shows_each_hands_chances_in_its_own_game(club, monkeypatch, variant):
    tops = {"omaha_hi_lo": "As2sAd3d KcKh9dTs", "short_deck": "AsAd 7c6h", "razz": "As2d3c KsKdKc"}
    stack_deck(monkeypatch, tops[variant])
    club.rigged = True
    open_game(club, variant, 2, limit="no_limit")
    club.act(club.you(club.to_act())["options"]["max_raise_to"], "call")
    found = chances(msgspec.convert(seen(club), TableView))
    assert found.percent[club.table.deal.seats[0]] > 60
    assert sum(found.percent.values()) == pytest.approx(100, abs=0.2)


def at_the_draw(club, variant="triple_draw", **terms):
    open_game(club, variant, **terms)
    club.act("call", "call", "check")
    return {"hand": 1, "turn": club.hand.turn}


def test_hnd_22_a_draw_changes_the_cards_named_and_tells_only_how_many(club):
    at_the_draw(club)
    before = club.you(2)
    assert before["may_draw"]
    assert "options" not in before
    club.draw(2, 0)
    after = club.you(2)["cards"]
    assert after[2:] == before["cards"][2:]
    assert not set(after[:2]) & set(before["cards"])
    assert [line.get("amount", 0) for line in told(club, "draw")] == [2, 0]
    assert [seat.get("drew") for seat in seen(club)["seats"][:3]] == [None, [2], [0]]


def test_a_draw_is_refused_unless_it_is_the_players_own_and_in_turn(club):
    turn = at_the_draw(club)
    own, others = club.you(2)["cards"], club.you(3)["cards"]
    for member, fields, code in (
        (3, turn | {"discards": others[:1]}, "illegal"),
        (2, turn | {"discards": others[:1]}, "illegal"),
        (2, turn | {"discards": [own[0], own[0]]}, "illegal"),
        (2, turn | {"discards": ["??"]}, "illegal"),
        (2, turn | {"discards": ["Xx"]}, "malformed"),
        (2, turn | {"turn": turn["turn"] - 1}, "stale"),
        (2, turn | {"hand": 2}, "stale"),
    ):
        assert club.refused(member, "draw", **fields).code == code
    assert "draw" in club.refused(2, "act", **turn, action="fold").reason
    club.draw(0, 0, 0)
    assert club.refused(2, "draw", hand=1, turn=club.hand.turn).code == "illegal"


def test_flt_1_whoever_runs_out_of_time_or_has_left_stands_pat(club):
    at_the_draw(club)
    holes = [hole.copy() for hole in club.hand.holes]
    club.do(3, "leave")
    club.wait(60 * SECOND)
    assert (club.to_act(), club.hand.holes, len(club.hand.live)) == (1, holes, 3)


def test_hnd_10_all_in_players_draw_before_their_cards_are_turned_up(club):
    open_game(club, "single_draw", 2)
    club.act(1000, "call")
    club.run_clock()
    assert club.you(2)["may_draw"]
    assert seen(club)["seats"][1]["cards"] == ["??"] * 5
    club.draw(1, 2)
    assert club.hand.over
    assert seen(club)["seats"][1]["cards"] == club.you(2)["cards"]


def test_flt_8_a_restart_in_mid_draw_goes_on_with_the_same_cards(club):
    open_game(club, "triple_draw", 6)
    club.act(*["call"] * 5, "check")
    club.draw(5, 5, 5, 5, 5)
    assert told(club, "reshuffle")
    cards, deck = [club.you(m)["cards"] for m in range(1, 7)], club.hand.deck
    seats = seen(club)["seats"]
    club.restart()
    assert ([club.you(m)["cards"] for m in range(1, 7)], club.hand.deck) == (cards, deck)
    assert seen(club)["seats"] == seats
    assert club.you(1)["may_draw"]
    club.check_down()
    club.finish()


def test_a_double_board_bomb_pot_pays_half_on_each_board(club):
    club.open(settings={"cash.bomb_pot_boards": 2}, variant="omaha", limit="pot_limit")
    club.start(1, 2, 3)
    club.do(STAFF, "bomb_pot")
    club.deal()
    assert [len(board) for board in seen(club)["hand"]["boards"]] == [3, 3]
    club.check_down()
    wins = seen(club)["hand"]["wins"]
    assert [sum(w["amount"] for w in wins if w["board"] == n) for n in (0, 1)] == [30, 30]
    club.deal()
    assert len(club.hand.boards) == 1


def test_a_game_with_no_flop_has_no_bomb_pots(club):
    open_game(club, "badugi", settings={"cash.bomb_pot_every": 1})
    assert "flop" in club.refused(STAFF, "bomb_pot").reason
    club.deal()
    assert not club.hand.setup.bomb_pot
