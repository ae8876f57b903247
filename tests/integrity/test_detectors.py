"""Planted cheats on the real engine. `python -m bench.integrity` measures on many more."""

from functools import cache

import pytest
from msgspec.structs import replace

from bench.planted.rooms import Room, Table
from floorman.integrity import odds, scan, tallies
from floorman.integrity.findings import MOST_HANDS
from floorman.integrity.links import Trace, links_between
from floorman.integrity.scan import Scan

DAY = 20_000
HOUR_MS = 3_600_000


@cache
def played(style="", strength="blatant", hands=300):
    room = Room(1, [Table(style, strength, hands)])
    return list(room.hands()), next(iter(room.planted), None)


def findings(hands, **options):
    running = Scan(**options)
    for hand in hands:
        running.add(hand)
    return running.findings()


@pytest.mark.parametrize(
    ("style", "kind", "clause"),
    [
        ("go easy", "soft_play", "FPL-1"),
        ("check it down", "checking_down", "FPL-1"),
        ("raise, then fold", "chip_dumping", "FPL-2"),
        ("pay off", "chip_dumping", "FPL-2"),
        ("whipsaw", "squeezing", "FPL-3"),
        ("best hand", "soft_play", "FPL-1"),
    ],
)
def test_a_cheating_pair_is_found_and_their_victims_are_not(style, kind, clause):
    hands, pair = played(style, hands=500)
    found = findings(hands)
    assert {tuple(sorted(each.players)) for each in found} == {pair}
    [finding] = [each for each in found if each.kind == kind]
    assert finding.offence.clause == clause
    assert finding.shared_hands == 500
    assert 0 < len(set(finding.hands)) == len(finding.hands) <= MOST_HANDS
    measure, comparison, rarity = finding.explained(lambda player: f"<{player}>")
    assert all(f"<{player}>" in measure for player in pair)
    assert "room" in comparison
    assert "other opponents" in comparison
    assert "comparisons" in rarity


def test_a_dump_names_the_giver_first_and_the_largest_pots():
    hands, _ = played("pay off", hands=500)
    [dump] = [each for each in findings(hands) if each.kind == "chip_dumping"]
    cited = [hands[number] for number in dump.hands]
    pots = [sum(hand.put_in) for hand in cited]
    assert pots == sorted(pots, reverse=True)
    giver, taker = (sum(h.won[h.players.index(p)] for h in cited) for p in dump.players)
    assert giver < taker / 4


def test_an_honest_table_gives_nothing():
    assert findings(played(hands=500)[0]) == []
    assert findings([]) == []


def test_those_left_out_are_never_reported():
    hands, pair = played("go easy", hands=500)
    assert findings(hands, left_out={pair[0]}) == []


def test_a_cheat_is_still_found_when_strangers_must_be_forgotten(monkeypatch):
    monkeypatch.setattr(tallies, "MOST_PAIRS", 300)
    monkeypatch.setattr(scan, "MOST_ACQUAINTANCES", 300)
    hands, pair = played("go easy", hands=500)
    running = Scan()
    for number, (hand, other) in enumerate(zip(hands, played(hands=500)[0], strict=True), 1):
        running.add(hand)
        running.add(replace(other, players=[100 * number + player for player in other.players]))
        assert running.pairs <= 300
    assert max(len(kept.pairs) for kept in running._tallies.values()) <= 300
    found = running.findings()
    assert (found[0].kind, found[0].shared_hands) == ("soft_play", 500)
    assert {tuple(sorted(each.players)) for each in found} == {pair}


def test_the_more_pairs_are_compared_the_rarer_a_finding_must_be():
    assert odds.is_rare(1e-5, 100)
    assert not odds.is_rare(1e-5, 100_000)
    assert odds.score(1e-8, 100) > odds.score(1e-8, 100_000) > 50
    assert odds.rarity(1e-5, 100, "pairs") == (
        "Honest play would give this about once in 100,000 pairs. This scan made 100 such "
        "comparisons, so chance alone would raise it about once in 1,000 scans."
    )


def test_a_small_difference_is_never_enough_however_many_hands_show_it():
    assert odds.deviations([(0.0, 1_000_000, 550_000)], variance=0.25**2) < 1
    assert odds.deviations([(0.0, 100, 99)], variance=0.25**2) > 5


@pytest.mark.parametrize("habit", ["fixed delay", "random delay"])
def test_fpl_4_an_even_pace_is_found(habit):
    """FPL-4"""
    hands, bot = played(habit, "bot")
    assert [(each.kind, each.players) for each in findings(hands)] == [("machine_timing", bot)]


@pytest.mark.parametrize(("awake", "found"), [(24, True), (20, True), (18, False)])
def test_fpl_4_days_without_sleep_are_found(awake, found):
    """FPL-4"""
    hours = [hour for hour in range(24, 24 * 5) if hour % 24 < awake]
    hands = [replace(played()[0][0], at=hour * HOUR_MS) for hour in hours]
    assert ("machine_hours" in {each.kind for each in findings(hands)}) == found


def linked(kind, uses, members=100):
    traces = [Trace(kind, b"mark", player, DAY + day) for player, day in uses]
    found = findings(played()[0][:10], links=links_between([traces], members))
    return [(each.kind, each.players, each.shared_hands) for each in found]


def test_fpl_3_a_shared_device_counts_on_any_day_but_only_between_those_who_have_met():
    """FPL-3"""
    assert linked("device", [(1, 0), (2, 30), (99, 0)]) == [("shared_device", (1, 2), 10)]


def test_an_address_counts_on_one_day_and_not_if_it_is_a_crowds():
    assert linked("address", [(1, 0), (2, 0)]) == [("shared_address", (1, 2), 10)]
    assert linked("address", [(1, 0), (2, 1)]) == []
    assert linked("address", [(player, 0) for player in range(1, 6)]) == []
    assert linked("address", [(1, 0), (2, 0), (3, 0)], members=4) == []
