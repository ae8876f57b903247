import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from floorman.money import MAX_AMOUNT
from floorman.money.amounts import decimal_text, format_amount, parse_amount
from floorman.refusal import Refusal

TYPED = json.loads(Path(__file__).with_name("typed_amounts.json").read_text())


@pytest.mark.parametrize("case", TYPED, ids=lambda case: f"{case['text']}/{case['decimals']}")
def test_amounts_as_people_type_them(case):
    if "amount" in case:
        assert parse_amount(case["text"], case["decimals"]) == case["amount"]
        return
    with pytest.raises(Refusal) as refused:
        parse_amount(case["text"], case["decimals"])
    assert refused.value.code == "malformed"
    assert ("Did you mean" in refused.value.reason) == (case["refused"] == "ambiguous")


@pytest.mark.parametrize(
    ("text", "decimals", "meanings"),
    [
        ("1,000", 2, [100_000, 100]),
        ("1.234", 3, [1_234_000, 1234]),
        ("1.500k", 0, [1_500_000, 1500]),
    ],
)
def test_both_spellings_offered_for_an_ambiguous_amount_are_accepted(text, decimals, meanings):
    with pytest.raises(Refusal) as refused:
        parse_amount(text, decimals)
    offered = re.search(r"mean (\S+) or (\S+)\?", refused.value.reason).groups()
    assert [parse_amount(spelling, decimals) for spelling in offered] == meanings


def test_amounts_are_written_for_people_and_for_programs():
    assert [format_amount(n, 2, "$") for n in (125_000, 1250, -5)] == ["$1,250", "$12.50", "-$0.05"]
    assert [decimal_text(n, 2) for n in (2767, 100_000, -5)] == ["27.67", "1000.00", "-0.05"]
    assert (format_amount(1500, 0), decimal_text(1500, 0)) == ("1,500", "1500")
    assert [format_amount(300, places, padded=True) for places in (2, 0)] == ["3.00", "300"]


@settings(derandomize=True)
@given(st.integers(0, MAX_AMOUNT), st.sampled_from([0, 2]))
def test_what_is_written_reads_back(amount, decimals):
    assert parse_amount(decimal_text(amount, decimals), decimals) == amount


@settings(derandomize=True, max_examples=300)
@given(st.text("0123456789.,' k$-e", max_size=12), st.integers(0, 3))
def test_any_text_gives_an_amount_or_a_refusal(text, decimals):
    try:
        amount = parse_amount(text, decimals)
    except Refusal:
        return
    assert 0 <= amount <= MAX_AMOUNT
    assert any(map(str.isdigit, text))
