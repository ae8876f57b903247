"""Each Hold'em hand's chance once the cards are turned up."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from floorman.cards.deck import DECK, Card
from floorman.cards.ranking import strength

_SAMPLED_HANDS = 8_000
"""Hands ranked for one estimate. Heads-up that is 4,000 boards, good to about one point in 100."""


def winning_chances(
    hands: Sequence[Sequence[Card]], board: Sequence[Card], samples_seed: int
) -> tuple[list[float], bool]:
    """The share of the pot that each hand can expect, and whether the shares are exact.

    From the flop on every run-out is counted. Before it they are sampled, the same way for the
    same seed.
    """
    seen = {*board, *(card for hand in hands for card in hand)}
    unseen = [card for card in DECK if card not in seen]
    to_come = 5 - len(board)
    exact = to_come <= 2
    if exact:
        run_outs = list(combinations(unseen, to_come))
    else:
        run_outs = _sampled(unseen, to_come, _SAMPLED_HANDS // len(hands), Random(samples_seed))
    known = [(*hand, *board) for hand in hands]
    pots = [0.0] * len(hands)
    for run_out in run_outs:
        strengths = [strength(cards + run_out) for cards in known]
        best = max(strengths)
        share = 1 / strengths.count(best)
        for player, held in enumerate(strengths):
            if held == best:
                pots[player] += share
    return [won / len(run_outs) for won in pots], exact


def _sampled(unseen: list[Card], size: int, count: int, random: Random) -> list[tuple[Card, ...]]:
    """Dealing a whole shuffled deck into boards is quicker than a draw for each, and steadier."""
    run_outs: list[tuple[Card, ...]] = []
    while len(run_outs) < count:
        deck = tuple(sorted(unseen, key=lambda _: random.random()))
        run_outs += [deck[start : start + size] for start in range(0, len(deck) - size + 1, size)]
    return run_outs
