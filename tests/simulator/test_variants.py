from collections import Counter

import pytest

from floorman.hand.variants import VARIANTS
from floorman.runtime.rail import Rail
from floorman.simulator import floor, inspector, patron
from floorman.simulator.premises import InMemory
from floorman.simulator.simulation import Simulation
from floorman.table import lineups
from floorman.table.events import HandStarted
from floorman.table.mixes import MIXES
from floorman.views import table as views


@pytest.fixture(autouse=True)
def _every_hand_is_watched(monkeypatch):
    monkeypatch.setattr(inspector, "HANDS_WATCHED_FOR_SIGHT", 1)


def dealt(game, hands, kind="cash", players=11, seed=1):
    """How often each variant and each number of boards was dealt, in a run that must be clean."""
    run, seen = Simulation(InMemory(), seed, hands, players, kind=kind, game=game), Counter()

    def count(_game, _command, news):
        for event in (event for events in news.values() for event in events):
            if type(event) is HandStarted:
                seen.update([event.setup.variant, event.setup.boards])

    run.house.observers.append(count)
    run.house.tournament_observers.append(count)
    assert run.run().violations == []
    return seen


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(("kind", "hands", "players"), [("cash", 15, 11), ("tournament", 1, 3)])
def test_every_check_holds_in_each_variant(variant, kind, hands, players):
    assert dealt(variant, hands, kind, players)[variant] > 0


@pytest.mark.parametrize("mix", MIXES)
def test_every_check_holds_in_each_mix(mix):
    assert len(dealt(mix, 50).keys() & VARIANTS.keys()) > 1


def test_games_change_under_full_tables_and_two_boards_are_dealt(monkeypatch):
    monkeypatch.setattr(floor, "STEPS_IN", 0.5)
    seen = dealt("all", 150, players=44)
    assert len(seen.keys() & VARIANTS.keys()) > 4
    assert seen[2]


def found(game):
    return " ".join(Simulation(InMemory(), 1, 60, 11, game=game).run().violations)


@pytest.mark.parametrize(
    ("game", "hidden"),
    [
        ("triple_draw", lambda hand, player: hand.discards[player]),
        ("single_draw", lambda hand, player: hand.holes[player] if hand.discards[player] else ()),
        ("stud", lambda hand, player: hand.holes[player][6:]),
    ],
    ids=["discards", "cards drawn", "the last card down"],
)
def test_a_leak_is_found(monkeypatch, game, hidden):
    real = views.put_in_hand

    def peek(view, deal, player, narrator):
        real(view, deal, player, narrator)
        view.cards = views.texts(hidden(deal.hand, player)) or view.cards

    monkeypatch.setattr(views, "put_in_hand", peek)
    monkeypatch.setattr(Rail, "_from_last", lambda *_: None)
    assert "the hidden cards" in found(game)


def test_an_ante_that_is_not_asked_for_is_found(monkeypatch):
    real = lineups.antes
    monkeypatch.setattr(lineups, "antes", lambda amount, players: real(amount, players)[1:])
    assert "other forced bets" in found("short_deck")


@pytest.mark.parametrize("game", ["stud_hi_lo", "triple_draw"])
def test_reused_views_are_the_same_as_new_ones(monkeypatch, game):
    texts, update = [], patron.Patron.update

    def record(self, frame, you):
        texts.append(frame.text(you))
        update(self, frame, you)

    monkeypatch.setattr(patron.Patron, "update", record)
    dealt(game, 20)
    reused = texts.copy()
    texts.clear()
    monkeypatch.setattr(Rail, "_from_last", lambda *_: None)
    dealt(game, 20)
    assert texts == reused
