"""The choice of game, which the forms for stakes, home games and tournaments share."""

from typing import TypedDict

from floorman.rules.settings import Limit
from floorman.table.mixes import (
    GAME_NAMES,
    LIMIT_NAMES,
    MAX_HANDS_PER_GAME,
    MIXES,
    MOST_SEATS,
    Offer,
    seats_fault,
    usual_limit,
)
from floorman.web.forms import Form


class GameChoice(TypedDict):
    variant: str
    limit: Limit
    hands_per_game: int


def game_fields(offer: Offer) -> dict[str, object]:
    """The usual limit is left empty, so that it follows when another game is picked."""
    return {
        "variant": offer.variant,
        "limit": "" if offer.limit == usual_limit(offer.variant) else offer.limit,
        "hands_per_game": offer.hands_per_game or "",
    }


def read_game(form: Form) -> GameChoice:
    variant = form.choice("variant", GAME_NAMES) if form["variant"] else "holdem"
    has_own_limit = form["limit"] and variant not in MIXES
    return {
        "variant": variant,
        "limit": form.choice("limit", LIMIT_NAMES) if has_own_limit else usual_limit(variant),
        "hands_per_game": form.whole("hands_per_game", 0, MAX_HANDS_PER_GAME, 0),
    }


def read_seats(form: Form, variant: str) -> int:
    seats = form.whole("seats", 2, MOST_SEATS)
    fault = seats_fault(variant, seats)
    form.require("seats", not fault, fault)
    return seats
