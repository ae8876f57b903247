"""A final and its flights open together, or not at all."""

import asyncio
from contextlib import suppress

import pytest
from msgspec.structs import replace

from floorman.refusal import Refusal
from floorman.runtime.live import LiveRoom, now_ms
from floorman.store.memory import MemoryStore
from floorman.store.seal import KEY_BYTES, Seal
from floorman.tournament.plan import Flight, Plan
from floorman.views.wire import Person
from tests.cardroom import MINUTE
from tests.games.tournament.directing import LEVELS
from tests.venue.running import programme


class Witnessed(MemoryStore):
    def __init__(self):
        super().__init__(Seal(bytes(KEY_BYTES)))
        self.games_by_commit = []

    def commit(self, batch):
        self.games_by_commit.append({entry.game for entry in batch.entries})
        return super().commit(batch)


async def open_major(store, second_flight_in):
    """Gives the final or the refusal, and the tournaments that are then open."""
    plan = Plan(name="Major", levels=LEVELS, starting_stack=1000, buy_in=100)
    final = replace(plan, flights=2, first_level=2, starts_at=now_ms() + 90 * MINUTE)
    flights = [
        replace(plan, flight=Flight(0, 1), starts_at=now_ms() + minutes * MINUTE)
        for minutes in (10, second_flight_in)
    ]
    live = LiveRoom(store, lambda member: Person(member, "Somebody"))
    await live.start()
    try:
        answer = await live.open_with_flights(final, flights, by=1)
    except Refusal as refusal:
        answer = refusal
    await live.stop()
    return answer, set(live.room.tournaments)


def test_no_crash_can_come_between_a_final_and_its_flights():
    store = Witnessed()
    assert asyncio.run(open_major(store, 20)) == (1, {1, 2, 3})
    assert store.games_by_commit == [{1, 2, 3}]


def test_a_refused_flight_leaves_no_final_waiting():
    refusal, still_open = asyncio.run(open_major(Witnessed(), -20))
    assert ("past" in refusal.reason, still_open) == (True, set())


@pytest.mark.parametrize(("second_buy_in", "left_open"), [(100, {1, 2, 3}), (5, set())])
def test_so_do_those_with_real_cards(second_buy_in, left_open):
    store = Witnessed()
    flights = [programme(flight=Flight(0, 1), buy_in=buy_in) for buy_in in (100, second_buy_in)]

    async def open_them():
        live = LiveRoom(store, lambda member: Person(member, "Somebody"))
        await live.start()
        with suppress(Refusal):
            await live.open_with_flights(programme(flights=2, first_level=2), flights, by=1)
        await live.stop()
        return set(live.room.venue)

    assert asyncio.run(open_them()) == left_open
    assert store.games_by_commit[0] == (left_open or {1, 2})
