from itertools import pairwise, product
from random import Random

import pytest

from floorman.refusal import Refusal
from floorman.tournament.checks import check_levels, check_plan
from floorman.tournament.level_text import levels_text, parse_levels
from floorman.tournament.plan import Level
from floorman.tournament.templates import TEMPLATES, blind_levels, in_currency


@pytest.mark.parametrize("template", TEMPLATES.values(), ids=TEMPLATES)
def test_trn_4_each_template_works_and_its_levels_survive_editing(template):
    check_plan(in_currency(template, 2), now=0)
    assert parse_levels(levels_text(template.levels)) == template.levels


def test_prices_are_scaled_and_chips_are_not():
    plan = in_currency(TEMPLATES["rebuy"], 2, "€")
    assert (plan.price, plan.rebuy.price, plan.add_on.price) == (1100, 1000, 1000)
    assert (plan.starting_stack, plan.rebuy.chips, plan.symbol) == (10_000, 10_000, "€")


def test_trn_4_a_made_structure_starts_deep_and_lasts_for_ten_thousand():
    stacks = (100, 199, 200, 1500, 7777, 30_000, 10**8)
    paces, antes = ("slow", "normal", "fast"), ("none", "big_blind", "everyone")
    for stack, pace, ante in product(stacks, paces, antes):
        levels = blind_levels(stack, 7, pace, antes=ante)
        check_levels(levels)
        assert stack >= 100 * levels[0].big_blind
        assert 20 * levels[-1].big_blind >= 10_000 * stack
        assert all(1 < b.big_blind / a.big_blind <= 2.5 for a, b in pairwise(levels))
        assert all(len(str(level.big_blind).rstrip("0")) <= 2 for level in levels)
        assert bool(levels[-1].ante) == (ante != "none")
    with pytest.raises(Refusal, match="from 100"):
        blind_levels(99, 7)


@pytest.mark.parametrize(
    "text",
    [
        "500 1000 0 20\n1000 2000 200 20",
        "500/1k 0 20\r\n\r\n1k / 2k / 200\r\n",
        "500/1,000 20 min\n1,000/2,000 ante 200",
        "Level 1: 500-1000, 20 minutes\n10 min break\nLevel 2: 1000-2000 (200)",
        "1. 500/1000 - 20\n2. 1000/2000 200 20",
        "1 500 1000 0 20\n2 1000 2000 200 20",
        "500,1000,0,20\n1000, 2000, 200, 20",
        "500;1.000;;20\n;;;\n1.000;2.000;200;20",
        "\t500\t1\u00a0000\t\t20\t\n\t1\u00a0000\t2\u00a0000\t200\t20\t",
        "\ufeffFriday 25/12/2026, 10k stack\n\nLevel\tMinutes\tSmall Blind\tBig Blind\tBB Ante\n"
        "1\t20:00\t500\t1,000\t-\nBreak\t10:00\t\t\t\n2\t0:20:00\t1,000\t2,000\t200",
        'Level,Blinds,Ante,Duration,Notes\n1,"500/1,000",,20 min,\n2,"1,000/2,000",200,20,Add-on',
        "Level SB BB Ante Time\n1 500 1000 0 20\n2 1000 2000 200 20",
        "Level;Minutes;SB;BB;Ante\n1;20;500;1000;\n;15;Break;;\n2;20;1000;2000;200",
        "Level;SB;BB;Ante;Minutes\n1;500;1000;;20\n2;Break;;;15\n3;1000;2000;200;20",
        "Level;Minutes;SB;BB;Ante;\n1;20;500;1000;;then a break\n2;20;1000;2000;200;",
        "| Blinds | Ante | Minutes |\n|---|---|---|\n| 500/1000 | | 20 |\n| 1000/2000 | 200 | 20 |",
        "Blind structure 2026\n500/1000 0 20\nBreak 15\n1000/2000 200 20",
        "Blinds and antes\n500/1000 0 20\n1000/2000 200 20",
    ],
)
def test_a_structure_is_read_as_people_write_it(text):
    assert parse_levels(text) == (Level(500, 1000, 0, 20), Level(1000, 2000, 200, 20))


def test_blinds_that_count_up_are_not_taken_for_level_numbers():
    assert parse_levels("1 2 0 5\n2 4 0 5") == (Level(1, 2, 0, 5), Level(2, 4, 0, 5))
    assert parse_levels("1 25 50\n2 50 100", 8) == (Level(25, 50, 0, 8), Level(50, 100, 0, 8))
    assert parse_levels("1 1 0 5\n2 4 0 5") == (Level(1, 1, 0, 5), Level(2, 4, 0, 5))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Friday\n", "no levels"),
        ("25/50\n\n10/20", "Line 3: the big blind falls"),
        ("25/50\nfifty/hundred", "Line 2: “fifty” is not an amount"),
        ("25/5O\n50/100", "Line 1"),
        ("25/fifty\n50/100", "Line 1"),
        ("25/50\n100", "Line 2: this is not a level"),
        ("25 50 0 7.5", "Line 1: “7.5” is not a whole number of minutes"),
        ("25 50 -5 10", "Line 1"),
        ("25/50\n" * 201, "Line 201: there are at most 200"),
        ("1" * 501, "over 500 characters"),
        ("\n" * 40_001, "at most 40,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_structure_names_the_line(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_levels(text)


def test_any_text_is_read_as_sound_levels_or_refused():
    draw = Random(4)
    pieces = [*'/ \t;,"\n\n-:(.|\0²', "25", "50", "1", "1k", "min", "ante", "SB", "BB", "blinds"]
    read = 0
    for _ in range(5000):
        try:
            levels = parse_levels("".join(draw.choices(pieces, k=draw.randint(1, 12))))
        except Refusal:
            continue
        check_levels(levels)
        read += 1
    assert read
