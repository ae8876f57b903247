"""The kinds of game, for those who store and run them without caring which is which."""

from floorman.games.cash import decide as cash
from floorman.games.cash.events import TableOpened, TermsSet
from floorman.games.cash.state import CashGame, CashTable, Stake
from floorman.games.commands import Act, Command, FloorCommand
from floorman.games.machine import Published, Step
from floorman.games.terms import Terms
from floorman.games.tournament import decide as tournament
from floorman.games.tournament.events import TableLaid
from floorman.games.tournament.state import TournamentGame, TournamentTable
from floorman.games.venue.base import VenueGame
from floorman.games.venue.cash.game import CashFloor
from floorman.games.venue.cash.session import Session
from floorman.games.venue.cash.state import CardRoom, SessionOpened
from floorman.games.venue.event.game import LiveEvent
from floorman.games.venue.event.state import Desk, EventOpened
from floorman.refusal import Refusal
from floorman.tournament.events import Planned
from floorman.tournament.plan import Plan
from floorman.tournament.state import Director
from floorman.venue.programme import Programme

EitherGame = CashGame | TournamentGame
"""Played online."""
RoomGame = EitherGame | LiveEvent | CashFloor
AnyPart = Stake | CashTable | Director | TournamentTable | Desk | CardRoom

# A part's log begins with an event that says what it is. The order is that of stored snapshots.
PART_BEGUN_BY: dict[type, type[AnyPart]] = {
    TermsSet: Stake,
    TableOpened: CashTable,
    Planned: Director,
    TableLaid: TournamentTable,
    EventOpened: Desk,
    SessionOpened: CardRoom,
}

# What each is opened with, its head, its class, and its name in the store.
_KINDS: list[tuple[type, type, type[RoomGame], str]] = [
    (Terms, Stake, CashGame, "cash"),
    (Plan, Director, TournamentGame, "tournament"),
    (Programme, Desk, LiveEvent, "live_event"),
    (Session, CardRoom, CashFloor, "cash_floor"),
]


def blank_game(game_id: int, begun_by: Published | AnyPart) -> RoomGame:
    return next(game for terms, head, game, _ in _KINDS if type(begun_by) in (terms, head))(game_id)


def kind_name(published: Published) -> str:
    return next(name for terms, _, _, name in _KINDS if type(published) is terms)


def decide(game: RoomGame, table_no: int, command: Command, step: Step) -> None:
    """Afterwards `game.touched` names every part that may have new events in its journal."""
    is_order = type(command) is not Act and isinstance(command, FloorCommand)
    if is_order and not game.is_floor(step.actor):
        raise Refusal("forbidden", f"Only the {'host' if game.host else 'floor'} may do that.")
    if isinstance(game, CashGame):
        cash.decide(game, table_no, command, step)
    elif isinstance(game, VenueGame):
        game.decide(command, step)
    else:
        tournament.decide(game, table_no, command, step)
