"""What a TV shows of each kind of live game. Pairing, in `routes/tv.py`, is the same for all.

A new kind takes one line in `SHOWS`. Its screens are then paired at `/live/<id>/screens`.

The script is a module that exports `mount(stage)`. It is given an empty element that fills the
screen below the masthead, and returns `{show(view, link), tick(now)}`: `show` gets each new view
and the game's public link token, and `tick` the server's time, at least once a second. `tick`
may return the time of its next change. The stylesheet is loaded first, and 1rem is a hundredth of
a wide screen's width. The page itself (`static/tv/tv.js`) looks after the logo and the title,
being offline, full screen, and the tap that lets `sound` in `tv/controls.js` be heard.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from floorman.games.venue.base import AnyVenueGame
from floorman.games.venue.cash.game import CashFloor
from floorman.games.venue.event.game import LiveEvent
from floorman.office import game_links
from floorman.office.office import Office
from floorman.views.venue.cash_floor import lists_view
from floorman.views.venue.clock_face import clock_face


class Show(NamedTuple):
    script: str
    stylesheet: str
    """Both are paths within `static/`."""
    view: Callable[[Office, Any, int], object]
    """Of the game at a time, as for any feed. Whoever is in the hall reads it."""
    title: Callable[[Any], str]
    home: Callable[[Any], str]
    """The path of the staff's page for the game."""


SHOWS: dict[type, Show] = {
    LiveEvent: Show(
        "tv/clock.js",
        "tv/clock.css",
        view=lambda _, event, now: clock_face(event, now),
        title=lambda event: event.plan.name,
        home=lambda event: f"/live/{event.id}",
    ),
    CashFloor: Show(
        "cash-floor/tv.js",
        "cash-floor/tv.css",
        view=lambda office, floor, _: lists_view(floor.head, office.directory.person),
        title=lambda floor: floor.head.session.name,
        home=lambda floor: f"/cash-floor/{floor.id}",
    ),
}


def tv_view(office: Office, game: AnyVenueGame, now: int) -> object:
    show = SHOWS[type(game)]
    with office.database.read() as connection:
        link = game_links.link_token(connection, game.id)
    return {
        "script": show.script,
        "stylesheet": show.stylesheet,
        "room": office.settings.name,
        "logo": office.settings.logo,
        "title": show.title(game),
        "link": link,
        "shown": show.view(office, game, now),
    }
