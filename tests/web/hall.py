"""A room with live events already under way, made before its server starts."""

import asyncio
import json
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import date

from websockets.sync.client import connect

from floorman.games.venue.event.commands import Enter
from floorman.office import game_links, sessions
from floorman.office.live_events import LiveEvents
from floorman.office.members import add_member
from floorman.office.office import Office
from floorman.office.register.consents import record_consent
from floorman.office.register.details import Details
from floorman.office.register.walk_ins import add_walk_in
from floorman.runtime.live import now_ms
from floorman.store.folder import Folder
from floorman.web.visit import COOKIE
from tests.serving import PATIENCE_SECONDS, Server

BORN = date(1971, 3, 14)


class Event:
    def __init__(self, hall, number, token):
        self.hall, self.id = hall, number
        self.path, self.public, self.token = f"/live/{number}", f"/e/{token}", token

    def step(self, kind, /, **fields):
        command = {"type": kind, "slip": secrets.token_hex(8)} | fields
        return self.hall.owner.api(f"live/{self.id}/steps", "POST", command)["step"]

    def out(self, member):
        return self.step("knock_out", losers=[{"member": member}])

    def pair(self, code, name=""):
        return self.hall.owner.post(f"{self.path}/screens", code=code, name=name)


class Hall:
    """`people` are names, of which every second agrees to be published, from the first.

    `programmes` are pairs of a programme and how many of the people enter it.
    """

    def __init__(self, path, people, programmes):
        self.server = Server(path)
        # On a thread, because Playwright runs an event loop on this one.
        with closing(Folder(path)) as folder, ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, self._fill(Office(folder), people, programmes)).result()

    async def _fill(self, office, people, programmes):
        now, self.members, self.events = now_ms(), [], []
        with office.database.write() as connection:
            owner = add_member(connection, "member", "Olive", now, role="owner")
            self._session = sessions.open_session(connection, owner, now)
            for turn, name in enumerate(people):
                details = Details(name, born=BORN, city=f"Town{turn}")
                rules = office.settings.rules.members
                member = add_walk_in(connection, details, rules, today=date.today(), now=now)
                record_consent(connection, member, "publication", not turn % 2, by=owner, now=now)
                self.members.append(member)
        events, director = LiveEvents(office), office.directory.get(owner)
        await office.live.start()
        for programme, players in programmes:
            event = await events.event(await events.open(director, programme))
            entries = (Enter(member=m, amount=event.plan.price) for m in self.members[:players])
            await asyncio.gather(*(events.send(director, event, entry) for entry in entries))
            self.events.append(
                Event(self, event.id, await office.write(game_links.make_link, event.id))
            )
        await office.live.stop()

    def __enter__(self):
        self.owner = self.server.__enter__().client()
        self.owner.http.cookies.set(COOKIE, self._session)
        return self

    def __exit__(self, *fault):
        self.server.__exit__(*fault)

    def new_tv(self):
        """Its key, and the code that it shows."""
        key = secrets.token_hex(16)
        return key, self.server.client().api(f"tv/{key}")["code"]

    def screen_path(self, event, name):
        page = self.owner.get(f"{event.path}/screens").text
        return re.findall(rf'action="([^"]+)" aria-label="{name}"', page)[0]

    @contextmanager
    def feed(self, path):
        """Gives a function that reads the next message, with no sign-in."""
        url = f"ws{self.server.url.removeprefix('http')}/ws/live/{path}"
        with connect(url, proxy=None, close_timeout=1) as socket:
            yield lambda: json.loads(socket.recv(PATIENCE_SECONDS))
