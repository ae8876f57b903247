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


@pytest.mark.parametrize(("entries", "places"), [(5, 2), (8, 3), (20, 4), (35, 5)])
def test_trn_22_one_more_entry_pays_another_place(entries, places):
    tables = (prize_table(n, n * 1000, rules=RULES) for n in (entries - 1, entries))
    assert list(map(len, tables)) == [places - 1, places]


@pytest.mark.parametrize(
    ("pool", "buy_in", "unit", "places", "first", "last"),
    [
        pytest.param(100_100, 0, 1, 10, 30_000, 1500, id="half as much again as an entry"),
        pytest.param(150_000, 1000, 1, 10, 44_900, 1500, id="of the buy-in, despite rebuys"),
        pytest.param(25_001, 1000, 1, 10, 7451, 1250, id="or half an equal share"),
        pytest.param(3400, 1050, 100, 3, 1200, 1100, id="never under the buy-in"),
        pytest.param(10_000, 100, 100, 10, 2900, 100, id="a buy-in of one unit"),
        pytest.param(500, 1, 100, 2, 300, 200, id="two units a place"),
    ],
)
def test_trn_22_the_last_prize_of_a_hundred_entries(pool, buy_in, unit, places, first, last):
    prizes = prize_table(100, pool, buy_in=buy_in, unit=unit, rules=RULES)
    assert (len(prizes), prizes[0], prizes[-1]) == (places, first, last)
    assert {type(prize) for prize in prizes} == {int}


def test_trn_22_a_freerolls_least_prize_is_an_entrys_share():
    assert prize_table(8, 87, rules=replace(RULES, paid_percent=100)) == [17, *[10] * 7]


@pytest.mark.parametrize(
    ("terms", "players", "pool", "places"),
    [
        ({}, 9, 9000, 3),
        ({"ticket": 55}, 9, 110, 2),
        ({"ticket": 55}, 9, 111, 3),
        ({"prize_shares": (6000, 4000)}, 1, 9000, 1),
        ({"prize_shares": (6000, 3999, 1)}, 9, 10_000, 3),
        ({"prize_shares": (6000, 3999, 1)}, 9, 100, 2),
    ],
)
def test_trn_18_the_money_is_as_far_off_as_the_prizes_say(terms, players, pool, places):
    plan = replace(PLAN, **terms)
    assert paid_places(plan, 9, players, pool) == places
    assert len(prizes_for(plan, 9, players, pool)) == places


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
        (4, 130, [55, 55, 20], 2),
    ],
)
def test_trn_29_a_satellite_pays_tickets_and_the_rest_in_money(players, pool, prizes, tickets):
    plan = replace(PLAN, ticket=55)
    assert prizes_for(plan, players, players, pool) == prizes
    assert tickets_paid(plan, players, pool) == tickets


def test_trn_29_only_a_satellite_pays_tickets_and_odd_money_is_never_one():
    assert tickets_paid(PLAN, 9, 9000) == 0
    assert prizes_for(replace(PLAN, ticket=2), 4, 4, 11) == [5, 3, 3]
    assert paid_places(replace(PLAN, ticket=2), 4, 4, 11) == 3


def test_trn_29_the_smallest_envelope_is_half_an_equal_share_if_the_pool_allows():
    assert mystery_envelopes(10, 10_000, 1)[-1] == 500
    assert mystery_envelopes(1, 500, 100) == [500]
    assert mystery_envelopes(3, 299, 100) == [100, 100, 99]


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
        ([101], "1 above"),
        ([50, 30], "20 below the pool"),
        ([40, 60], "Place 2 pays more than place 1"),
        ([100, 0], "Place 2 pays nothing"),
        ([60, 40, 0], "Place 3 pays nothing"),
        ([60, 50, -10], "negative"),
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
