"""PHH's names for games: a letter for the limit, and then the game."""

from floorman.rules.settings import Limit

STANDARD = ("NT", "FT", "NS", "PO", "FO/8", "F7S", "F7S/8", "FR", "N2L1D", "F2L3D", "FB")
"""The specification has only these. The others are made the same way."""

_LIMITS: dict[Limit, str] = {"no_limit": "N", "pot_limit": "P", "fixed_limit": "F"}
_VARIANTS = {
    "holdem": "T",
    "short_deck": "S",
    "omaha": "O",
    "omaha5": "5O",
    "omaha_hi_lo": "O/8",
    "stud": "7S",
    "stud_hi_lo": "7S/8",
    "razz": "R",
    "single_draw": "2L1D",
    "triple_draw": "2L3D",
    "badugi": "B",
}


def code_of(variant: str, limit: Limit) -> str:
    return _LIMITS[limit] + _VARIANTS[variant]


GAMES = {code_of(variant, limit): (variant, limit) for variant in _VARIANTS for limit in _LIMITS}
