"""Everything that a request may need, made once for each running room."""

import asyncio

from starlette.requests import HTTPConnection

from floorman.office.api.traffic import Traffic
from floorman.office.cash_floor import CashSessions
from floorman.office.chances_worker import ChancesWorker
from floorman.office.credentials import Credentials
from floorman.office.devices import DeviceLinks
from floorman.office.founding import Founding
from floorman.office.home_games import HomeGames
from floorman.office.live_events import LiveEvents
from floorman.office.member_lists.uploads import Imports
from floorman.office.office import Office
from floorman.office.rate_limit import RateLimit
from floorman.office.reception import Reception
from floorman.office.review.desk import ReviewDesk
from floorman.office.scanning import Scanner
from floorman.office.screens import Pairing
from floorman.office.standing_orders import StandingOrders
from floorman.runtime.live import now_ms
from floorman.store.copying.copier import Copier
from floorman.web.bulletins import Bulletins
from floorman.web.rosters import Rosters
from floorman.web.scoreboards import Scoreboards
from floorman.web.sockets.chances import AllIns
from floorman.web.sockets.feeds import Feeds
from floorman.web.sockets.gate import Gate
from floorman.web.sockets.slow_lane import SlowLane
from floorman.web.sockets.talk import Talk
from floorman.web.sockets.ushers import Ushers
from floorman.web.sockets.viewer import Viewers


class Site:
    def __init__(self, office: Office, *, public_url: str | None, demo: bool) -> None:
        self.office = office
        self.public_url = public_url
        """Where others reach the room, without a final slash: the public or the LAN address."""
        self.demo = demo
        self.stopping = False
        self.copier: Copier | None = None
        self.credentials = Credentials(office)
        self.reception = Reception(office, self.credentials)
        self.founding = Founding(office)
        self.viewers = Viewers()
        self.slow_lane = SlowLane()
        self.gate = Gate(office, self.viewers)
        self.chances = ChancesWorker()
        self.all_ins = AllIns(office.live.room, self.chances)
        self.review = ReviewDesk(office.database, self.chances)
        self.talk = Talk(office)
        self.home = HomeGames(office, self.reception)
        self.orders = StandingOrders(office)
        self.scanner = Scanner(office)
        self.imports = Imports(office.database.folder, office.everywhere)
        self.live_events = LiveEvents(office)
        self.cash_sessions = CashSessions(office, self.live_events)
        self.feeds = Feeds(office, self.live_events)
        self.ushers = Ushers(office, self.viewers, self.feeds)
        self.pairing = Pairing(now_ms, office.everywhere)
        self.rosters = Rosters(office)
        self.scoreboards = Scoreboards()
        self.bulletins = Bulletins()
        self.api_traffic = Traffic()
        self.calculation_rate = RateLimit("calculations", burst=15, every_seconds=3)
        self.device_links = DeviceLinks(now_ms, office.everywhere)
        self.download_rate = RateLimit("downloads", burst=20, every_seconds=5)
        self.writing_histories = asyncio.Lock()
        """One batch at a time, so that many downloads take no more from the tables than one."""
        self.friend_rate = RateLimit("new friends", burst=60, every_seconds=30)
        self.cashier_request_rate = RateLimit("requests", burst=20, every_seconds=60)
        self.complaint_rate = RateLimit("reports", burst=5, every_seconds=600)
        self.note_rate = RateLimit("notes", burst=30, every_seconds=1)
        self.avatar_rate = RateLimit("pictures", burst=10, every_seconds=30)
        self.own_change_rate = RateLimit("changes", burst=30, every_seconds=10)
        self.archive_rate = RateLimit("downloads", burst=5, every_seconds=60)
        self.writing_archive = asyncio.Lock()
        self.decoding_picture = asyncio.Lock()
        """One at a time, because a large one takes much memory."""

    @property
    def is_ready(self) -> bool:
        return self.office.live.is_ready and not self.stopping


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site
