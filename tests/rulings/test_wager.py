import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from floorman.cli import run
from floorman.refusal import Refusal
from floorman.rules.settings import FloorRules
from floorman.rulings.wager import Spot, rule_wager
from floorman.rulings.words import declaration

RAISED = "--blinds 200/400 --bet 1200 --last-raise 800"
UNOPENED = "--blinds 200/400"
PATTER = "raise bet call all in by half point five 0 1.5 k hundred 1600 , ?"


@pytest.fixture
def ask(capsys):
    def ruling(flags, said=""):
        assert run(["ruling", *flags.split(), "--said", said, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return ruling


@pytest.mark.parametrize(
    ("flags", "said", "action", "to", "clauses"),
    [
        (f"{RAISED} --chips 1000,1000", "", "call", 1200, "FLR-3"),
        (f"{RAISED} --chips 500,500,500,500", "", "raise", 2000, "FLR-3 FLR-4"),
        (f"{RAISED} --already-in 400 --chips 1000,1000", "", "raise", 2400, "FLR-3 FLR-4"),
        (f"{RAISED} --already-in 400 --chips 500,500", "", "call", 1200, "FLR-3"),
        (f"{RAISED} --already-in 400 --chips 5000", "", "call", 1200, "FLR-2"),
        (f"{RAISED} --already-in 400 --chips 5000", "raise", "raise", 5400, "FLR-1 FLR-2"),
        (f"{RAISED} --already-in 400 --chips 800 --then 5k", "raise", "raise", 6200, "FLR-1 FLR-6"),
        (f"{RAISED} --already-in 400", "fold", "fold", 400, "FLR-1"),
        (f"{UNOPENED} --preflop --already-in 400", "check", "check", 400, "FLR-1"),
        (f"{UNOPENED} --preflop --already-in 400 --chips 5000", "", "floor", None, "FLR-2 FLR-8"),
        (f"{RAISED} --chips 5000", "", "call", 1200, "FLR-2"),
        (f"{RAISED} --chips 5000", "raise", "raise", 5000, "FLR-1 FLR-2"),
        (f"{RAISED} --chips 1000", "raise", "raise", 2000, "FLR-1 FLR-2 FLR-4"),
        (f"{RAISED} --chips 16x100", "", "raise", 2000, "FLR-3 FLR-4"),
        (f"{RAISED} --chips 15x100", "", "call", 1200, "FLR-3 FLR-4"),
        (f"{RAISED} --chips 16x100 --stack 1700", "", "raise", 1700, "FLR-3 FLR-4 HND-13"),
        (f"{RAISED} --chips 5000,5000", "call", "call", 1200, "FLR-1"),
        (f"{RAISED} --chips 5000,5000", "check", "call", 1200, "FLR-1"),
        (f"{RAISED} --chips 500,500", "", "floor", None, "FLR-5 FLR-1"),
        (f"{RAISED} --chips 500,500 --heads-up", "", "call", 1200, "FLR-5"),
        (f"{RAISED} --chips 500,500 --stack 1000", "", "call", 1000, "FLR-1"),
        (f"{RAISED} --chips 1000,100,100 --then 5000", "", "call", 1200, "FLR-3 FLR-6"),
        (f"{RAISED} --chips 1000,100,100 --then 5000", "raise", "raise", 6200, "FLR-1 FLR-6"),
        (f"{RAISED} --chips 3x1000 --then 5000", "raise", "raise", 3000, "FLR-1 FLR-6"),
        (f"{RAISED} --stack 9000", "all in", "raise", 9000, "FLR-1"),
        (f"{RAISED} --stack 900", "all in", "call", 900, "FLR-1"),
        (f"{RAISED} --stack 1200", "raise", "call", 1200, "FLR-1"),
        (f"{RAISED} --chips 100", "all in", "raise", None, "FLR-1"),
        (f"{UNOPENED} --bet 1200 --chips 500,500", "", "call", 1200, "FLR-5"),
        (f"{UNOPENED} --bet 1200", "raise", "raise", 2400, "FLR-1"),
        (f"{UNOPENED} --bet 1200 --preflop", "raise", "raise", 2000, "FLR-1"),
        (f"{UNOPENED} --bet 400 --chips 100", "", "call", 400, "FLR-5"),
        (f"{UNOPENED} --preflop --chips 1000", "", "call", 400, "FLR-2"),
        (f"{UNOPENED} --chips 1000", "", "bet", 1000, "FLR-2"),
        (f"{UNOPENED} --chips 100,100", "", "bet", 400, "FLR-1 HND-14"),
        (UNOPENED, "call", "check", 0, "FLR-1"),
        (UNOPENED, "raise", "bet", 400, "FLR-1"),
        (UNOPENED, "let me check my cards", "floor", None, "FLR-8"),
        (UNOPENED, "bet five", "floor", None, "FLR-8"),
        (f"{UNOPENED} --pot 4900", "bet five", "bet", 500, "FLR-1 FLR-6"),
        (f"{UNOPENED} --pot 6000", "bet five", "bet", 5000, "FLR-1 FLR-6"),
        (f"{UNOPENED} --chips 500", "bet five", "bet", 500, "FLR-1 FLR-6"),
        ("--blinds 1/2", "bet five", "bet", 5, "FLR-1 FLR-6"),
        ("--blinds 2000/4000 --bet 50000 --chips 1000", "", "floor", None, "FLR-5 FLR-1"),
    ],
)
def test_flr_1_to_6_words_and_chips(ask, flags, said, action, to, clauses):
    answer = ask(flags, said)
    assert (answer["action"], answer["to"], answer["clauses"]) == (action, to, clauses.split())


SAID = {
    ("raise", 2000): "raise|raise 1500|raise 800|min raise|1600|raise a thousand",
    ("raise", 2200): "raise by 1000|1000 more|1k on top|raise another thousand",
    ("raise", 2500): "raise 2.5k|raise 2 500|twenty-five hundred|raise two and a half thousand"
    "|raise two point five k|two thousand and five hundred",
    ("raise", 2250): "raise twenty two fifty",
    ("raise", 3000): "raise 3000|Raise to 3K!|raise 3,000|make it three thousand|raise... 3000"
    "|raise 3000, no 5000|three-bet to 3000|bet 3000",
    ("raise", 5000): "raise five|all in for 5000|5000 all in",
    ("raise", None): "all in|I’m ALL-IN|raise all in|shove",
    ("call", 1200): "call|1200|1500|call... and raise|Call. Raise!|I see your 1200 and raise 3000"
    "|How much? Call.|seat 3 calls|call, all in",
    ("fold", 0): "fold|I'm out|pass|fold, no, call",
    ("floor", None): "check|if you call I raise|I'll call if you show|I don't call|call?|nice one"
    "|call the clock|two thousand five|raise 3x|call or raise|повышаю",
}


@pytest.mark.parametrize(("expected", "sayings"), SAID.items())
def test_flr_1_and_flr_8_words_as_people_say_them(expected, sayings):
    for said in sayings.split("|"):
        wager = rule_wager(FloorRules(), Spot(big_blind=400, bet=1200, last_raise=800), said)
        assert (wager.action, wager.to) == expected, said


@settings(max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from(PATTER.split()), max_size=6).map(" ".join) | st.text(max_size=20),
    st.lists(st.sampled_from([25, 100, 500, 5000]), max_size=6).map(tuple),
    st.sampled_from([0, 100, 400, 1200]),
    st.sampled_from([0, 300, 1700, 50_000]),
)
def test_whatever_is_said_the_ruling_is_a_legal_action(said, chips, bet, stack):
    spot = Spot(big_blind=400, bet=bet, stack=stack)
    try:
        wager = rule_wager(FloorRules(), spot, said, chips)
    except Refusal:
        return
    assert wager.ruling.clauses
    assert not stack or (wager.to or 0) <= stack
    assert wager.action not in (("check", "bet") if bet else ("call", "raise"))
    if wager.action == "call":
        assert wager.to == min(bet, stack or bet)
    if wager.action in ("bet", "raise") and wager.to and stack:
        assert wager.to > bet
        assert wager.to >= spot.least or wager.to == stack


def test_flr_4_the_share_is_a_setting(ask, tmp_path):
    (tmp_path / "club.toml").write_text("[floor]\nraise_made_up_percent = 100\n")
    assert ask(f"{RAISED} --chips 19x100 --rules {tmp_path}/club.toml")["action"] == "call"


def test_a_person_gets_the_ruling_with_its_clause(capsys):
    assert run(["ruling", *RAISED.split(), "--chips", "5000"]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("Call 1,200 (FLR-2)")
    assert "A single chip" in printed


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--blinds 400 --said call", "--blinds"),
        ("--blinds 400/200 --said call", "--blinds"),
        (f"{UNOPENED} --bet -5 --said call", "--bet"),
        (f"{UNOPENED} --chips 1,000", "Commas divide"),
        (f"{UNOPENED} --chips red", "--chips"),
        (f"{UNOPENED} --chips 5000x1", "at most 1,000"),
        (f"{UNOPENED} --said {'9' * 30}", "at most"),
        (f"{UNOPENED} --said {'a' * 201}", "200 characters"),
        (f"{UNOPENED} --chips 500 --stack 100", "stack"),
        (f"{UNOPENED} --bet 500 --last-raise 900 --said call", "last raise"),
        (UNOPENED, "Give the chips"),
    ],
)
def test_bad_input_names_its_cause(capsys, flags, cause):
    assert run(["ruling", *flags.split()]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("said", ["raise to 1 point ²", "bet ② point ⑤ k", "²"])
def test_a_sign_that_only_looks_like_a_digit_is_unclear(said):
    assert declaration(said).verb == "unclear"
