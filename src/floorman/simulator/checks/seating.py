"""Follows players from seat to seat and table to table, for the check of the blinds."""

from floorman.games.cash.events import Arrived, Breaking, Carried, TableClosed, TableOpened
from floorman.games.machine import TableKey
from floorman.games.terms import Terms
from floorman.hand.events import Posted
from floorman.journal import Event
from floorman.simulator.checks import Report
from floorman.simulator.checks.blinds import BlindsAtTable, Present, Standing
from floorman.table.events import ButtonDrawn, HandStarted, SeatChanged, Seated, Unseated

FOLLOWED = frozenset(
    {TableOpened, Breaking, TableClosed, Seated, Unseated, SeatChanged, HandStarted, Arrived}
)


class Seating:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._tables: dict[TableKey, BlindsAtTable] = {}
        self._moving: dict[tuple[int, TableKey], Standing] = {}
        """By member, and the table that they left."""

    def follow(
        self, game: int, terms: Terms, news: dict[int, list[Event]], present: dict[int, Present]
    ) -> None:
        # A table that players leave goes before one that they come to, and both may be either.
        queues = {number: events[::-1] for number, events in news.items()}
        came_from = _moves(game, news)
        while any(queues.values()):
            left = sum(map(len, queues.values()))
            for number, queue in queues.items():
                while queue and self._can_follow(number, queue[-1], came_from):
                    event, key = queue.pop(), (game, number)
                    if type(event) is HandStarted:
                        self._deal(key, event, terms, present[number], news[number])
                    elif type(event) is Seated or (type(event) is Arrived and not number):
                        self._arrive(key, event, came_from)
                    elif number:
                        self._change(key, event, terms, present[number])
            assert sum(map(len, queues.values())) < left, "a player arrived without leaving"

    def _can_follow(
        self, number: int, event: Event, came_from: dict[tuple[int, int], TableKey]
    ) -> bool:
        if type(event) is not Seated:
            return True
        left = came_from.get((event.player.member, number))
        return left is None or (event.player.member, left) in self._moving

    def _deal(
        self, key: TableKey, start: HandStarted, terms: Terms, present: Present, events: list[Event]
    ) -> None:
        faults = list(self._tables[key].hand(start, terms, present))
        if not _were_paid(start, events):
            faults.append("did not collect the posts that were due")
        for fault in faults:
            self._report(f"table {key[0]}-{key[1]}, hand {start.number}, {fault}")

    def _arrive(
        self, key: TableKey, event: Seated | Arrived, came_from: dict[tuple[int, int], TableKey]
    ) -> None:
        member = event.member if isinstance(event, Arrived) else event.player.member
        left = came_from.get((member, key[1]))
        standing = self._moving.pop((member, left)) if left else Standing(member)
        if isinstance(event, Seated):
            self._tables[key].seats[event.seat] = standing

    def _change(self, key: TableKey, event: Event, terms: Terms, present: Present) -> None:
        if type(event) is Unseated:
            standing = self._tables[key].leave(event.seat, terms)
            if event.why == "moved":
                self._moving[event.member, key] = standing
        elif type(event) is SeatChanged:
            self._tables[key].change_seats(event.seat, event.to, present)
        elif type(event) is ButtonDrawn:
            for fault in self._tables[key].draw_for_button():
                self._report(f"table {key[0]}-{key[1]} {fault}")
        elif type(event) is TableOpened:
            self._tables[key] = BlindsAtTable(event.seats)
        elif type(event) is Breaking:
            self._tables[key].breaking = True
        elif type(event) is TableClosed:
            del self._tables[key]


def _moves(game: int, news: dict[int, list[Event]]) -> dict[tuple[int, int], TableKey]:
    """By member and the table that they come to: the table that they left."""
    came_from = {}
    for number, events in news.items():
        for event in events:
            if type(event) is Arrived:
                came_from[event.member, number] = event.left
            elif type(event) is Carried and event.table:
                came_from[event.member, event.table] = (game, number)
    return came_from


def _were_paid(start: HandStarted, events: list[Event]) -> bool:
    due, paid = [0] * len(start.seats), [0] * len(start.seats)
    for post in start.setup.posts:
        due[post.player] += post.amount
    for event in events:
        if type(event) is Posted and event.kind != "bring_in":
            paid[event.player] += event.amount
    return paid == list(map(min, due, start.setup.stacks))
