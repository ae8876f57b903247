"""Who pays whom at the end of a game, in the fewest payments.

People whose results add up to zero can settle among themselves in one payment fewer than there
are of them, and no fewer unless a part of them adds up to zero too. So the fewest payments come
from splitting everyone into the most such circles.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

EXACT_UP_TO = 20
"""People, not counting those who broke even or whose loss is exactly another's win."""


class Payment(NamedTuple):
    payer: int
    payee: int
    amount: int


def who_pays_whom(results: Mapping[int, int]) -> list[Payment]:
    """`results` holds each member's win (or loss, below zero), and adds up to zero."""
    if off := sum(results.values()):
        raise ValueError(f"the results add up to {off}, not to zero")
    circles, others = _opposites(results)
    if len(others) > EXACT_UP_TO:
        circles.append(others)
    else:
        for circle in _most_circles([results[member] for member in others]):
            circles.append([member for bit, member in enumerate(others) if circle >> bit & 1])
    return sorted(payment for circle in circles for payment in _settle(circle, results))


def is_fewest(results: Mapping[int, int]) -> bool:
    """Whether `who_pays_whom` is sure to be shortest. If not, it still has fewer than one each."""
    return len(_opposites(results)[1]) <= EXACT_UP_TO


def _opposites(results: Mapping[int, int]) -> tuple[list[list[int]], list[int]]:
    """Pairs who cancel out, and the others. Some best split always keeps such a pair apart."""
    pairs = []
    unmatched: defaultdict[int, list[int]] = defaultdict(list)
    for member, result in sorted(results.items()):
        if unmatched[-result]:
            pairs.append([unmatched[-result].pop(0), member])
        elif result:
            unmatched[result].append(member)
    return pairs, sorted(member for members in unmatched.values() for member in members)


def _subset_sums(results: Sequence[int]) -> list[int]:
    sums = [0]
    for result in results:
        sums += [total + result for total in sums]
    return sums


def _most_circles(results: Sequence[int]) -> list[int]:
    """The circles, each as a bit mask over `results`.

    A family of subsets is one big int, whose bit `s` says whether subset `s` belongs to it. That
    lets each step treat all 2**n subsets at once, however many of them add up to zero.
    """
    subsets = 1 << len(results)
    balanced = _balanced_subsets(results)
    lacking = [_lacking(person, subsets) for person in range(len(results))]
    # splitting[k] is the family of balanced subsets that split into more than k circles.
    splitting = []
    family = balanced & ~1
    while family:
        splitting.append(family)
        larger = 0
        for person, without in enumerate(lacking):
            larger |= ((family | larger) & without) << (1 << person)
        family = larger & balanced
    circles = []
    left = subsets - 1
    for family in reversed(splitting[:-1]):
        family &= ~(1 << left)
        for person, without in enumerate(lacking):
            if not left >> person & 1:
                family &= without
        rest = family.bit_length() - 1
        circles.append(left ^ rest)
        left = rest
    return [*circles, left]


def _balanced_subsets(results: Sequence[int]) -> int:
    half = len(results) // 2
    low_by_sum: defaultdict[int, int] = defaultdict(int)
    for subset, total in enumerate(_subset_sums(results[:half])):
        low_by_sum[total] |= 1 << subset
    family = 0
    for subset, total in enumerate(_subset_sums(results[half:])):
        if -total in low_by_sum:
            family |= low_by_sum[-total] << (subset << half)
    return family


def _lacking(person: int, subsets: int) -> int:
    family, period = (1 << (1 << person)) - 1, 2 << person
    while period < subsets:
        family |= family << period
        period *= 2
    return family


def _settle(circle: Sequence[int], results: Mapping[int, int]) -> list[Payment]:
    """The largest loser pays the largest winner, and so on down. Nobody both pays and is paid."""
    open_amount = {member: abs(results[member]) for member in circle}
    by_size = sorted(circle, key=lambda member: (open_amount[member], -member))
    payers = [member for member in by_size if results[member] < 0]
    payees = [member for member in by_size if results[member] > 0]
    payments = []
    while payers:
        amount = min(open_amount[payers[-1]], open_amount[payees[-1]])
        payments.append(Payment(payers[-1], payees[-1], amount))
        for side in (payers, payees):
            open_amount[side[-1]] -= amount
            if not open_amount[side[-1]]:
                side.pop()
    return payments
