from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from floorman.money.division import apportion


def test_what_is_left_goes_to_the_largest_remainder_then_the_earliest():
    assert apportion(10, [1, 2, 4]) == [1, 3, 6]
    assert apportion(101, [1, 1, 1]) == [34, 34, 33]
    assert apportion(1, [0, 1, 1]) == [0, 1, 0]


@settings(derandomize=True)
@given(st.integers(0, 10**13), st.lists(st.integers(0, 10**13), max_size=10).filter(any))
def test_shares_add_up_and_each_is_within_a_unit_of_exact(amount, weights):
    shares = apportion(amount, weights)
    assert sum(shares) == amount
    for share, weight in zip(shares, weights, strict=True):
        assert abs(share - Fraction(amount * weight, sum(weights))) < 1
