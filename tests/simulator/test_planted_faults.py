"""Each test breaks the room in one way, and the simulator must say so."""

import pytest

from floorman.games.cash import hands, moves, waiting
from floorman.hand import showdown
from floorman.runtime.deadlines import Deadlines
from floorman.runtime.receipts import Receipts
from floorman.runtime.room import Room
from floorman.simulator import inspector
from floorman.simulator.premises import InMemory
from floorman.simulator.simulation import Simulation
from floorman.table import blinds, play
from floorman.views import betting
from floorman.views import table as views


def found():
    """This seed opens large tables, where most of the faults soon show."""
    return " ".join(Simulation(InMemory(), 6, 1500, 44).run().violations)


@pytest.fixture
def after(monkeypatch):
    """Follow each call of a function with `spoil(result, *arguments)`."""

    def patch(owner, name, spoil):
        real = getattr(owner, name)

        def spoiled(*arguments):
            result = real(*arguments)
            spoil(result, *arguments)
            return result

        monkeypatch.setattr(owner, name, spoiled)

    return patch


def test_a_lost_chip(after):
    def drop_a_chip(shares, *_):
        shares[0] -= 1

    after(showdown, "split", drop_a_chip)
    assert "in its account" in found()


def test_a_hold_that_is_not_given_back(monkeypatch):
    monkeypatch.setattr(Room, "_release", lambda *_: None)
    assert "still holds" in found()


def test_csh_1_a_skipped_big_blind(after):
    def skip(lineup, *_):
        if len(lineup.dealt) > 4 and not lineup.bought_button:
            lineup.bigs = blinds.clockwise(lineup.dealt, lineup.bigs[-1])[:1]

    after(blinds, "next_hand", skip)
    violations = found()
    assert "when it was due from" in violations


def test_a_skipped_small_blind(after):
    after(blinds, "_rotate", lambda lineup, *_: lineup.smalls.clear())
    assert "took the small blind from seats []" in found()


def test_hnd_5_a_big_blind_twice_running(monkeypatch):
    real = blinds.next_hand

    def stay(table, rules, straddle):
        if len(ready := table.ready()) == 2 and table.big_blind in ready:
            return blinds._behind(table.big_blind, ready)
        return real(table, rules, straddle)

    monkeypatch.setattr(blinds, "next_hand", stay)
    assert "twice running" in found()


def test_csh_5_a_missed_blind_that_is_forgiven(monkeypatch):
    real = blinds._price_of_entry
    monkeypatch.setattr(
        blinds, "_price_of_entry", lambda debt, rules: [] if debt == "both" else real(debt, rules)
    )
    assert "without the big blind that it owed" in found()


def test_csh_4_a_newcomer_who_is_charged_twice(after):
    after(blinds, "_price_of_entry", lambda owed, *_: owed.extend(owed))
    assert "that it did not owe" in found()


def test_csh_17_moving_away_from_the_blinds_for_nothing(monkeypatch):
    monkeypatch.setattr(moves, "owes_after_move", lambda table, old, new: blinds.Owes(new, "free"))
    assert "that it owed" in found()


def test_a_table_that_never_deals(monkeypatch):
    monkeypatch.setattr(hands, "may_deal", lambda table, *_: len(table.ready()) > 2)
    assert "two players are ready, and no deal is coming" in found()


def test_a_hand_with_no_clock(monkeypatch):
    real = play.set_clock
    monkeypatch.setattr(
        play, "set_clock", lambda table, kind, *rest: kind == "turn" or real(table, kind, *rest)
    )
    assert "no clock is running" in found()


def test_a_deadline_that_the_room_forgets(monkeypatch):
    real = Deadlines.note
    monkeypatch.setattr(Deadlines, "note", lambda self, key, at: key[0] == 2 or real(self, key, at))
    assert "a deadline has passed unnoticed" in found()


def test_csh_15_a_list_that_is_not_called(monkeypatch):
    monkeypatch.setattr(waiting, "table_for", lambda *_: None)
    assert "has a list, and a free seat" in found()


def test_a_table_that_freezes(monkeypatch):
    monkeypatch.setattr(play, "_keep_unused_bank", lambda *_: 1 / 0)
    assert "Act froze table" in found()


def test_a_repeated_command_that_is_done_again(monkeypatch):
    monkeypatch.setattr(Receipts, "has", lambda *_: False)
    violations = found()
    assert "done twice" in violations or "though it was done" in violations


def test_a_refused_command_that_changes_something(monkeypatch):
    real = play.act

    def act(table, seat, *rest):
        table.seat(seat).buy_ins += 1
        real(table, seat, *rest)

    monkeypatch.setattr(play, "act", act)
    monkeypatch.setattr(inspector, "BATCHES_REBUILT", 0)
    assert "the refused Act" in found()


def test_a_change_that_is_not_in_the_log(after):
    after(hands, "hand_ended", lambda _, game, table, step: table.recent.append((1, 1, 1)))
    assert "is not the same when rebuilt" in found()


def test_a_card_that_leaks(after):
    def peek(_, view, deal, player, narrator):
        if view.state == "folded":
            view.cards = views.texts(deal.hand.holes[player])

    after(betting, "put_in_hand", peek)
    assert "the hidden cards" in found()
