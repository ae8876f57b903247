"""Uncalled bets, the main pot and the side pots (HND-11), and odd chips (HND-7)."""

from operator import sub

from msgspec import Struct

from floorman.hand.events import Returned
from floorman.hand.state import HandState


class Pot(Struct, gc=False):
    amount: int
    players: list[int]
    """Who can win it."""


def return_uncalled(hand: HandState) -> None:
    put_in = hand.put_in
    leader = max(hand.live, key=put_in.__getitem__)
    top = put_in[leader]
    ranked = sorted(put_in)
    if top > ranked[-2]:
        hand.record(Returned(leader, top - ranked[-2]))
    elif top < ranked[-1] and any(put_in[p] == top and not hand.stacks[p] for p in hand.live):
        # A forced bet was folded, and it is more than any all-in can win.
        for player, amount in enumerate(put_in):
            if amount > top:
                hand.record(Returned(player, amount - top))


def pots(hand: HandState) -> list[Pot]:
    """The chips in the middle, main pot first. Bets still in front of players are left out."""
    put_in = list(map(sub, hand.put_in, hand.bets)) if any(hand.bets) else hand.put_in
    return pots_of(put_in, hand.live, sum(hand.dead))


def pots_of(put_in: list[int], live: list[int], dead: int) -> list[Pot]:
    """`dead` is the antes and the like, which go to the main pot."""
    *all_in_levels, top = sorted(set(map(put_in.__getitem__, live)))
    if not all_in_levels:
        whole = dead + sum(put_in)
        return [Pot(whole, live.copy())] if whole else []
    found = []
    below = 0
    for level in all_in_levels:
        up_to_level = dead + sum(min(amount, level) for amount in put_in)
        if up_to_level > below:
            found.append(Pot(up_to_level - below, [p for p in live if put_in[p] >= level]))
        below = up_to_level
    if rest := dead + sum(put_in) - below:
        found.append(Pot(rest, [player for player in live if put_in[player] == top]))
    return found


def split(amount: int, ways: int, unit: int) -> list[int]:
    """Equal shares in whole chips. The odd chips go one each to the first."""
    if ways == 1:
        return [amount]
    chips, less_than_a_chip = divmod(amount, unit)
    each, odd = divmod(chips, ways)
    shares = [(each + (place < odd)) * unit for place in range(ways)]
    shares[odd] += less_than_a_chip
    return shares
