from collections import Counter

import pytest

from floorman.games.cash import events as cash
from floorman.games.cash.state import CashGame
from floorman.games.events import Announced, PollEnded
from floorman.hand.events import CalledOff
from floorman.rules.loading import PRESETS, preset
from floorman.runtime.rail import Rail
from floorman.simulator import floor, patron, simulation
from floorman.simulator.premises import InMemory
from floorman.simulator.simulation import Simulation
from floorman.table import events as table


@pytest.mark.parametrize("rules", PRESETS)
def test_every_check_holds_under_each_preset(rules):
    outcome = Simulation(InMemory(), PRESETS.index(rules), 120, 22, preset(rules)).run()
    assert (outcome.hands, outcome.violations) == (120, [])


@pytest.mark.parametrize(("hands", "players"), [(1, 66), (40, 2), (25, 3), (30, 300)])
def test_it_deals_exactly_the_hands_asked_for_in_a_room_of_any_size(hands, players):
    outcome = Simulation(InMemory(), 5, hands, players).run()
    assert (outcome.hands, outcome.violations) == (hands, [])


def test_another_seed_is_another_game():
    assert len({Simulation(InMemory(), seed, 5, 6).run().digest for seed in (1, -1, 2, 1)}) == 3


def situations_in(game: CashGame, command, news):
    yield type(command).__name__
    for events in news.values():
        for event in events:
            yield type(event).__name__
            match event:
                case table.HandStarted(setup=setup):
                    terms = game.terms
                    yield from (setup.limit, f"{terms.seats} seats", terms.book.partition(":")[0])
                    yield f"{terms.rules.cash.button} button"
                    yield f"rules {terms.rules.name}"
                    yield from (post.kind for post in setup.posts)
                    posts = {(post.player, post.kind) for post in setup.posts}
                    if {(0, "big_blind"), (0, "dead")} <= posts:
                        yield "button bought"
                    if setup.bomb_pot:
                        yield "bomb pot"
                    if len(game.open_tables) > 1:
                        yield "several tables"
                case table.HandSettled(stacks) if 0 in stacks:
                    yield "bust"
                case table.SatOut(timed_out=True):
                    yield "timed out"
                case table.ClockSet(kind):
                    yield f"clock {kind}"
                case table.Unseated(why=why):
                    yield f"unseated {why}"
                case CalledOff(why):
                    yield why
                case Announced(kind=kind, text=text):
                    yield f"announced {kind} {text}".strip()
                case PollEnded(outcome=outcome):
                    yield f"vote {outcome}"
                case cash.Requested(request) if request.agreed:
                    yield "swap agreed"
                case cash.Expected(coming=True):
                    yield "table change granted"


SITUATIONS = {
    *("no_limit", "pot_limit", "fixed_limit", "money", "play", "tab", "several tables"),
    *(f"{seats} seats" for seats in range(2, 10)),
    *(f"rules {name}" for name in PRESETS),
    *("moving button", "dead button", "ante", "post", "dead", "straddle", "button bought"),
    *("Sit", "Leave", "SitOut", "SitIn", "TopUp", "bust", "Raked", "Listed", "CalledToSeat"),
    *("chop", "RanTwice", "Show", "Rabbit", "SeatChanged", "swap agreed", "table change granted"),
    *("timed out", "clock bank", "clock extra", "void", "bomb pot", "vote passed", "vote failed"),
    *(f"unseated {why}" for why in ("left", "removed", "away", "moved", "closed")),
    *(f"announced {kind}" for kind in ("approved", "declined", "pause", "change", "penalty")),
    *("announced fine abuse", "announced fine manners", "BreakTable", "CloseGame", "Arrived"),
    *(
        f"{what} {moment}"
        for what in ("stalls", "disconnects", "leaves")
        for moment in ("on turn", "in the blinds", "all-in")
    ),
    *(f"refused: {code}" for code in ("stale", "repeated", "illegal", "forbidden", "funds")),
    *("restart", "resync", "rebuilt", "decided ahead of the store"),
}


def situations_with(seed):
    run, seen = Simulation(InMemory(), seed, 1000, 99), Counter()

    def count(game, command, news):
        seen.update(situations_in(game, command, news))
        seen["decided ahead of the store"] += run.house.is_storing

    run.house.observers.append(count)
    assert run.run().violations == []
    assert run.house.inspector.sight.messages_read > 100
    return seen + run.house.inspector.tally


def test_it_reaches_every_situation():
    # Seed 1 goes first: few others close a stake into a lower one this soon.
    missing, seeds = set(SITUATIONS), [0, *range(2, 12), 1]
    while missing and seeds:
        missing -= situations_with(seeds.pop()).keys()
    assert missing == set()


def test_a_frantic_room_and_its_reused_views_are_the_same_as_new_ones(monkeypatch):
    monkeypatch.setattr(patron, "WHIM", 0.7)
    monkeypatch.setattr(patron, "UPSET_IN_BLINDS", 0.1)
    monkeypatch.setattr(floor, "STEPS_IN", 0.4)
    monkeypatch.setattr(simulation, "RESTARTS_A_MINUTE", 0.1)

    def everything_sent():
        texts, update = [], patron.Patron.update

        def record(self, frame, you):
            texts.append(hash(frame.text(you)))
            update(self, frame, you)

        with monkeypatch.context() as patch:
            patch.setattr(patron.Patron, "update", record)
            assert Simulation(InMemory(), 3, 250, 33).run().violations == []
        return texts

    reused = everything_sent()
    monkeypatch.setattr(Rail, "_from_last", lambda *_: None)
    assert everything_sent() == reused
