"""The games that the room holds in memory, by kind."""

from floorman.games.cash.state import CashGame
from floorman.games.kinds import EitherGame, RoomGame
from floorman.games.terms import Terms
from floorman.games.tournament.state import TournamentGame
from floorman.games.venue.base import AnyVenueGame, VenueGame
from floorman.games.venue.event.game import LiveEvent
from floorman.refusal import Refusal
from floorman.runtime.running import RunningGame
from floorman.store.batch import Store
from floorman.tournament.plan import Plan

NOT_SAVING = "The room cannot save just now, and is going back to what it has. Try again shortly."


class Roster:
    def __init__(self, store: Store) -> None:
        self.games: dict[int, CashGame] = {}
        self.tournaments: dict[int, TournamentGame] = {}
        """The open cash games and tournaments. They run ahead of the store: see `when_durable`."""
        self.venue: dict[int, AnyVenueGame] = {}
        """The open games that are dealt with real cards."""
        self.is_up = False
        self._store = store
        self._running: dict[int, RunningGame] = {}

    def game(self, game_id: int) -> EitherGame | None:
        return self.games.get(game_id) or self.tournaments.get(game_id)

    def terms_of(self, game: int) -> Terms | Plan | None:
        if tournament := self.tournaments.get(game):
            return tournament.plan
        if isinstance(event := self.venue.get(game), LiveEvent):
            return event.plan
        cash = self.games.get(game)
        return None if cash is None or cash.stake.closing else cash.terms

    def next_entry(self, game: int) -> int:
        return self._running[game].seq(0) + 1

    def last_changed_at(self, game: int) -> int:
        return self._running[game].last_ran_at()

    def is_ours(self, game_id: int) -> bool:
        """Whether this node decides for the game. A room's only node does for all."""
        return True

    def check_is_up(self) -> None:
        """While it is down it lists no games, which does not mean that they have ended."""
        if not self.is_up:
            raise Refusal("unavailable", NOT_SAVING)

    def _load(self, game_id: int) -> RunningGame | None:
        if stored := self._store.load(game_id):
            self._running[game_id] = RunningGame(game_id, stored, self._store.codec)
        return self._running.get(game_id)

    def _list(self, game: RoomGame) -> None:
        if isinstance(game, CashGame):
            self.games[game.id] = game
        elif isinstance(game, VenueGame):
            self.venue[game.id] = game
        else:
            self.tournaments[game.id] = game

    def _unlist(self, game_id: int) -> None:
        for listed in self.games, self.tournaments, self.venue:
            listed.pop(game_id, None)

    def _drop_every_game(self) -> None:
        self.is_up, self._running = False, {}
        for listed in self.games, self.tournaments, self.venue:
            listed.clear()
