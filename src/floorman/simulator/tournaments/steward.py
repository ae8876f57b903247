"""Shows each of a tournament's commands to its checks, and counts the hard situations met."""

from collections.abc import Iterator
from functools import partial

from floorman.games.commands import Act, Command, Show
from floorman.games.events import Frozen, GameClosed
from floorman.games.tournament.events import CameFrom
from floorman.games.tournament.state import TournamentGame
from floorman.hand.events import Shown
from floorman.journal import Event
from floorman.simulator.house import House
from floorman.simulator.tournaments import waits
from floorman.simulator.tournaments.floor_plan import FloorPlan
from floorman.simulator.tournaments.purse import Purse
from floorman.table.events import CustomsChanged, HandSettled, HandStarted
from floorman.tournament import events as director
from floorman.tournament.places import places_paid


class Steward:
    def __init__(self, house: House) -> None:
        self.open: dict[int, tuple[FloorPlan, Purse]] = {}
        """The tournaments that the store has as open."""
        self.closed = 0
        self._house = house
        self._inspector = house.inspector

    def _report(self, game: int, fault: str) -> None:
        self._inspector.report(f"tournament {game} {fault}")

    def after_command(
        self, game: TournamentGame, command: Command, news: dict[int, list[Event]]
    ) -> None:
        inspector, followed = self._inspector, 0 in news or type(command) is not Act
        inspector.note_in_digest(game.id, news)
        for number, events in news.items():
            kinds = set(map(type, events))
            followed = followed or HandSettled in kinds
            if Frozen in kinds:
                self._report(game.id, f"had its table {number} frozen by {type(command).__name__}")
            if not number:
                continue
            inspector.look_at_cards(game.id, game.tables[number], command, events, kinds)
            if HandStarted in kinds and self._house.room.in_maintenance:
                self._report(game.id, f"dealt at table {number} during maintenance")
            if Shown in kinds and type(command) is not Show:
                for fault in waits.turned_up_early(game, game.tables[number]):
                    self._report(game.id, fault)
        if followed:
            inspector.once_stored(partial(self._follow, game.id, news))
            for situation in _situations(game, news):
                inspector.tally[situation] += 1

    def _follow(self, game: int, news: dict[int, list[Event]]) -> None:
        head = news.get(0, [])
        if game not in self.open:
            if not (head and isinstance(first := head[0], director.Planned)):
                # A flight has reported to a final that was called off. The books cover that.
                return
            report = partial(self._report, game)
            floor_plan = FloorPlan(first.plan, report)
            self.open[game] = floor_plan, Purse(first.plan, floor_plan, report)
        floor_plan, purse = self.open[game]
        if any(type(event) is director.FlightMerged and event.report.players for event in head):
            purse.take_in_flight()
        floor_plan.follow(news)
        purse.follow(head)
        flight = purse.plan.flight
        for event in head:
            if type(event) is director.PoolSent and flight and flight.final in self.open:
                self.open[flight.final][1].flights.append(purse)
            elif type(event) is GameClosed:
                del self.open[game]
                self.closed += 1

    def patrol(self, game: TournamentGame) -> None:
        agenda = self._house.agenda
        for fault in waits.stuck(game, agenda.now - agenda.slack_ms):
            self._report(game.id, f"is stuck: {fault}")


def _situations(game: TournamentGame, news: dict[int, list[Event]]) -> Iterator[str]:
    state = game.director
    alone = game.by_size[1] and len(game.open_tables) > 1
    starts = any(type(event) is director.StageSet for event in news.get(0, ()))
    for number, events in news.items():
        for event in events:
            if type(event) is HandStarted:
                if alone and state.hand_for_hand:
                    yield "hand for hand with a one-player table"
                if state.left < 50 and _is_everyone_absent(game):
                    yield "everyone absent"
            elif type(event) is CameFrom and event.table and "break" in state.holds:
                yield "move during a break"
            elif type(event) is CustomsChanged:
                yield "held all-in"
            elif not number:
                yield from _head_situations(game, event, bool(alone), starts=starts)


def _is_everyone_absent(game: TournamentGame) -> bool:
    tables = (game.tables[number] for number in game.open_tables)
    return all(seat.away_since is not None for table in tables for _, seat in table.taken())


def _head_situations(
    game: TournamentGame, event: Event, alone: bool, *, starts: bool
) -> Iterator[str]:
    state = game.director
    match event:
        case director.Held(hold, True):
            yield f"hold: {hold}"
            if hold == "break" and alone:
                yield "break with a one-player table"
        case director.StageSet(stage, _, option):
            yield f"cancelled by option {option}" if option else stage
        case director.PaidIn(member, paid):
            yield f"{paid.purchase} by {paid.form}"
            # The entry that fills a sit-and-go is not late, and may be withdrawn as a no-show's.
            if paid.purchase == "entry" and state.level and not starts:
                yield "re-entry" if state.players[member].entries > 1 else "late entry"
            elif paid.purchase == "rebuy" and state.left <= places_paid(state) + 1:
                yield "rebuy on the bubble"
        case director.Placed(members) if len(members) > 1:
            yield "shared place"
        case director.DealMade(deal):
            yield f"deal by {deal.kind}"
        case director.Withdrew() | director.Disqualified():
            yield type(event).__name__.lower()
        case director.OverlayPaid():
            yield "overlay"
