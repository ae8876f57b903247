"""Each test breaks a tournament in one way, and the simulator must say so."""

import re

import pytest
from msgspec.structs import replace

from floorman.games.tournament import hands, seating, upkeep
from floorman.rules.loading import amended, preset
from floorman.simulator.premises import InMemory
from floorman.simulator.simulation import Simulation
from floorman.simulator.tournaments import desk, formats
from floorman.table import blinds, dealing
from floorman.tournament import bounties, cancelling, events, places

RULES = amended(
    preset("standard"), {"tournament.paid_percent": 35, "tournament.hand_for_hand_within": 4}
)


def found():
    for seed in range(25):
        if violations := Simulation(InMemory(), seed, 1, 17, RULES, "tournament").run().violations:
            return " ".join(violations)
    return ""


@pytest.fixture
def instead(monkeypatch):
    """Call `spoiled(real, *arguments)` in place of a function."""

    def patch(owner, name, spoiled):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: spoiled(real, *arguments))

    return patch


def test_a_chip_lost_in_a_move(instead):
    def drop_a_chip(real, *arguments):
        seat, table = real(*arguments)
        return replace(seat, stack=seat.stack - 1), table

    instead(seating, "stand_up", drop_a_chip)
    assert "chips in play" in found()


def test_a_place_given_twice(monkeypatch):
    monkeypatch.setattr(
        places, "Placed", lambda tie, n, lost: events.Placed(tie, n - (n == 12), lost)
    )
    assert "did not give each place once" in found()


def test_trn_20_the_smaller_stack_placed_higher(instead):
    instead(places, "rank_busts", lambda real, *arguments: real(*arguments)[::-1])
    assert "to the smaller stack of one hand" in found()


def test_trn_22_two_prizes_that_change_places(instead):
    instead(places, "prize_for", lambda real, at, place: real(at, {2: 3, 3: 2}.get(place, place)))
    assert re.search("for place [23], when", found())


def test_trn_29_a_bounty_that_is_never_paid(monkeypatch):
    monkeypatch.setattr(formats, "FORMATS", ("bounty",))
    for module in bounties, places:
        monkeypatch.setattr(module, "pay_bounty", lambda *_: None)
    assert "made the bounties 0" in found()


def test_flt_5_a_refund_that_ignores_the_stacks(instead, monkeypatch):
    monkeypatch.setattr(desk, "CANCELS", 0.3)
    instead(
        cancelling, "share_pool", lambda real, n, pool, chips, due: real(n, pool, chips[::-1], due)
    )
    assert "refunded" in found()


def test_trn_14_tables_that_are_not_evened(monkeypatch):
    monkeypatch.setattr(seating, "_even_out", lambda game, step: None)
    violations = found()
    assert "while another table has" in violations or "has made its moves" in violations


def test_hnd_5_a_big_blind_twice_running(instead):
    def stay(real, table):
        heads_up = len(ready := table.ready()) == 2 and table.big_blind in ready
        return blinds._behind(table.big_blind, ready) if heads_up else real(table)

    instead(blinds, "dead_button", stay)
    assert "twice running" in found()


def test_trn_11_a_hand_between_the_button_and_the_small_blind(instead):
    instead(blinds, "dead_button", lambda real, table: replace(real(table), dealt={*table.ready()}))
    assert "between the button and the blinds" in found()


def test_trn_17_a_hand_under_a_hold(instead):
    def regardless(real, game, table):
        return real(game, table) or (
            game.director.holds == ["floor"] and hands.can_deal(game, table)
        )

    instead(hands, "may_deal", regardless)
    assert "under a hold" in found()


def test_trn_18_a_table_that_does_not_wait_for_the_others(instead):
    def regardless(real, game, table):
        free = game.director.hand_for_hand and not game.director.holds
        return real(game, table) or (free and hands.can_deal(game, table))

    instead(hands, "may_deal", regardless)
    assert "a hand ahead of" in found()


def test_trn_19_an_all_in_that_is_not_held(instead):
    def unheld(real, table, button, seats, setup, customs, *rest):
        real(table, button, seats, setup, replace(customs, holds_all_in=False), *rest)

    instead(dealing, "deal_hand", unheld)
    assert "all-in before table" in found()


def test_a_break_whose_clock_never_starts(instead):
    def wait(real, game, step):
        (seating.balance if "break" in game.director.holds else real)(game, step)

    instead(upkeep, "_keep_running", wait)
    assert "no clock is running" in found()


def test_a_table_that_freezes(monkeypatch):
    monkeypatch.setattr(hands, "_bust", lambda *_: 1 / 0)
    assert "frozen by" in found()


def test_a_change_that_is_not_in_the_log(instead):
    def unlogged(real, game, table, step):
        game.director.talks += 1
        real(game, table, step)

    instead(hands, "start_hand", unlogged)
    assert "is not the same when rebuilt" in found()
