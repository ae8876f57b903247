"""With `--faults` every check holds, and each new one fails when the room is broken for it."""

from collections import Counter
from functools import partial

import pytest

from floorman.games.cash import upkeep
from floorman.hand import betting
from floorman.runtime.outbox import Outbox
from floorman.runtime.receipts import Receipts
from floorman.runtime.room import Room
from floorman.simulator import simulation
from floorman.simulator.agenda import MINUTE
from floorman.simulator.faults import house, odds
from floorman.simulator.premises import InMemory
from floorman.simulator.simulation import Simulation
from floorman.store.memory import MemoryStore
from floorman.table import play


def test_every_fault_is_injected_and_every_check_holds(monkeypatch):
    for fault, usual in odds.ODDS.items():
        monkeypatch.setitem(odds.ODDS, fault, max(usual, 0.003))
    injected = Counter()
    for seed, kind in enumerate(["cash", "tournament", "mixed"]):
        outcome = Simulation(InMemory(), seed, 40, 9, kind=kind, game="all", faults=True).run()
        assert outcome.violations == []
        assert outcome.hands == 40 if kind == "cash" else outcome.hands >= 40
        injected.update(outcome.faults)
    assert set(+injected) == set(odds.ODDS)


@pytest.fixture
def found(monkeypatch):
    """What the checks say of a room where only these faults strike, and often."""

    def run(*faults):
        for fault in odds.ODDS:
            often = 0.3 if fault.endswith("answer") else 0.03
            monkeypatch.setitem(odds.ODDS, fault, often * (fault in faults))
        monkeypatch.setattr(simulation, "RESTARTS_A_MINUTE", 0)
        for seed in range(8):
            if violations := Simulation(InMemory(), seed, 60, 14, faults=True).run().violations:
                return " ".join(violations)
        return ""

    return run


def test_an_answer_before_the_commit(found, monkeypatch):
    monkeypatch.setattr(Outbox, "reply", lambda _, reply, refusal: reply(refusal))
    assert "answered before it was stored" in found()


def test_a_view_before_the_commit(found, monkeypatch):
    real = Outbox.then

    def then(outbox, action):
        is_view = isinstance(action, partial) and action.func.__name__ == "_tell"
        return action() if is_view else real(outbox, action)

    monkeypatch.setattr(Outbox, "then", then)
    assert "told member" in found()


def test_a_disk_that_says_it_has_stored_and_has_not(found, monkeypatch):
    real = MemoryStore.load

    def load(store, game):
        parts = real(store, game)
        if parts and parts[-1].entries:
            parts[-1].entries.pop()
            parts[-1].seq -= 1
        return parts

    monkeypatch.setattr(MemoryStore, "load", load)
    assert "the store has lost entry" in found("crash after telling")


def test_receipts_that_are_not_stored(found, monkeypatch):
    monkeypatch.setattr(MemoryStore, "receipts", lambda *_, **__: [])
    assert "is not in the store" in found("crash after telling")


def was_done_again(violations):
    return "done twice" in violations or "though it was done" in violations


def test_receipts_that_a_restart_forgets(found, monkeypatch):
    monkeypatch.setattr(Receipts, "recall", lambda *_: [])
    assert was_done_again(found("crash after a commit"))


def test_receipts_that_expire_because_the_clock_jumps(found, monkeypatch):
    real = Receipts.recall
    monkeypatch.setattr(Receipts, "recall", lambda self, stored, now: real(self, stored, 0))
    assert was_done_again(found("clock jump forward", "lost answer"))


def test_a_hold_that_a_crash_leaves_behind(found, monkeypatch):
    monkeypatch.setattr(MemoryStore, "holds", lambda _: [])
    assert "still holds" in found("crash after a commit")


def test_a_chip_that_goes_astray_when_a_commit_fails(found, monkeypatch):
    real = Room.failed

    def failed(room):
        room._store.balances["play", "member:2"] -= 1
        real(room)

    monkeypatch.setattr(Room, "failed", failed)
    assert "the play book is out by -1" in found("failed commit that landed")


def test_a_turn_that_runs_on_while_the_room_is_down(found, monkeypatch):
    monkeypatch.setattr(play, "restart_clock", lambda *_: None)
    assert "downtime cost member" in found("crash before a commit")


def test_a_restart_that_folds_whoever_was_to_act(found, monkeypatch):
    def fold(table, now):
        if play.seat_to_act(table) is not None:
            betting.fold(table.deal.hand)
            play.move_on(table, now)

    monkeypatch.setattr(play, "restart_clock", fold)
    assert "a restart folded member" in found("crash before a commit")


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        ("clock jump forward", "downtime cost member"),
        ("stalled commit", "downtime cost member"),
        ("clock jump back", "waits for a clock that was set back"),
    ],
)
def test_a_lapse_that_the_room_does_not_notice(found, monkeypatch, fault, named):
    monkeypatch.setattr(house, "is_lapse", lambda *_: False)
    assert named in found(fault)


def test_a_room_that_never_gets_going_again(found, monkeypatch):
    monkeypatch.setattr(simulation, "LONGEST_LULL_MS", 10 * MINUTE)
    monkeypatch.setattr(upkeep, "AFTER_DOWNTIME_MS", 600 * MINUTE)
    assert "neither dealt nor closed" in found("failed commit")
