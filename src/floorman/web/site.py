"""Everything that a request may need, made once for each running room."""

from starlette.requests import HTTPConnection

from floorman.office.founding import Founding
from floorman.office.office import Office
from floorman.office.reception import Reception
from floorman.web.sockets.chances import AllIns
from floorman.web.sockets.talk import Talk
from floorman.web.sockets.viewer import Viewers


class Site:
    def __init__(self, office: Office, *, public_url: str | None, demo: bool) -> None:
        self.office = office
        self.public_url = public_url
        """Where others reach the room, without a final slash: the public or the LAN address."""
        self.demo = demo
        self.reception = Reception(office)
        self.founding = Founding(office)
        self.viewers = Viewers()
        self.all_ins = AllIns(office.live.room)
        self.talk = Talk(office)


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site
