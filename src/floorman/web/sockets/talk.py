"""Chat at a table."""

import itertools

from floorman.games.cash.chat import check_chat
from floorman.games.machine import Actor, TableKey
from floorman.office.members import Member
from floorman.office.office import Office
from floorman.office.rate_limit import RateLimit
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.views import wire
from floorman.views.table import table_key


class Talk:
    def __init__(self, office: Office) -> None:
        self._office = office
        self._rate = RateLimit("messages", burst=5, every_seconds=2)
        self._ids = itertools.count(now_ms())

    async def say(self, member: Member, said: wire.Say) -> None:
        table = table_key(said.table)
        game = self._office.door.game(member, table[0])
        check_chat(game, table[1], Actor(member.id, member.staff))
        text = " ".join(said.text.split())
        if not text:
            raise Refusal("malformed", "There is nothing in that message.")
        self._rate.spend(member.id)
        person = self._office.directory.person(member.id)
        chat = wire.Chat(said.table, next(self._ids), person, text, now_ms())
        self._office.live.room.broadcast(table, chat)

    async def recent(self, table: TableKey) -> list[wire.Chat]:
        """What a new viewer is sent after the table itself."""
        return []
