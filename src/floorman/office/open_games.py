"""What can be asked of any online game, cash or tournament."""

from floorman.games.cash.state import CashGame
from floorman.games.kinds import EitherGame
from floorman.games.terms import Terms
from floorman.runtime.room import Room
from floorman.tournament.plan import Plan


def every_game(room: Room) -> list[EitherGame]:
    return [*room.games.values(), *room.tournaments.values()]


def published(game: EitherGame) -> Terms | Plan:
    return game.terms if isinstance(game, CashGame) else game.plan


def plays(member: int, game: EitherGame) -> bool:
    if isinstance(game, CashGame):
        return bool(game.tables_of(member))
    return member in game.director.players
