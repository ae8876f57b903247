"""The demo's regulars in a live room, with every wait cut short."""

import asyncio

import pytest
from msgspec.structs import replace

from floorman.games.cash import upkeep
from floorman.games.commands import Leave, Sit
from floorman.games.machine import Actor
from floorman.games.terms import Terms
from floorman.money.transfers import PLAY
from floorman.office.open_games import plays
from floorman.refusal import Outage
from floorman.runtime.live import LiveRoom
from floorman.scripted import demo, entrants
from floorman.simulator.premises import InMemory
from floorman.table import dealing, play
from floorman.tournament.plan import Level, Plan
from floorman.views.wire import Person

CAST, VISITOR = [1, 2, 3], 4


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(demo, "THINK_SECONDS", (0, 0.002))
    monkeypatch.setattr(demo, "LOOK_ROUND_SECONDS", 0.01)
    monkeypatch.setattr(demo, "COME_BACK_SECONDS", 0)
    for name in "CLEAR_MS", "CLEAR_SHOWDOWN_MS", "RUN_OUT_MS":
        monkeypatch.setattr(play, name, 2)
    for name in "NEXT_HAND_MS", "FIRST_HAND_MS", "AFTER_DOWNTIME_MS":
        monkeypatch.setattr(upkeep, name, 2)
    # The visitor never acts.
    customs, quick = dealing.customs, {"turn_ms": 300, "extra_ms": 0, "bank_ms": 0}
    monkeypatch.setattr(dealing, "customs", lambda *rules: replace(customs(*rules), **quick))


class Visitor:
    member, floor = VISITOR, False

    def send(self, message):
        pass

    def update(self, frame, you):
        pass


async def until(holds):
    async with asyncio.timeout(30):
        for _ in iter(lambda: bool(holds()), True):
            await asyncio.sleep(0.002)


def with_demo(story):
    async def run():
        premises = InMemory()
        premises.enrol(["name"] * 4, 0)
        live = LiveRoom(premises.store, lambda m: Person(m, f"P{m}", scripted=m in CAST))
        await live.start()
        game = await live.open_game(Terms(name="Demo", small_blind=5, big_blind=10, seats=4))

        async def refill(member):
            premises.pay_in(PLAY, member, 1000, 0, 0)

        playing = asyncio.create_task(demo.Demo(live).run({game: CAST}, refill))
        try:
            await story(live, lambda: live.room.games[game].tables[1])
            assert not playing.done()
        finally:
            playing.cancel()
            await live.stop()

    asyncio.run(run())


def test_they_sit_down_and_play_and_carry_on_after_a_resync():
    async def story(live, table):
        await until(lambda: table().hands > 20)
        live.room._audience.start_again()
        dealt = table().hands
        await until(lambda: table().hands > dealt + 5)

    with_demo(story)


def test_one_gets_up_when_the_table_is_full_and_comes_back():
    async def story(live, table):
        await until(lambda: table().players() == 3)
        await live.submit((1, 1), Actor(VISITOR), Sit(1000))
        await until(lambda: table().players() < 4)
        await live.submit((1, 1), Actor(VISITOR), Leave())
        await until(lambda: table().seat_of(VISITOR) is None and table().players() == 3)

    with_demo(story)


def test_they_rest_until_a_person_watches(monkeypatch):
    async def story(live, table):
        await until(lambda: table().hands > 1)
        monkeypatch.setattr(demo, "REST_AFTER_SECONDS", 0.05)
        await until(lambda: not table().ready() and table().clock is None)
        assert table().players() == 3
        dealt = table().hands
        live.room.watch(Visitor(), (1, 1))
        await until(lambda: table().hands > dealt + 1)

    with_demo(story)


@pytest.mark.parametrize("kind", ["regulars", "entrants"])
def test_they_outlast_a_store_that_cannot_be_written(monkeypatch, caplog, kind):
    monkeypatch.setattr("floorman.runtime.live.RETRY_SECONDS", 0.01)
    monkeypatch.setattr(entrants, "THINK_SECONDS", (0, 0.002))
    premises, failures = InMemory(), []
    premises.enrol(["name"] * 4, 0)

    def fail(writer):
        failures.append(writer)
        raise Outage("The disk is full.")

    async def refill(member):
        if "commit" not in failures:
            fail("refill")

    async def run():
        live = LiveRoom(premises.store, lambda m: Person(m, f"P{m}", scripted=True))
        await live.start()
        await live.open_game(Terms(name="Demo", small_blind=5, big_blind=10, seats=6))
        levels = (Level(1, 2, 0, 5),)
        await live.open_game(Plan(name="Demo", levels=levels, starting_stack=200, series=1))
        playing = asyncio.create_task(
            demo.Demo(live).run({1: CAST}, refill)
            if kind == "regulars"
            else entrants.enter_series(live, 1, CAST, refill)
        )

        def have_joined():
            games = filter(None, map(live.room.game, (1, 2)))
            return any(all(plays(member, game) for member in CAST) for game in games)

        await until(lambda: failures)
        with monkeypatch.context() as patched:
            patched.setattr(premises.store, "commit", lambda _: fail("commit"))
            live.room.try_the_store()
            await until(lambda: failures.count("commit") > 2)
        await until(lambda: playing.done() or have_joined())
        assert not playing.done()
        playing.cancel()
        await live.stop()

    asyncio.run(run())
    caplog.clear()


def test_an_abandoned_seat_is_freed(monkeypatch):
    monkeypatch.setattr(demo, "ABANDONED_SECONDS", 0)

    async def story(live, table):
        await live.submit((1, 1), Actor(VISITOR), Sit(1000))
        assert table().seat_of(VISITOR) is not None
        await until(lambda: table().hands and table().seat_of(VISITOR) is None)

    with_demo(story)
