"""Which games the simulated room deals."""

from random import Random
from typing import TypeVar

from msgspec.structs import replace

from floorman.games.commands import Changes, ChooseGame
from floorman.games.terms import Terms
from floorman.hand.variants import VARIANTS
from floorman.refusal import Refusal
from floorman.rules.loading import amended
from floorman.rules.settings import Limit
from floorman.table.mixes import GAME_NAMES, LIMIT_NAMES, most_seats, usual_limit
from floorman.tournament.plan import Plan

EVERY_GAME = "all"
PLAIN = "holdem"
"""With nothing added, so that timings of it stay comparable."""

_Offer = TypeVar("_Offer", Terms, Plan)


def check_game(game: str) -> None:
    if game not in (EVERY_GAME, *GAME_NAMES):
        known = ", ".join((EVERY_GAME, *GAME_NAMES))
        raise Refusal("malformed", f"--game must be one of: {known}.")


class Menu:
    def __init__(self, game: str, random: Random) -> None:
        self._game = game
        self._random = random

    def cash_game(self, terms: Terms, varies_rules: bool) -> Terms:
        if self._game == PLAIN:
            return terms
        terms = self._any_game(terms)
        if varies_rules and self._random.random() < 0.4:
            bombs = {"cash.bomb_pot_every": 6, "cash.bomb_pot_boards": 2}
            return replace(terms, rules=amended(terms.rules, bombs))
        return terms

    def tournament(self, plan: Plan) -> Plan:
        return plan if self._game == PLAIN else self._any_game(plan)

    def changes(self) -> list[Changes]:
        """What the floor may turn a running game into, however full its tables are."""
        return [Changes(variant=self._pick())] if self._game == EVERY_GAME else []

    def dealers_choice(self) -> ChooseGame:
        return ChooseGame(self._random.choice(list(VARIANTS)))

    def _pick(self) -> str:
        if self._game != EVERY_GAME:
            return self._game
        return PLAIN if self._random.random() < 0.3 else self._random.choice(list(GAME_NAMES))

    def _any_game(self, offer: _Offer) -> _Offer:
        random = self._random
        game: str = self._pick()
        limits: list[Limit] = [*LIMIT_NAMES, *[usual_limit(game)] * 4]
        return replace(
            offer,
            variant=game,
            limit=random.choice(limits),
            hands_per_game=random.choice((0, 0, 1, 3)),
            seats=min(offer.seats, most_seats(game)),
        )
