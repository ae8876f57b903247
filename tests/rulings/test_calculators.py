from random import Random

import pytest

from floorman.cards.deck import parse_cards
from floorman.hand.variants import VARIANTS
from floorman.refusal import Refusal
from floorman.rules.settings import FloorRules
from floorman.rulings.chip_race import Racer, deal_race, race
from floorman.rulings.showdown import Contender, cards_needed, settle

BOARD = parse_cards("3c 4d 9d Js 7h")


def holding(seat, put_in, cards):
    return Contender(seat, put_in, cards=tuple(parse_cards(cards)))


def racing(seat, chips, cards, has_others=True):
    return Racer(seat, chips, has_others, tuple(parse_cards(cards)))


def test_hnd_11_a_folded_players_chips_stay_and_an_uncalled_bet_goes_back():
    players = [holding(1, 100, "AsAh"), holding(2, 300, "KsKh"), holding(3, 450, "QsQh")]
    result = settle(VARIANTS["holdem"], [*players, Contender(4, 50, folded=True)], BOARD)
    assert [(pot.amount, pot.seats) for pot in result.pots] == [(350, [1, 2, 3]), (400, [2, 3])]
    assert result.takings == {1: 350, 2: 400, 3: 150}


def test_hnd_8_a_low_is_quartered_and_the_odd_chip_goes_high():
    players = [holding(1, 100, "As2sKdKc"), holding(2, 100, "Ah2hQdQc")]
    result = settle(VARIANTS["omaha_hi_lo"], players, BOARD, dead=25, smallest_chip=25)
    assert result.takings == {1: 175, 2: 50}


def test_hnd_8_in_stud_the_odd_chip_goes_by_suit_even_with_a_common_card():
    players = [holding(1, 50, "AhKhQc9c7d2d"), holding(2, 50, "AsKdQd9h7c2c")]
    result = settle(VARIANTS["stud"], players, parse_cards("3s"), dead=1)
    assert result.takings == {1: 50, 2: 51}


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_variant_pays_out_exactly_what_went_in(variant):
    random, (in_hand, on_board) = Random(1), cards_needed(variant)
    for _ in range(40):
        deck = random.sample(variant.deck, len(variant.deck))
        players = [
            Contender(
                seat,
                25 * random.randint(0, 9),
                seat > 1 and random.random() < 0.3,
                tuple(deck.pop() for _ in range(in_hand)),
            )
            for seat in range(1, 6)
        ]
        result = settle(variant, players, deck[:on_board], dead=75, smallest_chip=25)
        assert sum(result.takings.values()) == 75 + sum(player.put_in for player in players)
        assert all(amount % 25 == 0 for amount in result.takings.values())
        winners = {share.seat for pot in result.pots for share in pot.shares}
        assert not winners & {player.seat for player in players if player.folded}


@pytest.mark.parametrize(
    ("variant", "cards", "board", "cause"),
    [
        ("holdem", "AsKh", BOARD, "As is there more than once"),
        ("holdem", "Kh", BOARD, "Seat 2 needs 2 cards"),
        ("holdem", "Kh??", BOARD, "must be known"),
        ("holdem", "KhKs", BOARD[:4], "board needs 5"),
        ("short_deck", "KhKs", BOARD, "without 3c"),
    ],
)
def test_impossible_cards_are_named(variant, cards, board, cause):
    with pytest.raises(Refusal, match=cause):
        settle(VARIANTS[variant], [holding(1, 5, "AsAh"), holding(2, 5, cards)], board)


def test_trn_26_one_chip_each_at_most_ties_by_suit_and_nobody_is_raced_out():
    racers = [
        racing(1, 3, "AsAhAd"),
        racing(2, 6, "Kd"),
        racing(3, 1, "Kh"),
        racing(4, 1, "2c", has_others=False),
    ]
    result = race(FloorRules(), 25, 100, racers)
    assert [(seat.won, seat.saved, seat.receives) for seat in result.seats] == [
        (True, False, 1),
        (False, False, 1),
        (True, False, 1),
        (False, True, 1),
    ]
    assert result.change == 400 - 275


@pytest.mark.parametrize(("chips", "change"), [(1, -25), (2, 50)])
def test_trn_26_half_a_chip_rounds_up(chips, change):
    assert race(FloorRules(), 25, 100, [racing(1, chips, "As")]).change == change


def test_trn_26_the_room_deals_a_card_for_each_odd_chip():
    dealt = deal_race(100, 500, [Racer(seat, seat) for seat in range(1, 8)], Random(1))
    assert [len(racer.cards) for racer in dealt] == [1, 2, 3, 4, 0, 1, 2]
    assert sum(seat.won for seat in race(FloorRules(), 100, 500, dealt).seats) == 3
    with pytest.raises(Refusal, match="52 cards"):
        deal_race(1, 100, [Racer(1, 53)], Random(1))


@pytest.mark.parametrize(
    ("old", "new", "cards", "cause"),
    [(10, 25, "As", "do not add up"), (0, 25, "As", "worth less"), (25, 100, "AsKs", "1, not 2")],
)
def test_an_impossible_race_is_refused(old, new, cards, cause):
    with pytest.raises(Refusal, match=cause):
        race(FloorRules(), old, new, [racing(1, 1, cards)])
