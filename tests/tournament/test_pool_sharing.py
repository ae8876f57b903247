from fractions import Fraction
from random import Random

import pytest

from floorman.tournament.refunds import share_pool


def test_flt_5_and_flt_6_half_goes_equally_and_half_by_chips():
    draw = Random(5)
    for _ in range(500):
        stacks = [draw.randint(1, 10**6), *(draw.choice([0, 7, 90_000]) for _ in range(8))]
        option, prize = draw.choice([2, 3]), draw.randint(0, 5000)
        pool = 9 * prize + draw.randint(0, 10 ** draw.randint(0, 9))
        sure = prize if option == 3 else 0
        half = Fraction(pool - 9 * sure, 2)
        shares = share_pool(option, pool, stacks, prize)
        assert sum(shares) == pool
        for share, stack in zip(shares, stacks, strict=True):
            assert abs(share - (sure + half / 9 + half * stack / sum(stacks))) < 1


def test_flt_6_a_pool_short_of_the_next_prizes_is_shared_equally():
    assert share_pool(3, 100, [1, 50, 0], 40) == [34, 33, 33]
    assert share_pool(3, 0, [1, 50], 40) == [0, 0]


def test_flt_5_with_no_chips_at_all_the_shares_are_equal():
    assert share_pool(2, 10, [0, 0], 0) == [5, 5]
    assert share_pool(2, 0, [], 0) == []


@pytest.mark.parametrize(("pool", "stacks"), [(-1, [5]), (1, [])])
def test_flt_5_a_debt_or_a_pool_with_nobody_to_take_it_is_not_shared(pool, stacks):
    with pytest.raises(ValueError, match="cannot share"):
        share_pool(2, pool, stacks, 0)
