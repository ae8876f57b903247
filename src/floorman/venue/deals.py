"""What each player would get from a deal at a live final table (TRN-24)."""

from floorman.money.division import apportion
from floorman.refusal import Refusal
from floorman.tournament import talks
from floorman.venue.facts import DealKind
from floorman.venue.standing import Standing


def deal_shares(
    standing: Standing, kind: DealKind, amounts: dict[int, int], left_to_play: int
) -> dict[int, int]:
    """`amounts` are the shares of a typed deal, or else the stacks."""
    director = standing.director
    if bar := talks.bar_to_deal(director, 0, floor=True):
        raise Refusal("illegal", bar)
    if len(amounts) != standing.left or not all(map(standing.is_in, amounts)):
        raise Refusal("stale", "Give a figure for each player left, and for nobody else.")
    if kind == "typed":
        return amounts
    prizes, stacks = talks.prizes_left(director), list(amounts.values())
    if not all(stacks):
        raise Refusal("malformed", "Every player left has chips. Count each stack.")
    talks.check_left_to_play(director, left_to_play)
    shares = talks.shares_by(kind, stacks, prizes, left_to_play)
    return dict(zip(amounts, _in_units(shares, standing.plan.prize_unit), strict=True))


def _in_units(shares: list[int], unit: int) -> list[int]:
    """So that banknotes can pay them. The largest takes what is left of a unit."""
    units, odd = divmod(sum(shares), unit)
    if units < len(shares):
        return shares
    rounded = [count * unit for count in apportion(units, shares)]
    rounded[shares.index(max(shares))] += odd
    return rounded
