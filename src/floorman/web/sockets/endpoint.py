"""A socket's life: who holds it, what they ask, and what is sent back."""

import asyncio

from starlette.websockets import WebSocket

from floorman.office import maintenance
from floorman.office.members import Member
from floorman.office.rate_limit import RateLimit
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.views import wire
from floorman.views.table import table_key
from floorman.web.site import Site
from floorman.web.sockets.frames import id_in, read_frame
from floorman.web.sockets.line import Line, line_of
from floorman.web.sockets.viewer import RESTORED, SIGNED_OUT, SocketViewer
from floorman.web.visit import Visit

FRAMES_AT_ONCE = 120
FRAMES_A_SECOND = 40


async def serve_socket(socket: WebSocket) -> None:
    await socket.accept()
    visit, line = Visit(socket), line_of(socket)
    site, member = visit.site, visit.member
    if member is None:
        # A browser can read a close code, but not the status of a refused handshake.
        await site.gate.turn_away(line, visit.address, SIGNED_OUT, "Sign in first.")
        return
    if socket.query_params.get("era") not in (None, visit.office.settings.era):
        # What its page would send again names games and hands by numbers that are now others'.
        await site.gate.turn_away(line, visit.address, RESTORED, "The room was restored.")
        return
    if code := site.gate.objection_to(member, visit.address):
        await site.gate.turn_away(line, visit.address, code)
        return
    with site.gate.counting(visit.address):
        await _attend(socket, visit, member)


async def _attend(socket: WebSocket, visit: Visit, member: Member) -> None:
    site, room = visit.site, visit.office.live.room
    line = line_of(socket)
    viewer = SocketViewer(line, site.gallery, room, member, visit.token, site.all_ins.notice)
    site.viewers.add(viewer)
    room.connect(viewer)
    try:
        visit.leave_trace(member.id)
        if announced := maintenance.announcement(visit.office, now_ms()):
            viewer.send(announced)
        if visit.office.announced:
            viewer.send(wire.Announcements(visit.office.announced))
        site.ushers.point_to_sanction(viewer)
        await _read(line, site, viewer)
    finally:
        room.disconnect(viewer)
        site.viewers.remove(viewer)


async def _read(line: Line, site: Site, viewer: SocketViewer) -> None:
    rate = RateLimit("messages", burst=FRAMES_AT_ONCE, every_seconds=1 / FRAMES_A_SECOND)
    while (event := await line.queue.get())["type"] == "websocket.receive":
        # Read afresh: a guest may have become a member.
        member = site.office.directory.get(viewer.member)
        if viewer.close_code or member is None:
            continue
        frame = event["bytes"] or b""
        message = None
        try:
            rate.spend()
            message = read_frame(frame)
            await _obey(site, viewer, member, message)
        except Refusal as refusal:
            table = message.table if isinstance(message, wire.Watch) else ""
            viewer.send(wire.Refused(refusal.code, refusal.reason, id_in(frame), table))
        # Frames that came together would otherwise keep every other socket waiting.
        if not line.queue.empty():
            await asyncio.sleep(0)


async def _obey(
    site: Site, viewer: SocketViewer, member: Member, message: wire.ClientMessage
) -> None:
    match message:
        case wire.Send(id=sent):

            def reply(refusal: Refusal | None) -> None:
                viewer.send(
                    wire.Refused(refusal.code, refusal.reason, sent) if refusal else wire.Done(sent)
                )

            site.office.door.submit(member, table_key(message.table), message.command, sent, reply)
        case wire.Watch():
            table = table_key(message.table)
            site.gate.watches.spend(member.id)
            site.office.door.check_may_watch(member, table[0])
            viewer.watch(table)
            # The fresh update waits for the commit in hand, and the chat must come after it.
            await site.office.live.durable()
            for chat in site.talk.recent(table):
                viewer.send(chat)
        case wire.Unwatch():
            viewer.unwatch(table_key(message.table))
        case wire.Say():
            await site.talk.say(member, message)
            viewer.send(wire.Done(message.id))
        case wire.Ping():
            viewer.send(wire.Pong(now_ms()))
