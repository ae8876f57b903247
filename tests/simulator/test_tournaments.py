from collections import Counter

import pytest

from floorman.rules.loading import PRESETS, preset
from floorman.runtime.rail import Rail
from floorman.simulator.premises import InMemory
from floorman.simulator.simulation import Simulation
from floorman.simulator.tournaments import circuit, desk, formats
from floorman.simulator.tournaments.entrant import Entrant
from floorman.table.events import HandStarted


def tournament(seed, players, rules=None, hands=1, kind="tournament"):
    return Simulation(InMemory(), seed, hands, players, rules, kind)


@pytest.fixture
def frantic(monkeypatch):
    for name, chance in ("AMBUSH", 0.3), ("OUTAGE", 0.02), ("MAINTENANCE", 0.02):
        monkeypatch.setattr(circuit, name, chance)
    monkeypatch.setattr(circuit, "ALL_ASLEEP", 0.002)
    monkeypatch.setattr(desk, "STEPS_IN", 0.15)


@pytest.mark.parametrize("form", formats.FORMATS)
def test_every_check_holds_in_each_format(form, monkeypatch):
    seed = formats.FORMATS.index(form)
    monkeypatch.setattr(formats, "FORMATS", (form,))
    monkeypatch.setattr(desk, "CANCELS", 0)
    run = tournament(seed, 11, preset(PRESETS[seed % len(PRESETS)]))
    assert run.run().violations == []
    assert run.house.inspector.tally["finished"] == 1 + (form == "satellite")


def test_more_tournaments_start_until_the_hands_are_played():
    run = tournament(1, 3, hands=150)
    outcome = run.run()
    assert (outcome.violations, outcome.hands >= 150) == ([], True)
    assert run.house.inspector.tally["finished"] > 2


def test_a_mixed_room_deals_cash_hands_during_a_tournament():
    run, both = tournament(2, 12, kind="mixed"), Counter()

    def count(game, command, news):
        for tourney in run.house.room.tournaments.values():
            both["seats"] += any(map(game.tables_of, tourney.stacks()))

    run.house.observers.append(count)
    assert run.run().violations == []
    assert both["seats"] > 100


SITUATIONS = {
    *(f"format: {form}" for form in formats.FORMATS),
    *(f"rules: {name}" for name in PRESETS),
    *(f"{seats} seats" for seats in range(2, 10)),
    *("no_limit", "pot_limit", "fixed_limit", "ante", "big_blind_ante"),
    *("entry by balance", "entry by ticket", "entry by cash", "late entry", "re-entry"),
    *("rebuy by balance", "add_on by balance", "withdrew", "disqualified", "overlay"),
    *(f"deal by {kind}" for kind in ("icm", "chips", "typed")),
    *(f"cancelled by option {option}" for option in (1, 2, 3)),
    *(f"hold: {hold}" for hold in ("floor", "break", "maintenance", "night", "outage", "frozen")),
    *(f"restart in {moment}" for moment in ("a break", "hand for hand", "a rebuy window")),
    *("SetPrizes", "SetBreakOrder", "TakeBreak", "Amend", "SitOut", "SitIn", "Leave"),
    *("break with a one-player table", "hand for hand with a one-player table"),
    *("move during a break", "rebuy on the bubble", "everyone absent"),
    *("held all-in", "shared place", "bagged", "rebuilt"),
}


def situations_with(seed):
    run, seen = tournament(seed, (5, 7, 9, 13)[seed % 4]), Counter()

    def count(game, command, news):
        seen[type(command).__name__] += 1
        for event in (event for events in news.values() for event in events):
            if isinstance(event, HandStarted):
                seen.update([event.setup.limit, f"{game.plan.seats} seats"])
                seen.update(post.kind for post in event.setup.posts)

    run.house.tournament_observers.append(count)
    assert run.run().violations == []
    return seen + run.house.inspector.tally


def test_it_reaches_every_situation(frantic):
    missing, seeds = set(SITUATIONS), list(range(200))
    while missing and seeds:
        missing -= situations_with(seeds.pop()).keys()
    assert missing == set()


@pytest.mark.parametrize("form", ["rebuy", "re-entry", "progressive bounty"])
def test_reused_views_are_the_same_as_new_ones(form, frantic, monkeypatch):
    monkeypatch.setattr(formats, "FORMATS", (form,))

    def everything_sent():
        texts, update = [], Entrant.update

        def record(self, frame, you):
            texts.append(frame.text(you))
            update(self, frame, you)

        with monkeypatch.context() as patch:
            patch.setattr(Entrant, "update", record)
            assert tournament(len(form), 24).run().violations == []
        return texts

    reused = everything_sent()
    monkeypatch.setattr(Rail, "_from_last", lambda *_: None)
    for new, old in zip(everything_sent(), reused, strict=True):
        assert new == old
