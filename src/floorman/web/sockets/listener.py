"""What a socket's messages ask for."""

from collections.abc import Awaitable
from functools import partial

from floorman.games.machine import TableKey
from floorman.office.members import Member
from floorman.office.rate_limit import RateLimit
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.views import wire
from floorman.views.table import table_key
from floorman.web.site import Site
from floorman.web.sockets.messages import id_in, read_message
from floorman.web.sockets.viewer import SocketViewer

MESSAGES_AT_ONCE = 120
MESSAGES_A_SECOND = 40


class Listener:
    __slots__ = ("_rate", "_site", "_viewer")

    def __init__(self, site: Site, viewer: SocketViewer) -> None:
        self._site, self._viewer = site, viewer
        self._rate = RateLimit(
            "messages", burst=MESSAGES_AT_ONCE, every_seconds=1 / MESSAGES_A_SECOND
        )

    def hear(self, text: bytes) -> Awaitable[None] | None:
        """Gives what is left to do, if that must wait for the database."""
        viewer = self._viewer
        # Read afresh: a guest may have become a member.
        member = self._site.office.directory.get(viewer.member)
        if viewer.close_code or member is None:
            return None
        message = None
        try:
            self._rate.spend()
            message = read_message(text)
            return self._obey(member, message)
        except Refusal as refusal:
            table = message.table if isinstance(message, wire.Watch) else ""
            viewer.send(wire.Refused(refusal.code, refusal.reason, id_in(text), table))
            return None

    def _obey(self, member: Member, message: wire.ClientMessage) -> Awaitable[None] | None:
        site, viewer = self._site, self._viewer
        match message:
            case wire.Send():
                table, answer = table_key(message.table), partial(self._answer, message.id)
                site.office.door.submit(member, table, message.command, message.id, answer)
            case wire.Watch():
                table = table_key(message.table)
                site.gate.watches.spend(member.id)
                site.office.door.check_may_watch(member, table[0])
                viewer.watch(table)
                return self._send_chat(table, message)
            case wire.Unwatch():
                viewer.unwatch(table_key(message.table))
            case wire.Say():
                return self._say(member, message)
            case wire.Ping():
                viewer.send(wire.Pong(now_ms()))
        return None

    def _answer(self, sent: str, refusal: Refusal | None) -> None:
        self._viewer.send(
            wire.Refused(refusal.code, refusal.reason, sent) if refusal else wire.Done(sent)
        )

    async def _send_chat(self, table: TableKey, asked: wire.Watch) -> None:
        try:
            # The fresh update waits for the commit in hand, and the chat must come after it.
            await self._site.office.live.durable()
            for chat in self._site.talk.recent(table):
                self._viewer.send(chat)
        except Refusal as refusal:
            self._viewer.send(wire.Refused(refusal.code, refusal.reason, "", asked.table))

    async def _say(self, member: Member, said: wire.Say) -> None:
        try:
            await self._site.talk.say(member, said)
        except Refusal as refusal:
            self._answer(said.id, refusal)
        else:
            self._answer(said.id, None)
