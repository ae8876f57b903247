"""One running room: its database, its games, its people and its settings."""

import asyncio
import socket
from collections.abc import Callable, Sequence
from datetime import date
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from floorman.games.commands import Command
from floorman.games.machine import TableKey
from floorman.office.deeds import Deeds
from floorman.office.door import Door
from floorman.office.members import Directory, Member, outdated
from floorman.office.recurrence import today_in
from floorman.office.settings import load_settings, save_settings
from floorman.office.tidings import Tidings
from floorman.office.turns import Turns
from floorman.refusal import Refusal
from floorman.runtime.live import LiveRoom, now_ms
from floorman.store.folder import Folder
from floorman.store.hands import game_head
from floorman.store.sql import SqlStore
from floorman.tournament.state import Director
from floorman.views import wire
from floorman.views.table import People

P = ParamSpec("P")
T = TypeVar("T")

READS_AT_ONCE = 8
"""More would take the connections that commits, rounds and the event loop need."""
_OVER_KEPT = 16
"""Tournaments that are over, kept in memory for the crowd that reads their results."""


class Office:
    """Use it from the event loop. A look-up by key may read `database` there; nothing else may."""

    def __init__(self, folder: Folder, nats: Sequence[str] = ()) -> None:
        self.database = folder.database
        self.seal = folder.seal
        self.live = _live_room(folder, lambda member: self.directory.person(member), nats)
        self.tidings = Tidings(self.live)
        self.everywhere = everywhere = self.tidings.everywhere
        self.directory: Directory = Directory(self.database, everywhere)
        self.reload_settings = everywhere("settings", self._read_settings)
        """After a change to them."""
        self.tidings.when_missed += [self._read_settings, self._check_directory]
        self.deeds = Deeds(self.database)
        self.door = Door(self.database, self.live.room, self.deeds, lambda: self.settings)
        self.opening_game = Turns("opening", self.database, self.live, self._read_settings)
        self.backups_folder = folder.path.absolute() / "backups"
        self.announced: list[wire.Announcement] = []
        """What the tables were last told is showing."""
        self.maintenance_told = (0, 0)
        self._reading = asyncio.Semaphore(READS_AT_ONCE)
        self._over: dict[int, Director] = {}
        self._read_settings()

    async def read(
        self, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def run() -> T:
            with self.database.read() as connection:
                return job(connection, *args, **kwargs)

        async with self._reading:
            return await asyncio.to_thread(run)

    async def write(
        self, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `job` in one transaction: durable on return, undone if it raises."""

        def run() -> T:
            with self.database.write() as connection:
                return job(connection, *args, **kwargs)

        return await asyncio.to_thread(run)

    async def submit(
        self, member: Member, table: TableKey, command: Command, command_id: str = ""
    ) -> None:
        """A person's command, through the door. Returns once durable, or raises its refusal."""
        answers: asyncio.Queue[Refusal | None] = asyncio.Queue()
        self.door.submit(member, table, command, command_id, answers.put_nowait)
        if refusal := await answers.get():
            raise refusal

    async def director(self, member: Member, number: int) -> Director:
        """Of a tournament that the member may see. An open one's runs ahead of the store."""
        game = self.live.room.tournaments.get(number)
        head = game.director if game else self._over.get(number)
        if head is None:
            # It may have closed in the commit in hand.
            await self.live.durable()
            stored = await self.read(game_head, number)
            if not isinstance(stored, Director):
                raise Refusal("not_found", "That is not a tournament.")
            head = stored
            if head.closed:
                self._over = dict([*self._over.items(), (number, head)][-_OVER_KEPT:])
        self.door.check_tournament(member, number, head)
        return head

    def today(self) -> date:
        return today_in(self.settings.time_zone, now_ms())

    async def change_settings(self, **changes: object) -> None:
        await self.write(save_settings, **changes)
        self.reload_settings()

    async def _check_directory(self) -> None:
        self.directory.forget_here(*await self.read(outdated, self.directory.known()))

    def _read_settings(self) -> None:
        with self.database.read() as connection:
            self.settings = load_settings(connection)


def _live_room(folder: Folder, people: People, nats: Sequence[str]) -> LiveRoom:
    if not folder.database.is_postgres:
        return LiveRoom(SqlStore(folder.database, folder.seal), people)
    from floorman.runtime.cluster.node import LiveNode

    place = f"{socket.gethostname()}:{folder.path.resolve()}"
    return LiveNode(folder.database, folder.seal, people, place, list(nats))
