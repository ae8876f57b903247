"""A retry that the door would now turn away, as when its game has closed, may have been done."""

import asyncio

from sqlalchemy import select

from floorman.office.rate_limit import RateLimit
from floorman.refusal import Outage, Refusal
from floorman.runtime.outbox import Reply
from floorman.runtime.receipts import repeated
from floorman.runtime.room import Room
from floorman.store.database import Database
from floorman.store.schema import receipts

_NO_DATABASE = "The room cannot reach its database. Check later if this went through."


class Retries:
    def __init__(self, database: Database, room: Room) -> None:
        self._database, self._room = database, room
        self._looks = RateLimit("requests", burst=20, every_seconds=1)
        """By member. Receipts have no index, because each commit would pay for it."""
        self._looking: set[asyncio.Task[None]] = set()

    def refuse(
        self, game: int, member: int, command_id: str, refusal: Refusal, reply: Reply
    ) -> None:
        """With `refusal`, or as "repeated". Of another node's game, only the store can say."""
        if self._room.has_done(game, member, command_id):
            return self._room.when_durable(reply, repeated())
        if not command_id or self._room.is_ours(game) or refusal.code == "unavailable":
            return reply(refusal)
        try:
            self._looks.spend(member)
        except Refusal:
            return reply(refusal)
        task = asyncio.create_task(self._look(game, member, command_id, refusal, reply))
        self._looking.add(task)
        return task.add_done_callback(self._looking.discard)

    async def _look(
        self, game: int, member: int, command_id: str, refusal: Refusal, reply: Reply
    ) -> None:
        def is_stored() -> bool:
            found = select(receipts.c.id).filter_by(game=game, member=member, command=command_id)
            with self._database.read() as connection:
                return connection.scalar(found.limit(1)) is not None

        try:
            reply(repeated() if await asyncio.to_thread(is_stored) else refusal)
        except Outage:
            reply(Refusal("unavailable", _NO_DATABASE))
