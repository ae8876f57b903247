"""The kinds of game, for those who store and run them without caring which is which."""

from floorman.games.cash import decide as cash
from floorman.games.cash.events import TableOpened, TermsSet
from floorman.games.cash.state import CashGame, CashTable, Stake
from floorman.games.commands import Command, FloorCommand
from floorman.games.machine import Step
from floorman.games.tournament import decide as tournament
from floorman.games.tournament.events import TableLaid
from floorman.games.tournament.state import TournamentGame, TournamentTable
from floorman.refusal import Refusal
from floorman.tournament.events import Planned
from floorman.tournament.state import Director

EitherGame = CashGame | TournamentGame
AnyPart = Stake | CashTable | Director | TournamentTable

# A part's log begins with an event that says what it is. The order is that of stored snapshots.
PART_BEGUN_BY: dict[type, type[AnyPart]] = {
    TermsSet: Stake,
    TableOpened: CashTable,
    Planned: Director,
    TableLaid: TournamentTable,
}


def decide(game: EitherGame, table_no: int, command: Command, step: Step) -> None:
    """Afterwards `game.touched` names every part that may have new events in its journal."""
    if isinstance(command, FloorCommand) and not game.is_floor(step.actor):
        raise Refusal("forbidden", f"Only the {'host' if game.host else 'floor'} may do that.")
    if isinstance(game, CashGame):
        cash.decide(game, table_no, command, step)
    else:
        tournament.decide(game, table_no, command, step)
