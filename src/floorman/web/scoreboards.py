"""Standings and leaderboards, sorted once for however many read them."""

import asyncio

from floorman.games.tournament.state import TournamentGame
from floorman.office import leaderboards
from floorman.office.leaderboards import Board, Score
from floorman.office.office import Office
from floorman.tournament.state import Director, Stage
from floorman.views.standings import Standings, standings

FRESH_MS = 2000
ALWAYS_FRESH_UP_TO = 100
"""Players. So few are sorted for each reader, who then sees their own entry at once."""

REFRESH_MS = 2500
BETWEEN_READERS_MS = 50
LONGEST_WAIT_MS = 600_000


class Scoreboards:
    def __init__(self) -> None:
        self._standings: dict[tuple[int, Stage], tuple[int, Standings]] = {}
        self._scores: dict[Board, tuple[int, list[Score]]] = {}
        self._scoring = asyncio.Lock()
        self._last_turn_at = 0

    def wait_ms(self, now: int) -> int:
        """Until a reader's next refresh. They take turns, so that a crowd cannot slow the games."""
        turn_at = max(now + REFRESH_MS, self._last_turn_at + BETWEEN_READERS_MS)
        self._last_turn_at = min(turn_at, now + LONGEST_WAIT_MS)
        return self._last_turn_at - now

    def standings(
        self, number: int, director: Director, game: TournamentGame | None, now: int
    ) -> Standings:
        if len(director.players) <= ALWAYS_FRESH_UP_TO:
            return standings(director, game)
        kept = {key: each for key, each in self._standings.items() if 0 <= now - each[0] < FRESH_MS}
        key, self._standings = (number, director.stage), kept
        if key not in kept:
            kept[key] = now, standings(director, game)
        return kept[key][1]

    async def scores(self, office: Office, board: Board, decimals: int) -> tuple[int, list[Score]]:
        """With the number of tournaments counted. Results never change, so that says if it has."""
        async with self._scoring:
            counted = await office.read(leaderboards.tournaments_counted, board)
            if board not in self._scores or self._scores[board][0] != counted:
                scores = await office.read(leaderboards.scores, board, decimals)
                self._scores[board] = counted, scores
            return self._scores[board]
