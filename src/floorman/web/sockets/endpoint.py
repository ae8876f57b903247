"""A socket's life: who holds it, and what they are told as it opens."""

from functools import partial

from starlette.websockets import WebSocket

from floorman.office import maintenance
from floorman.office.members import Member
from floorman.runtime.live import now_ms
from floorman.views import wire
from floorman.web.sockets.line import Line, line_of
from floorman.web.sockets.listener import Listener
from floorman.web.sockets.viewer import RESTORED, SIGNED_OUT, SocketViewer
from floorman.web.visit import Visit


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
        await _attend(line, visit, member)


async def _attend(line: Line, visit: Visit, member: Member) -> None:
    site, room = visit.site, visit.office.live.room
    viewer = SocketViewer(line, site.slow_lane, room, member, visit.token, site.all_ins.notice)
    site.viewers.add(viewer)
    room.connect(viewer)
    try:
        visit.leave_trace(member.id)
        if announced := maintenance.announcement(visit.office, now_ms()):
            viewer.send(announced)
        if visit.office.announced:
            viewer.send(wire.Announcements(visit.office.announced))
        site.ushers.point_to_sanction(viewer)
        await line.listen(Listener(site, viewer).hear)
    finally:
        site.viewers.remove(viewer)
        # When thousands are cut off together, telling their tables must not stop all play.
        site.slow_lane.queue(partial(room.disconnect, viewer))
