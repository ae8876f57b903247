"""Sharing the prizes that are left, by agreement (TRN-24). Shares keep the stacks' order."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from floorman.money.division import apportion
from floorman.refusal import Refusal
from floorman.tournament.prizes import check_order

ICM_EXACT_UP_TO = 15
ICM_MOST_PLAYERS = 100

_CERTAIN = 1 << 192
"""Chances are counted in parts of this, so that their rounding is far below a minor unit."""


def chip_shares(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Everyone takes the lowest prize left, and the rest goes by stack."""
    at_stake = _at_stake(stacks, prizes)
    sure = at_stake[-1]
    return [sure + share for share in apportion(sum(at_stake) - sure * len(stacks), stacks)]


def icm_shares(stacks: Sequence[int], prizes: Sequence[int]) -> tuple[list[int], bool]:
    """The shares by the Independent Chip Model, and whether they are exact or an estimate."""
    at_stake = _at_stake(stacks, prizes)
    if len(stacks) > ICM_MOST_PLAYERS:
        raise Refusal(
            "too_large",
            f"A deal by ICM is for at most {ICM_MOST_PLAYERS} players. Deal by chips instead.",
        )
    sure, exact = at_stake[-1], len(stacks) <= ICM_EXACT_UP_TO
    contested = [prize - sure for prize in at_stake if prize > sure]
    if not contested:
        return at_stake, exact
    worth = (_over_all_finishes if exact else _by_integration)(stacks, contested)
    return [sure + share for share in apportion(sum(contested), worth)], exact


def _at_stake(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """One prize for each player."""
    if not stacks:
        raise Refusal("malformed", "A deal needs the stacks of the players who are left.")
    for number, stack in enumerate(stacks, 1):
        if stack <= 0:
            raise Refusal("malformed", f"Stack {number} has no chips, so it is not in the deal.")
    check_order(prizes)
    return [*prizes[: len(stacks)], *[0] * (len(stacks) - len(prizes))]


def _over_all_finishes(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Place by place, with the chance of each set of players having taken the places above."""
    players = [(player, 1 << player, stack) for player, stack in enumerate(stacks)]
    worth = [0] * len(stacks)
    chances = {0: _CERTAIN}
    for prize in prizes:
        following: defaultdict[int, int] = defaultdict(int)
        takes_place = [0] * len(stacks)
        for placed, chance in chances.items():
            left = [player for player in players if not placed & player[1]]
            per_chip = chance // sum(stack for _, _, stack in left)
            for player, bit, stack in left:
                part = per_chip * stack
                takes_place[player] += part
                following[placed | bit] += part
        worth = [so_far + prize * part for so_far, part in zip(worth, takes_place, strict=True)]
        chances = following
    return worth


def _by_integration(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """ICM's order is that of a race in which each finishes at a rate equal to their stack.

    A player's worth is then an integral over the moment at which they finish. It is summed at
    moments that are evenly spread on a logarithmic scale, and thin out near the start.
    """
    total = sum(stacks)
    rates = [stack / total for stack in stacks]
    worth = [0.0] * len(stacks)
    step = 1 / math.sqrt(len(stacks))
    for node in range(math.ceil((4 + math.log(40 / min(rates))) / step)):
        position = node * step - 4
        moment = math.exp(position - math.exp(-position))
        width = moment * (1 + math.exp(-position))
        running = [math.exp(-rate * moment) for rate in rates]
        for player, prize in enumerate(_prizes_on_finishing(running, prizes)):
            worth[player] += width * rates[player] * running[player] * prize
    # Equal stacks get the very same figure, whatever the order of the sums did to each.
    by_stack = dict(zip(stacks, worth, strict=True))
    return [int(by_stack[stack] * _CERTAIN) for stack in stacks]


def _prizes_on_finishing(running: Sequence[float], prizes: Sequence[int]) -> list[float]:
    """What each expects by finishing now, given each other's chance of still running."""
    # later[player][k]: the prize to expect if k of the players listed earlier have finished.
    expected = [*map(float, prizes), 0.0]
    later = []
    for player in reversed(range(len(running))):
        later.append(expected)
        still, done = running[player], 1 - running[player]
        places = pairwise(expected[: player + 1])
        expected = [*(still * same + done * lower for same, lower in places), 0.0]
    finished = [1.0]
    found = []
    for still, expected in zip(running, reversed(later), strict=True):
        found.append(sum(map(float.__mul__, finished, expected)))
        done = 1 - still
        pairs = zip([*finished, 0.0][: len(prizes)], [0.0, *finished], strict=False)
        finished = [still * same + done * fewer for same, fewer in pairs]
    return found
