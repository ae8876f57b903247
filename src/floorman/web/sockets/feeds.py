"""Live games' screens. Each is sent its whole view after every change that has been stored.

A view is made and encoded once for all its screens. A slow screen skips to the latest.
"""

import asyncio
import logging
from collections.abc import Callable

import msgspec

from floorman.games.venue.base import AnyVenueGame
from floorman.office.live_events import LiveEvents
from floorman.office.office import Office
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.web.tv_shows import tv_view

log = logging.getLogger(__name__)

View = Callable[[Office, AnyVenueGame, int], object]
"""What a kind of screen shows of a game at a time. It must not wait, nor change the game."""

RETRY_SECONDS = 1


class Screen:
    def __init__(self) -> None:
        self.text: str | None = None
        """Waiting to be sent."""
        self.stirred = asyncio.Event()
        self.must_be_checked = False
        self.following: tuple[int, View] | None = None

    def show(self, text: str) -> None:
        self.text = text
        self.stirred.set()


class _Channel:
    def __init__(self) -> None:
        self.screens: set[Screen] = set()
        self.text: str | None = None
        self.stale = False
        self.publishing: asyncio.Task[None] | None = None


class Feeds:
    def __init__(self, office: Office, events: LiveEvents) -> None:
        self._office, self._events = office, events
        self._channels: dict[tuple[int, View], _Channel] = {}
        self.screens: set[Screen] = set()
        office.live.room.on_venue_news = self.changed
        self.redraw_all = office.everywhere("look", self._redraw_all)
        office.tidings.when_missed.append(self._redraw_all)
        self.screens_changed = office.everywhere("screens", self._screens_changed)
        """After a change to which game a TV shows."""

    def follow(self, screen: Screen, subject: tuple[int, View] | None) -> None:
        if subject == screen.following:
            return
        if screen.following:
            channel = self._channels[screen.following]
            channel.screens.remove(screen)
            if not channel.screens:
                del self._channels[screen.following]
        screen.following, screen.text = subject, None
        if subject:
            channel = self._channels.setdefault(subject, _Channel())
            channel.screens.add(screen)
            if channel.text:
                screen.show(channel.text)
            elif not channel.publishing:
                self._refresh(subject, channel)

    def changed(self, game: int) -> None:
        """The room calls this. So does whoever changes what a view reads besides the game."""
        for subject, channel in self._channels.items():
            if subject[0] == game:
                self._refresh(subject, channel)

    def _redraw_all(self) -> None:
        for subject, channel in self._channels.items():
            self._refresh(subject, channel)

    def _screens_changed(self) -> None:
        self.check_again(tv_view)

    def check_again(self, only: View | None = None) -> None:
        """After a change to who may see what."""
        for screen in self.screens:
            if not (only and screen.following) or screen.following[1] is only:
                screen.must_be_checked = True
                screen.stirred.set()

    def _refresh(self, subject: tuple[int, View], channel: _Channel) -> None:
        channel.stale = True
        channel.publishing = channel.publishing or asyncio.create_task(
            self._publish(*subject, channel)
        )

    async def _publish(self, number: int, view: View, channel: _Channel) -> None:
        office = self._office
        while channel.stale and channel.screens:
            channel.stale = False
            try:
                game = await self._events.game(number)
                text = msgspec.json.encode({"view": view(office, game, now_ms())}).decode()
                await office.live.durable()
            except Exception as error:
                if not isinstance(error, Refusal):
                    log.exception("A view of live game %d could not be made", number)
                channel.stale = True
                await asyncio.sleep(RETRY_SECONDS)
                continue
            if text != channel.text:
                channel.text = text
                for screen in channel.screens:
                    screen.show(text)
        channel.publishing = None
