from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from floorman.refusal import Refusal
from floorman.rules.settings import TournamentRules
from floorman.tournament.plan import Level, Plan
from floorman.tournament.prizes import (
    bands,
    check_prizes,
    mystery_envelopes,
    paid_places,
    prize_table,
    prizes_for,
    tickets_paid,
)

RULES = TournamentRules()
PLAN = Plan(name="Test", levels=(Level(1, 2, 0, 5),), starting_stack=200, buy_in=1000)


def assert_payable(prizes, pool, unit):
    assert sum(prizes) == pool
    assert prizes == sorted(prizes, reverse=True)
    assert all(prize > 0 for prize in set(prizes))
    assert all(prize % unit == 0 for prize in set(prizes[1:]))


def assert_house_table(entries, buy_in, unit):
    pool = entries * buy_in
    prizes = prize_table(entries, pool, buy_in=buy_in, unit=unit, rules=RULES)
    assert_payable(prizes, pool, unit)
    assert prizes[-1] >= buy_in
    assert all(higher > lower for higher, lower in pairwise(prizes[:9]))
    if entries > 50:
        assert len(prizes) == (entries + 9) // 10
        assert prizes[-1] <= 1.5 * buy_in
        assert all(lower >= 0.5 * higher for higher, lower in pairwise(prizes[:5]))
        assert len(set(prizes)) <= 40
    if entries >= 200:
        assert 0.24 <= prizes[0] / pool <= 0.275


def test_trn_22_every_field_has_a_sound_table():
    for entries in (*range(2, 3001), *range(3001, 100_000, 997), 100_000):
        assert_house_table(entries, *[(1000, 1), (1000, 100), (333, 1)][entries % 3])


@pytest.mark.parametrize(
    ("entries", "prizes"),
    [(2, [2000]), (6, [3900, 2100]), (9, [4500, 2700, 1800]), (10, [5000, 3000, 2000])],
)
def test_trn_22_small_fields_pay_what_is_customary(entries, prizes):
    assert prize_table(entries, entries * 1000, rules=RULES) == prizes


def test_trn_22_an_awkward_pool_still_pays_round_amounts_below_first():
    prizes = prize_table(1234, 1_234_567, buy_in=1000, rules=RULES)
    assert all(len(str(prize).rstrip("0")) <= 3 for prize in prizes[1:])
    assert prizes[0] % 100 == 67


def test_trn_22_the_table_follows_the_house_rules():
    rules = TournamentRules(paid_percent=20, first_prize_percent=15)
    prizes = prize_table(1000, 1_000_000, rules=rules)
    assert len(prizes) == 200
    assert prizes[0] == pytest.approx(150_000, rel=0.05)


def test_trn_22_tiny_pools_pay_fewer_places():
    assert prize_table(100, 0, rules=RULES) == []
    assert prize_table(100, 5, rules=RULES) == [3, 2]
    assert prize_table(100, 70, unit=100, rules=RULES) == [70]
    assert len(prize_table(100, 100_000, rules=RULES, most_places=4)) == 4


def test_trn_22_any_plan_pays_out_its_pool_to_the_places_it_counts():
    draw = Random(22)
    for _ in range(4000):
        entries = draw.randint(2, 10 ** draw.randint(1, 3))
        players, pool = draw.randint(1, entries), draw.randint(0, 10 ** draw.randint(0, 13))
        house = TournamentRules(
            paid_percent=draw.randint(1, 100), first_prize_percent=draw.randint(5, 100)
        )
        plan = replace(
            PLAN,
            rules=replace(PLAN.rules, tournament=house),
            buy_in=draw.choice([0, 1, 7, 1000, pool // entries]),
            prize_unit=draw.choice([1, 3, 25, 100, 500]),
            **draw.choice(
                [{}, {}, {"ticket": draw.randint(1, 9000)}, {"prize_shares": (7000, 2998, 1, 1)}]
            ),
        )
        prizes = prizes_for(plan, entries, players, pool)
        assert_payable(prizes, pool, 1 if plan.ticket else plan.prize_unit)
        assert paid_places(plan, entries, players, pool) == len(prizes) <= players


def test_trn_22_own_shares_are_scaled_up_for_a_short_field():
    plan = replace(PLAN, prize_shares=(5000, 3000, 2000), prize_unit=100)
    assert prizes_for(plan, 10, 10, 10_050) == [5050, 3000, 2000]
    assert prizes_for(plan, 8, 2, 8000) == [5000, 3000]


@pytest.mark.parametrize(
    ("players", "pool", "prizes", "tickets"),
    [
        (20, 200, [55, 55, 55, 35], 3),
        (11, 110, [55, 55], 2),
        (3, 30, [30], 0),
        (3, 200, [100, 100], 2),
        (3, 201, [100, 100, 1], 2),
    ],
)
def test_trn_29_a_satellite_pays_tickets_and_the_rest_in_money(players, pool, prizes, tickets):
    plan = replace(PLAN, ticket=55)
    assert prizes_for(plan, players, players, pool) == prizes
    assert tickets_paid(plan, players, pool) == tickets


def test_trn_29_mystery_envelopes_hold_the_whole_pool():
    draw = Random(29)
    for _ in range(1000):
        count, unit = draw.randint(1, 300), draw.choice([1, 7, 100])
        pool = draw.randint(0, 10 ** draw.randint(0, 9))
        envelopes = mystery_envelopes(count, pool, unit)
        assert (len(envelopes), sum(envelopes)) == (count, pool)
        assert envelopes == sorted(envelopes, reverse=True)
        assert envelopes[-1] >= min(1, pool // count)


def test_trn_29_a_few_envelopes_are_large_and_most_are_small():
    envelopes = mystery_envelopes(100, 1_000_000, 100)
    assert envelopes[0] > 100_000
    assert envelopes[25] < 10_000


@pytest.mark.parametrize(
    ("prizes", "cause"),
    [
        ([70, 40], "10 above the pool of 100"),
        ([50, 30], "20 below the pool"),
        ([40, 60], "Place 2 pays more than place 1"),
        ([100, 0], "Place 2 pays nothing"),
        ([110, -10], "negative"),
        ([25] * 4, "more prizes"),
    ],
)
def test_trn_22_an_edited_table_must_be_payable(prizes, cause):
    check_prizes([60, 20, 20], 100, 3)
    with pytest.raises(Refusal, match=cause):
        check_prizes(prizes, 100, 3)


def test_bands_gather_equal_prizes():
    assert bands([9, 5, 5, 2, 2, 2]) == [(1, 1, 9), (2, 3, 5), (4, 6, 2)]
