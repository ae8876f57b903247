import tomllib
from decimal import Decimal
from importlib.resources import files

import msgspec
import pytest

from floorman.refusal import Refusal
from floorman.rules.loading import (
    MAX_RULES_BYTES,
    PRESETS,
    amended,
    parse_rules,
    preset,
    settings_of,
)
from floorman.rules.settings import HouseRules

CLUB = """\
name = "Café Royal"
extends = "casino"

[cash]
straddle = true
button = "dead"

[rake]
percent = 4.35
"""


def read(text):
    return parse_rules(text.encode(), "club.toml")


def test_standard_lists_every_setting_at_its_default():
    text = (files("floorman.rules") / "presets" / "standard.toml").read_text()
    written = tomllib.loads(text)
    assert preset("standard") == HouseRules()
    for key in settings_of(HouseRules()).keys() - {"name"}:
        section, setting = key.split(".")
        assert setting in written[section]


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_survives_being_stored(name):
    rules = preset(name)
    assert rules.name == name
    assert msgspec.json.decode(msgspec.json.encode(rules), type=HouseRules) == rules


def test_csh_2_casino_has_eight_stakes_and_its_own_buy_ins():
    cash = preset("casino").cash
    assert (len(cash.stakes), cash.stakes[0], cash.stakes[-1]) == (8, "0.25/0.50", "25/50")
    assert (cash.min_buy_in_bb, cash.max_buy_in_bb) == (25, 100)


def test_a_file_changes_only_what_it_names():
    rules = read(CLUB)
    assert (rules.name, rules.cash.straddle, rules.cash.button) == ("Café Royal", True, "dead")
    assert rules.rake.percent == Decimal("4.35")
    assert rules.cash.min_buy_in_bb == 25
    assert read("") == preset("standard")


def test_changed_rules_do_not_pass_for_the_preset():
    assert read('extends = "casino"\nrake.cap = 3').name == "casino, amended"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, line_end):
    assert parse_rules(CLUB.replace("\n", line_end).encode(encoding), "club.toml") == read(CLUB)


def test_letter_case_hyphens_and_no_break_spaces_do_not_matter():
    rules = read('Extends =\u00a0"HOME"\n[Cash]\nMissed-Blinds = "Big Live"')
    assert (rules.hand.show_cards, rules.cash.missed_blinds) == ("any_time", "big_live")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[cash]\nstradle = true", ["cash.stradle", "Did you mean cash.straddle?", "run_twice"]),
        ("straddle = true", ["Did you mean cash.straddle?"]),
        ("[csah]\nchop = true", ["Did you mean cash.chop?"]),
        ("[csah]", ["csah", "sections hand, clock, cash"]),
        ('[cash]\nextends = "home"', ["above the first section"]),
        ("rake = 5", ["rake cannot be 5", "[rake]"]),
        ('extends = "casnio"', ["extends", "Did you mean casino?"]),
        ("extends = 3", ["extends cannot be 3", "festival"]),
        ('cash.button = "flying"', ["cash.button", '"dead"', '"moving"']),
        ('cash.chop = "yes"', ["cash.chop", "true or false"]),
        ("cash.chop = {on = true}", ["cash.chop", "true or false"]),
        ("clock.turn_seconds = 2", ["clock.turn_seconds", "from 5 to 600"]),
        ("hand.limit_raises = true", ["hand.limit_raises", "whole number"]),
        ("cash.min_buy_in_bb = 200", ["cash.min_buy_in_bb (200)", "cash.max_buy_in_bb (100)"]),
        *(
            (f"rake.percent = {value}", ["rake.percent", "from 0 to 100"])
            for value in ["101", "-1", "nan", "inf", "1e-999999", "true", '"a lot"', "[5]"]
        ),
        ('cash.stakes = ["2/1"]', ["cash.stakes", '"2/1"', "0.25/0.50"]),
        ('cash.stakes = "1/2"', ["cash.stakes", "a list"]),
        ('cash.stakes = ["1/2", "1.00/2"]', ["twice"]),
        ("cash.chop = true\nCash.chop = false", ["cash.chop is set twice"]),
        ('name = ""', ["name cannot be"]),
        ("\n[cash\n", ["not valid TOML", "line 2"]),
        ("rake.cap = " + "9" * 5000, ["too many digits"]),
        ("a = " + "[" * 5000, ["nest at most"]),
        ("a." * 20_000 + "a = 1", ["nest at most"]),
        ("#" * (MAX_RULES_BYTES + 1), ["at most 64 KB"]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_mistake_names_the_file_the_key_and_what_is_allowed(text, words):
    with pytest.raises(Refusal) as refused:
        read(text)
    for expected in ["club.toml", *words]:
        assert expected in refused.value.reason


def test_an_amendment_is_checked_like_a_file():
    changed = amended(preset("standard"), {"cash.min_buy_in_bb": 200, "cash.max_buy_in_bb": 0})
    assert (changed.cash.min_buy_in_bb, preset("standard").cash.min_buy_in_bb) == (200, 40)
    with pytest.raises(Refusal, match=r"clock\.turn_seconds cannot be 0"):
        amended(changed, {"clock.turn_seconds": 0})
