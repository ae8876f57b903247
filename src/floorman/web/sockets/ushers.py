"""Carrying a committed change to a member to their sockets and seats, on every node."""

from sqlalchemy import Connection

from floorman.office import enforcement, sanctions, sessions
from floorman.office.office import Office
from floorman.runtime.live import now_ms
from floorman.views import wire
from floorman.web.sockets.feeds import Feeds
from floorman.web.sockets.viewer import SocketViewer, Viewers


class Ushers:
    def __init__(self, office: Office, viewers: Viewers, feeds: Feeds) -> None:
        self._office, self._viewers, self._feeds = office, viewers, feeds
        everywhere = office.everywhere
        self.powers_changed = everywhere("powers", self._powers_changed)
        self.enforce = everywhere("sanction", self._enforce)
        """After a sanction is imposed or lifted."""
        self.keep_apart = everywhere("kept apart", self._keep_apart)
        self.close_ended_sockets = everywhere("sessions", self._close_ended_sockets)
        self.sign_out = everywhere("signed out", viewers.sign_out)
        office.tidings.when_missed.append(self._check_everyone)

    def point_to_sanction(self, viewer: SocketViewer) -> None:
        """A player may open no other page for hours."""
        with self._office.database.look_up() as connection:
            if sanctions.has_unread(connection, viewer.member):
                viewer.send(wire.Sanctioned())

    def _powers_changed(self, member: int) -> None:
        self._office.directory.forget_here(member)
        self._feeds.check_again()
        if changed := self._office.directory.get(member):
            for viewer in self._viewers.of(member):
                viewer.change_powers(changed)

    async def _enforce(self, member: int) -> None:
        self._powers_changed(member)
        await enforcement.enforce(self._office, [member])
        await self._close_ended_sockets(member)
        for viewer in self._viewers.of(member):
            self.point_to_sanction(viewer)

    async def _keep_apart(self, member: int, other: int) -> None:
        await enforcement.enforce(self._office, [member, other])

    async def _close_ended_sockets(self, member: int) -> None:
        await self._close_ended(self._viewers.of(member))

    async def _close_ended(self, viewers: list[SocketViewer]) -> None:
        self._feeds.check_again()
        for viewer in await self._office.read(_without_session, viewers) if viewers else ():
            self._viewers.sign_out(viewer.member, viewer.session)

    async def _check_everyone(self) -> None:
        enforcement.enforce_all(self._office)
        viewers = self._viewers.all()
        for viewer in viewers:
            member = self._office.directory.get(viewer.member)
            if member and member.role != viewer.role:
                viewer.change_powers(member)
        await self._close_ended(viewers)


def _without_session(connection: Connection, viewers: list[SocketViewer]) -> list[SocketViewer]:
    ended = sessions.ended(connection, {viewer.session for viewer in viewers}, now_ms())
    return [viewer for viewer in viewers if viewer.session in ended]
