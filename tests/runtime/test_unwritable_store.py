"""While the store fails, and after: nobody is told what is not so."""

import asyncio
from contextlib import closing

import pytest

from floorman.games.commands import CloseGame, Sit, SitOut
from floorman.games.machine import Actor
from floorman.games.terms import Terms
from floorman.office import claims
from floorman.office.credentials import Credentials
from floorman.office.members import add_member
from floorman.office.membership import erasure
from floorman.office.office import Office
from floorman.office.stakes import open_stake
from floorman.refusal import Refusal
from floorman.runtime import live
from floorman.runtime.live import LiveRoom
from floorman.store.folder import Folder
from floorman.views.wire import Person

TERMS = Terms(name="Test", small_blind=5, big_blind=10)


async def until(look):
    async with asyncio.timeout(20):
        while not look():  # noqa: ASYNC110
            await asyncio.sleep(0.001)


def test_a_room_that_can_read_but_not_write_is_not_ready_until_it_can(club, monkeypatch, caplog):
    """Its table is idle, so no game has anything to commit after the reload."""
    monkeypatch.setattr(live, "RETRY_SECONDS", 0)
    club.open()
    club.fund(1)

    async def fill_and_free():
        running, readiness = LiveRoom(club.store, lambda member: Person(member, "P")), []

        def full(_batch):
            readiness.append(running.is_ready)
            raise OSError("disk full")

        await running.start()
        with monkeypatch.context() as patched:
            patched.setattr(club.store, "commit", full)
            with pytest.raises(Refusal, match="cannot save"):
                await running.submit((1, 1), Actor(1), Sit(1000))
            await until(lambda: len(readiness) >= 3)
        await until(lambda: running.is_ready)
        await running.stop()
        return readiness[:3]

    assert asyncio.run(fill_and_free()) == [True, False, False]
    caplog.clear()


def in_an_office(path, story):
    async def run(office):
        with office.database.write() as connection:
            owner = add_member(connection, "member", "Olive", 0, role="owner")
        await office.live.start()
        try:
            await story(office, office.directory.get(owner), await open_stake(office, TERMS, owner))
        finally:
            await office.live.stop()

    with closing(Folder(path / "room")) as folder:
        asyncio.run(run(Office(folder)))


async def code_of(attempt):
    with pytest.raises(Refusal) as refused:
        await attempt()
    return refused.value.code


def test_a_room_that_is_down_does_not_say_that_its_games_have_ended(tmp_path, monkeypatch):
    async def story(office, owner, game):
        async def watch():
            office.door.check_may_watch(owner, game)

        monkeypatch.setattr(claims, "look", lambda *_: claims.Claim(owner, owner.id, False))
        office.live.room.failed()
        for attempt in (
            watch,
            lambda: office.submit(owner, (game, 1), SitOut(), "id"),
            lambda: erasure.obstacles(office, owner),
            lambda: Credentials(office).claim("link", "correct horse"),
        ):
            assert await code_of(attempt) == "unavailable"

    in_an_office(tmp_path, story)


@pytest.mark.parametrize("on_another_node", [False, True])
def test_a_retry_is_known_for_one_after_its_game_has_closed(tmp_path, monkeypatch, on_another_node):
    async def story(office, owner, game):
        await office.submit(owner, (game, 0), CloseGame(), "first")
        if on_another_node:
            monkeypatch.setattr(office.live.room, "has_done", lambda *_: False)
            monkeypatch.setattr(office.live.room, "is_ours", lambda _: False)

        def send(command_id):
            return code_of(lambda: office.submit(owner, (game, 0), CloseGame(), command_id))

        assert [await send("first"), await send("second")] == ["repeated", "not_found"]

    in_an_office(tmp_path, story)
