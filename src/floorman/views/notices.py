"""What a member must hear whichever table they are watching."""

from collections.abc import Iterator

from floorman.games.cash.events import Arrived, CalledToSeat, Carried
from floorman.games.cash.state import CashGame
from floorman.journal import Event
from floorman.views import wire
from floorman.views.table import table_id, table_name


def notices(game: CashGame, news: dict[int, list[Event]]) -> Iterator[tuple[int, wire.Message]]:
    for number, events in news.items():
        for event in events:
            if type(event) is CalledToSeat:
                here, name = table_id((game.id, number)), table_name(game.terms, number)
                yield event.member, wire.Called(here, name, event.until)
            elif type(event) is Carried and event.table:
                there = table_id((game.id, event.table))
                yield event.member, wire.Moved(there, table_id((game.id, number)))
            elif type(event) is Arrived and number:
                yield event.member, wire.Moved(table_id((game.id, number)), table_id(event.left))
