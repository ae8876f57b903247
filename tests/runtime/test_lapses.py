"""A clock that jumps, or a disk that stalls, costs nobody a turn and lets nothing be done twice."""

import asyncio

import pytest

from floorman.runtime import live
from floorman.runtime.live import LiveRoom
from floorman.views.wire import Person
from tests.cardroom import MINUTE
from tests.games.tournament.directing import Tourney


@pytest.mark.parametrize(
    ("change_ms", "is_noticed"), [(60 * MINUTE, True), (-60 * MINUTE, True), (3000, False)]
)
def test_after_a_lapse_the_player_to_act_has_a_whole_turn(club, monkeypatch, change_ms, is_noticed):
    club.open()
    club.start(1, 2, 3)
    monkeypatch.setattr(live, "now_ms", lambda: club.now)
    monkeypatch.setattr(live, "RETRY_SECONDS", 0)

    async def clock_after_the_change():
        running = LiveRoom(club.store, lambda member: Person(member, "Somebody"))
        await running.start()
        await running.read(len)
        club.now += change_ms
        running.room.when_durable(lambda _: None)
        await asyncio.sleep(0)
        while not running.is_ready:  # noqa: ASYNC110
            await asyncio.sleep(0)
        clock = await running.read(lambda games: games[1].tables[1].clock)
        await running.stop()
        return clock

    clock = asyncio.run(clock_after_the_change())
    began_at = club.now if is_noticed else club.now - change_ms
    assert (clock.kind, clock.ends_at - clock.length_ms) == ("turn", began_at)


def test_a_retry_is_known_for_one_though_the_clock_has_jumped_twice(club):
    club.open()
    club.start(1, 2, 3)
    club.do(1, "sit_out", id="retried")
    for jump in "ab":
        club.now += 60 * MINUTE
        club.restart()
        club.do(2, "sit_out" if jump == "a" else "sit_in")
        assert club.refused(1, "sit_out", id="retried").code == "repeated"


def test_a_table_that_closed_before_the_clock_went_back_does_not_shorten_a_level(club):
    tourney = Tourney(club)
    tourney.start(9, seats=4)
    tourney.bust(at=2)
    tourney.next_hands()
    tourney.next_hands()
    assert tourney.game.open_tables == {1, 2}
    level_left = tourney.director.alarms["level"] - club.room.last_changed_at(club.game_id)
    club.now -= 60 * MINUTE
    for _ in range(2):
        tourney.restart()
        for member in tourney.director.players:
            club.screen(member, 0)
        assert tourney.director.alarms.get("level") == club.now + level_left
