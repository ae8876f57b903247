"""Chat at a table."""

from floorman.games.chat import check_chat
from floorman.games.machine import Actor, TableKey
from floorman.office import chat, sanctions
from floorman.office.members import Member
from floorman.office.office import Office
from floorman.office.rate_limit import RateLimit
from floorman.runtime.live import now_ms
from floorman.views import wire
from floorman.views.table import table_id, table_key


class Talk:
    def __init__(self, office: Office) -> None:
        self._office = office
        self._rate = RateLimit("messages", burst=5, every_seconds=2)
        self._pass_on = office.everywhere("chat", self._show)
        self.take_down = office.everywhere("chat removed", self._take_down)
        """From one table, or with None from all."""

    async def say(self, member: Member, said: wire.Say) -> None:
        """A line that is sent again succeeds, and is not posted again."""
        office, table = self._office, table_key(said.table)
        with office.database.read() as connection:
            if chat.was_said(connection, table, member.id, said.id):
                return
            sanctions.check_free_of(connection, member.id, sanctions.CHAT, now_ms())
        speaker = Actor(member.id, member.may("floor", "moderate"))
        check_chat(office.door.game(member, table[0]), table[1], speaker)
        text = chat.clean_chat(said.text)
        self._rate.spend(member.id)
        if line := await office.write(chat.add_line, table, member.id, said.id, text, now_ms()):
            self._pass_on(table, line)

    def _show(self, table: TableKey, line: chat.ChatLine) -> None:
        self._office.live.room.broadcast(table, self._message(table, line))

    def _take_down(self, table: TableKey | None, removed: wire.ChatRemoved) -> None:
        if table:
            self._office.live.room.broadcast(table, removed)
        else:
            self._office.live.room.notify_all(removed)

    def recent(self, table: TableKey) -> list[wire.Chat]:
        """What a new viewer is sent after the table itself."""
        with self._office.database.look_up() as connection:
            lines = chat.latest_lines(connection, table)
        return [self._message(table, line) for line in lines]

    def _message(self, table: TableKey, line: chat.ChatLine) -> wire.Chat:
        person = self._office.directory.person(line.member)
        return wire.Chat(table_id(table), line.id, person, line.text, line.at)
