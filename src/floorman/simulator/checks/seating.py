"""Follows players from seat to seat and table to table, for the check of the blinds."""

from floorman.games.cash.events import Arrived, Carried, Expected, TableClosed, TableOpened
from floorman.games.machine import TableKey
from floorman.games.terms import Terms
from floorman.hand.events import Posted
from floorman.journal import Event
from floorman.simulator.checks import Report
from floorman.simulator.checks.blinds import BlindsAtTable, Present, Standing
from floorman.table.events import ButtonDrawn, HandStarted, SeatChanged, Seated, Unseated

FOLLOWED = frozenset(
    {TableOpened, TableClosed, Seated, Unseated, SeatChanged, HandStarted, Arrived}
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
        came_from = self._note_moves(game, news)
        for number, events in news.items():
            key = (game, number)
            for event in events:
                if type(event) is HandStarted:
                    faults = list(self._tables[key].hand(event, terms, present[number]))
                    if not _were_paid(event, events):
                        faults.append("did not collect the posts that were due")
                    for fault in faults:
                        self._report(f"table {game}-{number}, hand {event.number}, {fault}")
                elif type(event) is Seated:
                    member = event.player.member
                    left = came_from.get((member, number))
                    standing = self._moving.pop((member, left)) if left else Standing(member)
                    self._tables[key].seats[event.seat] = standing
                elif type(event) is Unseated:
                    self._tables[key].leave(event.seat)
                elif type(event) is SeatChanged:
                    self._tables[key].change_seats(event.seat, event.to, present[number])
                elif type(event) is ButtonDrawn:
                    for fault in self._tables[key].draw_for_button():
                        self._report(f"table {game}-{number} {fault}")
                elif type(event) is TableOpened:
                    self._tables[key] = BlindsAtTable(event.seats)
                elif type(event) is TableClosed:
                    del self._tables[key]
                elif type(event) is Arrived and not number:
                    del self._moving[event.member, event.left]

    def _note_moves(
        self, game: int, news: dict[int, list[Event]]
    ) -> dict[tuple[int, int], TableKey]:
        """Gives, by member and the table that they come to, the table that they left."""
        came_from = {}
        for number, events in news.items():
            for event in events:
                if type(event) is Arrived:
                    came_from[event.member, number] = event.left
                elif type(event) is Carried:
                    member, left = event.member, (game, number)
                    came_from[member, event.table or -1] = left
                    asked = Expected(member, coming=False) in news.get(event.table, ())
                    self._moving[member, left] = self._carried(
                        member, left, asked, forced=TableClosed() in events
                    )
        return came_from

    def _carried(self, member: int, left: TableKey, asked: bool, forced: bool) -> Standing:
        """Owed blinds follow the player (CSH-22), and one who is made to move is no newcomer."""
        was = next(s for s in self._tables[left].seats.values() if s.member == member)
        return Standing(
            member,
            is_new=not forced,
            owes_big=was.owes_big or was.hands_out > 0,
            owes_small=was.owes_small,
            may_be_charged=was.may_be_charged or (asked and forced),
        )


def _were_paid(start: HandStarted, events: list[Event]) -> bool:
    due, paid = [0] * len(start.seats), [0] * len(start.seats)
    for post in start.setup.posts:
        due[post.player] += post.amount
    for event in events:
        if type(event) is Posted:
            paid[event.player] += event.amount
    return paid == list(map(min, due, start.setup.stacks))
