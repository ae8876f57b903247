"""Downtime folds nobody's hand: whoever was to act has a whole turn once the room is back."""

from typing import NamedTuple

from floorman.games.commands import Command
from floorman.games.kinds import EitherGame
from floorman.games.machine import Resume, TableKey, Wake
from floorman.hand.events import Folded
from floorman.journal import Event
from floorman.simulator.agenda import Agenda
from floorman.simulator.checks import Report
from floorman.table.events import ClockSet, SatOut
from floorman.table.state import Table


class _Turn(NamedTuple):
    moment: tuple[int, int]
    member: int
    safe_until: int


class Downtime:
    def __init__(self, report: Report, agenda: Agenda) -> None:
        self._report = report
        self._agenda = agenda
        self._cut: dict[TableKey, _Turn] = {}

    def began(self) -> None:
        self._cut.clear()

    def ended(self, games: list[EitherGame]) -> None:
        now = self._agenda.now
        for game in games:
            for number in sorted(game.open_tables):
                table: Table = game.tables[number]
                if (clock := table.clock) and clock.ends_at > now + clock.length_ms:
                    self._report(f"table {game.id}-{number} waits for a clock that was set back")
                if (deal := table.deal) and deal.hand.to_act is not None:
                    seat = table.seat(deal.seats[deal.hand.to_act])
                    if not seat.timed_out:
                        turn = _Turn(_moment(table), seat.member, now + deal.customs.turn_ms)
                        self._cut[game.id, number] = turn

    def after_command(
        self, game: EitherGame, command: Command, news: dict[int, list[Event]]
    ) -> None:
        for number, events in news.items():
            if number and type(command) is Resume:
                self._check_resumed(game.id, game.tables[number], events)
            if (turn := self._cut.get((game.id, number))) is None:
                continue
            is_early = type(command) is Wake and self._agenda.now < turn.safe_until
            if is_early and any(map(_is_time_up, events)):
                self._report(f"downtime cost member {turn.member} a turn at {game.id}-{number}")
            if _moment(game.tables[number]) != turn.moment:
                del self._cut[game.id, number]

    def _check_resumed(self, game: int, table: Table, events: list[Event]) -> None:
        for event in events:
            if type(event) is Folded and table.deal:
                seat = table.seat(table.deal.seats[event.player])
                if seat.away_since is None and not seat.leaving:
                    self._report(f"a restart folded member {seat.member} at {game}-{table.number}")


def _is_time_up(event: Event) -> bool:
    if type(event) is ClockSet:
        return event.kind in ("extra", "bank")
    return type(event) is SatOut and event.timed_out


def _moment(table: Table) -> tuple[int, int]:
    hand = table.deal.hand if table.deal else None
    return table.hands, hand.turn if hand and hand.to_act is not None else -1
