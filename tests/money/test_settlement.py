from collections import Counter
from random import Random

import pytest

from floorman.money.settlement import EXACT_UP_TO, Payment, is_fewest, who_pays_whom


def settled(results):
    payments = who_pays_whom(results)
    received = Counter()
    for payer, payee, amount in payments:
        assert amount > 0
        assert results[payer] < 0 < results[payee]
        received[payer] -= amount
        received[payee] += amount
    assert received == Counter(results)
    return payments


def fewest_by_search(debts):
    debts = [debt for debt in debts if debt]
    if not debts:
        return 0
    first, *rest = debts
    return 1 + min(
        fewest_by_search([*rest[:at], other + first, *rest[at + 1 :]])
        for at, other in enumerate(rest)
        if other * first < 0
    )


def evening(random, people, spread):
    results = [random.randint(-spread, spread) for _ in range(people - 1)]
    return dict(enumerate([*results, -sum(results)]))


def test_nobody_pays_when_all_are_even():
    assert who_pays_whom({}) == who_pays_whom({1: 0, 2: 0}) == []


def test_largest_pays_largest_would_take_a_payment_more():
    assert settled({1: -6, 2: -5, 3: -4, 4: 9, 5: 3, 6: 3}) == [
        Payment(1, 5, 3),
        Payment(1, 6, 3),
        Payment(2, 4, 5),
        Payment(3, 4, 4),
    ]


def test_no_search_finds_fewer_payments():
    random = Random(1)
    for _ in range(300):
        results = evening(random, random.randint(2, 9), random.choice([4, 12, 40]))
        assert len(settled(results)) == fewest_by_search(list(results.values()))


def test_twenty_people_with_very_many_ways_to_settle():
    results = dict(enumerate([-2] * 12 + [3] * 8))
    assert is_fewest(results)
    assert len(settled(results)) == 20 - 4


def test_a_crowd_is_settled_without_the_claim_to_be_fewest():
    results = evening(Random(2), 3 * EXACT_UP_TO, 100_000)
    assert not is_fewest(results)
    assert len(settled(results)) < len(results)


def test_results_that_do_not_add_up_are_a_fault():
    with pytest.raises(ValueError, match="add up to 1"):
        who_pays_whom({1: 3, 2: -2})
