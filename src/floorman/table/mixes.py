"""What a table can be set to deal: one variant, or a mix of several."""

from typing import Protocol

from msgspec import Struct

from floorman.hand.variants import VARIANTS
from floorman.rules.settings import Limit

MOST_SEATS = 9
MAX_HANDS_PER_GAME = 100

LIMIT_NAMES: dict[Limit, str] = {
    "no_limit": "No-limit",
    "pot_limit": "Pot-limit",
    "fixed_limit": "Fixed-limit",
}


class Leg(Struct, frozen=True, gc=False):
    """A variant with its betting."""

    variant: str
    limit: Limit

    @property
    def name(self) -> str:
        return f"{LIMIT_NAMES[self.limit]} {VARIANTS[self.variant].name}"


class Mix(Struct, frozen=True):
    name: str
    legs: tuple[Leg, ...]
    chosen: bool = False
    """The players take turns to pick a leg; otherwise the legs come in order."""


class Offer(Protocol):
    """A cash game's terms, or a tournament's plan."""

    @property
    def variant(self) -> str:
        """A key of `VARIANTS` or of `MIXES`."""

    @property
    def limit(self) -> Limit:
        """A mix ignores it: each leg has its own."""

    @property
    def hands_per_game(self) -> int:
        """In a mix; 0 for an orbit."""


_HORSE = tuple(
    Leg(variant, "fixed_limit")
    for variant in ("holdem", "omaha_hi_lo", "razz", "stud", "stud_hi_lo")
)

MIXES = {
    "horse": Mix("HORSE", _HORSE),
    "eight_game": Mix(
        "Eight-game",
        (
            Leg("triple_draw", "fixed_limit"),
            *_HORSE,
            Leg("holdem", "no_limit"),
            Leg("omaha", "pot_limit"),
        ),
    ),
    "holdem_omaha": Mix(
        "Hold'em and Omaha", (Leg("holdem", "no_limit"), Leg("omaha", "pot_limit"))
    ),
    "dealers_choice": Mix(
        "Dealer's choice",
        tuple(Leg(key, variant.limit) for key, variant in VARIANTS.items()),
        chosen=True,
    ),
}

GAME_NAMES = {key: game.name for games in (VARIANTS, MIXES) for key, game in games.items()}


def game_name(limit: Limit, variant: str) -> str:
    return MIXES[variant].name if variant in MIXES else Leg(variant, limit).name


def legs_of(variant: str, limit: Limit) -> tuple[Leg, ...]:
    return MIXES[variant].legs if variant in MIXES else (Leg(variant, limit),)


def usual_limit(variant: str) -> Limit:
    """For a mix, that of its first leg."""
    return MIXES[variant].legs[0].limit if variant in MIXES else VARIANTS[variant].limit


def most_seats(variant: str) -> int:
    """A mix is held to its tightest game."""
    legs = legs_of(variant, usual_limit(variant))
    return min(MOST_SEATS, *(VARIANTS[leg.variant].most_players for leg in legs))


def offer_fault(offer: Offer) -> str:
    if offer.variant not in GAME_NAMES:
        return f"The game must be one of: {', '.join(GAME_NAMES)}."
    if not 0 <= offer.hands_per_game <= MAX_HANDS_PER_GAME:
        return f"A mix changes game each orbit (0), or after 1 to {MAX_HANDS_PER_GAME} hands."
    return ""


def seats_fault(variant: str, seats: int) -> str:
    most = most_seats(variant)
    return f"{GAME_NAMES[variant]} seats at most {most}." if seats > most else ""
