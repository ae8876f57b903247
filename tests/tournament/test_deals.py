from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from floorman.refusal import Refusal
from floorman.tournament.deals import ICM_MOST_PLAYERS, chip_shares, icm_shares


def icm_by_definition(stacks, prizes):
    worth = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks)), min(len(stacks), len(prizes))):
        chance, chips = Fraction(1), sum(stacks)
        for player in order:
            chance *= Fraction(stacks[player], chips)
            chips -= stacks[player]
        for player, prize in zip(order, prizes, strict=False):
            worth[player] += chance * prize
    return worth


def drawn(draw, players, places):
    stacks = [draw.randint(1, 10 ** draw.randint(1, 9)) for _ in range(players)]
    return stacks, sorted((draw.randint(0, 10**7) for _ in range(places)), reverse=True)


def test_trn_24_three_players_deal():
    stacks, prizes = [5000, 3000, 2000], [50_000, 30_000, 20_000]
    assert icm_shares(stacks, prizes) == ([38_393, 32_750, 28_857], True)
    assert chip_shares(stacks, prizes) == [40_000, 32_000, 28_000]


def test_trn_24_icm_is_the_definition_rounded_by_largest_remainder():
    draw = Random(24)
    for _ in range(100):
        stacks, prizes = drawn(draw, draw.randint(1, 5), draw.randint(0, 7))
        shares, exact = icm_shares(stacks, prizes)
        worth = icm_by_definition(stacks, prizes)
        errors = [share - due for share, due in zip(shares, worth, strict=True)]
        assert exact
        assert sum(errors) == 0
        assert max(errors) - min(errors) <= 1
        assert sum(chip_shares(stacks, prizes)) == sum(prizes[: len(stacks)])


@pytest.mark.parametrize(("players", "places"), [(15, 3), (16, 3), (40, 2), (ICM_MOST_PLAYERS, 1)])
def test_trn_24_above_fifteen_icm_is_a_close_estimate_and_says_so(players, places):
    stacks, prizes = drawn(Random(players), players, places)
    shares, exact = icm_shares(stacks, prizes)
    assert exact == (players <= 15)
    assert sum(shares) == sum(prizes)
    assert shares == pytest.approx(icm_by_definition(stacks, prizes), abs=1)


def test_trn_24_the_estimate_agrees_with_exact_icm_when_every_place_pays():
    draw = Random(16)
    stacks = [draw.randint(10**10, 10**12) for _ in range(15)]
    prizes = drawn(draw, 0, 15)[1]
    with_a_single_chip, _ = icm_shares([*stacks, 1], prizes)
    assert with_a_single_chip == pytest.approx([*icm_shares(stacks, prizes)[0], 0], abs=1)


@pytest.mark.parametrize("players", [3, 30])
def test_trn_24_an_odd_cent_goes_to_the_earliest_of_equal_stacks(players):
    shares, _ = icm_shares([700] * players, [100 * players, 1])
    assert shares == [101] + [100] * (players - 1)


def test_trn_24_unpaid_places_count_as_nothing_and_paid_ones_are_gone():
    assert chip_shares([1, 1, 2], [100]) == [25, 25, 50]
    assert chip_shares([1, 3], [100, 60, 40]) == [70, 90]


@pytest.mark.parametrize(
    ("stacks", "prizes", "cause"),
    [
        ([], [1], "needs the stacks"),
        ([5, 0], [1], "Stack 2 has no chips"),
        ([5, 5], [1, 2], "never rise"),
        ([5] * (ICM_MOST_PLAYERS + 1), [1], "at most 100"),
    ],
)
def test_an_impossible_deal_is_refused(stacks, prizes, cause):
    with pytest.raises(Refusal, match=cause):
        icm_shares(stacks, prizes)
