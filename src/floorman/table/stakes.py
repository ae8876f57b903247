"""Each game's forced bets and bet sizes, worked out from one pair of blinds."""

from msgspec import Struct

from floorman.hand.variants import VARIANTS, Forced
from floorman.rules.settings import HandRules
from floorman.table.mixes import MIXES, Leg


class Blinds(Struct, frozen=True, gc=False):
    """As a stake or a level states them."""

    small: int
    big: int
    ante: int = 0
    unit: int = 1
    big_blind_ante: bool = False


class Stakes(Struct, frozen=True, gc=False):
    leg: Leg
    forced: Forced
    small_blind: int
    big_blind: int
    """Also the least bet, and in fixed limit the small bet. In stud it is only that."""
    ante: int
    bring_in: int = 0
    big_blind_ante: bool = False


def quoted(variant: str, small_blind: int, big_blind: int) -> tuple[int, int]:
    """The two figures that a game is known by. Stud has no blinds, so they are its bets."""
    is_stud = variant in VARIANTS and VARIANTS[variant].forced == "bring_in"
    return (big_blind, 2 * big_blind) if is_stud else (small_blind, big_blind)


def stakes_for(leg: Leg, game: str, blinds: Blinds, rules: HandRules) -> Stakes:
    """`game` is what the table is set to: the leg's variant, or a mix that has the leg."""
    small, big, ante = blinds.small, blinds.big, blinds.ante

    def share(amount: int, percent: int) -> int:
        """To the nearest chip."""
        return (amount * percent + 50 * blinds.unit) // (100 * blinds.unit) * blinds.unit

    mix = MIXES.get(game)
    if mix and leg.limit == "fixed_limit":
        ante = 0
    elif mix and mix.legs[0].limit == "fixed_limit":
        # The blinds were set for the limit games, and would make this one play far larger.
        percent = rules.mixed_big_bet_percent
        small, big = (max(blinds.unit, share(blind, percent)) for blind in (small, big))
        ante = share(ante, percent)

    forced = VARIANTS[leg.variant].forced
    if forced == "blinds":
        return Stakes(leg, forced, small, big, ante, big_blind_ante=blinds.big_blind_ante)
    from_each = 0 if blinds.big_blind_ante else ante
    if forced == "button_blind":
        return Stakes(leg, forced, 0, big, from_each or small)
    bring_in = max(blinds.unit, share(big, rules.stud_bring_in_percent))
    return Stakes(leg, forced, 0, big, from_each or share(big, rules.stud_ante_percent), bring_in)
