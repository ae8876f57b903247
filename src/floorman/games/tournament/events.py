"""What can happen at a tournament's table, besides what happens at any."""

from floorman.games.tournament.state import Round, TournamentTable
from floorman.journal import Event
from floorman.tournament.state import Bust


class TableLaid(Event, frozen=True, tag="laid"):
    """With no seats, it is closed."""

    seats: int

    def apply(self, table: TournamentTable) -> None:
        table.open = self.seats > 0
        table.seats = [None] * (self.seats or len(table.seats))
        table.button = table.small_blind = table.big_blind = table.clock = table.hands_left = None
        table.round, table.busts, table.stint, table.poll = "", (), None, None
        table.laid_after = table.hands


class CameFrom(Event, frozen=True, tag="came"):
    member: int
    table: int
    """0 for a player who had no seat."""


class RoundSet(Event, frozen=True, tag="round"):
    round: Round

    def apply(self, table: TournamentTable) -> None:
        table.round = self.round


class HandsLeft(Event, frozen=True, tag="hands_left"):
    hands: int | None

    def apply(self, table: TournamentTable) -> None:
        table.hands_left = self.hands


class Busted(Event, frozen=True, tag="busted"):
    busts: tuple[Bust, ...]

    def apply(self, table: TournamentTable) -> None:
        table.busts = self.busts
