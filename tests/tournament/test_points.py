import math
from random import Random

import pytest

from floorman.refusal import Refusal
from floorman.tournament.points import FORMULAS, NAMES, parse_formula

RESULT = {"place": 4, "entries": 100, "buy_in": 10, "prize": 80, "pool": 1000, "knockouts": 3}


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("entries - place + 1", 97),
        ("2 + 3 * 4 ^ 2 / 8", 8),
        ("2 ^ 3 ^ 2", 512),
        ("-2 ^ 2 + 2 ** -1", -3.5),
        ("pool / buy_in / 4", 25),
        ("=SQRT(Entries ÷ Place) × (1 + knockouts)", 20),
        ("log(pool, 10) + log(1)", 3),
        ("min(prize, 50, 70) + max(0; .5)", 50.5),
        ("round(2.5) + round(1 / 3, 2)", 3.33),
        ("1 / (place - 4)", 0),
        ("sqrt(-1)", 0),
        ("log(0)", 0),
        ("(-8) ^ 0.5", 0),
        ("9 ^ 9 ^ 9 ^ 9", 0),
        ("10 ^ 300 * 10 ^ 300", 0),
        ("1" + "+1" * 149, 150),
    ],
)
def test_trn_29_a_formula_scores_a_result(text, points):
    assert parse_formula(text).points(**RESULT) == pytest.approx(points)


@pytest.mark.parametrize("text", FORMULAS.values())
def test_trn_29_the_ready_formulas_reward_a_better_place_even_in_a_freeroll(text):
    first, second, last = (parse_formula(text).points(place=at, entries=50) for at in (1, 2, 50))
    assert first > second > last > 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "empty"),
        ("1 + plcae", "character 5: “plcae” is unknown. Did you mean place?"),
        ("__import__('os')", "character 1: .* is unknown"),
        ("place.real", "character 6"),
        ("2 place", "character 3: expected one of"),
        ("(1 + 2", "character 7: expected “\\)”"),
        ("1 +", "character 4: .* the end"),
        ("1 + sqrt(1, 2)", "character 5: sqrt takes one value"),
        ("9" * 13, "a number is at most"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("-" * 200 + "1", "20 deep"),
        ("1" * 301, "at most 300"),
    ],
)
def test_trn_29_a_faulty_formula_is_refused_with_its_position(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_formula(text)


def test_trn_29_whatever_parses_gives_a_finite_score():
    draw = Random(29)
    pieces = [*"+-*/^(), 09", "sqrt(", "log(", "round(", "max(", "999999", *NAMES]
    scored = 0
    for _ in range(5000):
        try:
            formula = parse_formula("".join(draw.choices(pieces, k=draw.randint(1, 5))))
        except Refusal:
            continue
        values = {name: draw.choice([0, -1, 7, 10**400, math.nan, math.inf]) for name in NAMES}
        assert math.isfinite(formula.points(**values))
        scored += 1
    assert scored > 100
