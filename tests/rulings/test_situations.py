"""Each situation as its page reads it, so that the questions are tested with the rulings."""

from urllib.parse import parse_qsl

import pytest
from msgspec import inspect

from floorman.refusal import Refusal
from floorman.rules.clauses import clauses
from floorman.rules.loading import amended, preset
from floorman.rules.settings import FloorRules
from floorman.web.forms import Form
from floorman.web.rulings.situations import SITUATIONS

RULINGS = """
FPL-12 home     fine?blinds=5/10&offence=abuse&others=4       10 to each player, 40 in all
FPL-12 home     fine?blinds=5/10&offence=manners&agreed=on    10 into the next pot
FPL-12 home     fine?blinds=5/10&offence=manners              No fine
TRN-31 home     change?change=Deuces&scope=hand&agreed=on     It holds for this hand
TRN-31 home     change?change=Deuces&scope=game&agreed=on     It holds from the next hand
TRN-31 home     change?change=Deuces&scope=game               No change
TRN-31 home     change?change=X&scope=game&agreed=on&vetoed=1 No change
FLR-7  standard out-of-turn?did=raise                         The bet or raise stands
FLR-7  standard out-of-turn?did=call&changed=on               The player is free
FLR-7  standard out-of-turn?did=fold&changed=on               The fold stands
FLR-7  home     out-of-turn?did=call&changed=on               The call stands
FLR-7  home     out-of-turn?did=check&changed=on              Call or fold, but no raise
FLR-8  standard unclear?what=gesture                          The floor's call
FLR-9  standard significant?with_chips=1                      No significant action
FLR-9  standard significant?without_chips=2                   No significant action
FLR-9  standard significant?with_chips=1&without_chips=1      Significant action
FLR-9  standard significant?without_chips=3                   Significant action
FLR-10 festival exposed?which=first_two                       Misdeal
FLR-10 festival exposed?which=first_round                     Replace the card
FLR-10 festival exposed?which=second_round&several=on         Misdeal
FLR-10 festival misdeal?slip=wrong_seat                       Misdeal
FLR-10 festival misdeal?slip=seat_out                         Misdeal
FLR-10 festival misdeal?slip=left_out                         Misdeal
FLR-10 festival misdeal?slip=two_to_button                    Play on
FLR-11 standard redeal?                                       An exact repeat
FLR-12 standard misdeal?slip=button                           Misdeal
FLR-12 standard misdeal?slip=button&significant=on            The hand stands
FLR-13 standard board?slip=four_card_flop                     Mix the four face down
FLR-14 home     exposed?which=first_round                     Misdeal
FLR-14 home     exposed?which=second_round                    The player keeps it or takes another
FLR-14 home     board?slip=early                              The card stays
FLR-14 standard board?slip=early                              The card is reshuffled
FLR-14 home     board?slip=shown                              Show it to all, and play on
FLR-15 festival dead-hand?what=away                           The hand is dead
FLR-15 home     dead-hand?what=away                           Live until its turn
FLR-15 standard dead-hand?what=away                           Live until it faces a bet
FLR-15 standard dead-hand?what=pushed                         The hand is live
FLR-15 standard dead-hand?what=pushed_facing_bet              The hand is dead
FLR-15 standard dead-hand?what=mucked&identifiable=on         The floor's call
FLR-15 home     dead-hand?what=pushed&identifiable=on         The hand is dead
FLR-16 standard killed?bet=3000&called=1200                   Dead, and 1,800 goes back
FLR-16 standard killed?bet=1200&called=3000                   Dead, and nothing goes back
FLR-17 standard wrong-count?told=8k&true=11k                  The caller owes 11,000
FLR-17 standard wrong-count?told=8k&true=11k&stack=9k         The caller owes 9,000, all in
FLR-17 standard count?of=all_in                               Count it
FLR-17 standard count?of=bet&given=1                          No further count is owed
FLR-17 standard count?of=stack                                No count is owed
FLR-18 standard hidden-chips?count=21k&hidden=1k&caller=100k  The loser pays 22,000
FLR-18 standard hidden-chips?count=21k&hidden=1k&caller=21500 The loser pays 21,500
FLR-18 standard hidden-chips?count=21k&hidden=1k&caller=100k&won=on The winner is paid 21,000
FLR-19 standard clock?                                        50 seconds and a count of 10
FLR-19 standard clock?level_minutes=21                        50 seconds and a count of 10
FLR-19 standard clock?level_minutes=20                        25 seconds and a count of 5
FLR-19 standard clock?shortened_to=15                         15 seconds and a count of 10
FLR-19 standard clock?acted=tie                               The action stands
FLR-19 standard clock?acted=late                              The hand is dead
FLR-20 standard dispute?when=awarded                          It can still be disputed
FLR-20 standard dispute?when=shuffling                        Too late
FLR-20 home     dispute?when=awarded                          Too late
FPL-11 standard decision?                                     The floor's call
TRN-26 standard found-chips?old=25&new=100&count=7            They are worth 100
TRN-26 standard found-chips?old=25&new=100&count=3            They are worth nothing
TRN-26 standard chip-race?old=25&new=100&chips1=3&chips4=3    Race for 2 chips
HND-11 standard showdown?put_in1=100&put_in2=300&put_in3=300  Main pot 300, side pot 400
"""


def ruling(rules, address):
    slug, query = address.split("?")
    return SITUATIONS[slug].answer(Form(dict(parse_qsl(query))), rules).ruling


@pytest.mark.parametrize("line", RULINGS.strip().splitlines(), ids=lambda line: line[:6].strip())
def test_the_facts_give_the_ruling_and_its_clause(line):
    clause, rules, address, verdict = line.split(maxsplit=3)
    found = ruling(preset(rules), address)
    assert found.verdict == verdict
    assert clause in found.clauses
    assert set(found.clauses) <= {each.id for each in clauses(preset(rules))}


def test_flr_10_a_setting_requires_both_of_the_first_cards():
    rules = amended(preset("festival"), {"floor.first_cards_exposed": "both"})
    assert ruling(rules, "exposed?which=first_two").verdict == "Replace the card"
    assert ruling(rules, "exposed?which=first_two&several=on").verdict == "Misdeal"


def test_flr_19_the_clock_cannot_be_lengthened():
    with pytest.raises(Refusal, match="shorten the 25 seconds"):
        ruling(preset("standard"), "clock?level_minutes=15&shortened_to=26")


def test_hnd_7_odd_chips_start_at_the_buttons_left():
    tie = "put_in2=50&put_in7=50&dead=25&unit=25&cards2=2c3d&cards7=2d3c&board=AsKsQsJs10s"
    for button, first, second in ((1, 2, 7), (2, 7, 2), (7, 2, 7)):
        verdict = ruling(preset("standard"), f"showdown?{tie}&button={button}").verdict
        assert verdict == f"Seat {first} takes 75, seat {second} takes 50"


def test_every_floor_setting_shows_in_the_wording():
    standard = preset("standard")
    for field in inspect.type_info(FloorRules).fields:
        values = getattr(field.type, "values", None) or [field.default + 1]
        for other in set(values) - {field.default}:
            assert clauses(amended(standard, {f"floor.{field.name}": other})) != clauses(standard)
