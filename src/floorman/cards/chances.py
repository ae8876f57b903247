"""Each hand's chance once the cards are turned up."""

from collections.abc import Callable, Sequence
from itertools import accumulate, combinations, permutations
from math import comb, perm
from random import Random

from msgspec import Struct

from floorman.cards.deck import DECK, UNKNOWN, Card
from floorman.cards.heads_up import share_before_flop
from floorman.cards.ranking import with_board


class RunOut(Struct, frozen=True):
    """How a game without draws ends. `Variant.run_out` gives one."""

    ranks: tuple[Callable[[list[Card], list[Card]], int], ...]
    """For each half of the pot, the value of a player's cards with a board; 0 does not qualify."""
    hole: int
    board: int
    deck: tuple[Card, ...]


HOLDEM = RunOut((with_board,), 2, 5, DECK)

_MOST_HANDS = 3_600
"""Hands ranked for one answer, which bounds its time. Heads-up it is good to about a point."""
_MOST_HOLDEM_HANDS = 8_000
"""Two hole cards are quicker to rank."""


def winning_chances(
    hands: Sequence[Sequence[Card]],
    board: Sequence[Card],
    samples_seed: int,
    game: RunOut = HOLDEM,
    gone: Sequence[Card] = (),
) -> tuple[list[float], bool]:
    """The share of the pot that each hand can expect, and whether the shares are exact.

    Run-outs are counted if they are few, as they are from the flop on, and always for two hands of
    Hold'em. Otherwise they are sampled, the same way for the same seed. `gone` are other cards
    seen, such as a folded hand's up cards. An `UNKNOWN` card in a hand is dealt with the run-out.
    """
    seen = {*board, *gone, *(card for hand in hands for card in hand)}
    unseen = [card for card in game.deck if card not in seen]
    if game == HOLDEM and len(hands) == 2 and not board and UNKNOWN not in seen:
        share = share_before_flop(hands[0], hands[1], unseen)
        return [float(share), float(1 - share)], True
    common = max(0, game.board - len(board))
    each = 0 if game.board else game.hole - len(board) - len(hands[0])
    hidden = [hand.count(UNKNOWN) for hand in hands]
    if each * len(hands) > len(unseen) - sum(hidden):
        # Stud's last card is shared when the deck runs out.
        each, common = each - 1, 1
    ends = list(accumulate((each + count for count in hidden), initial=common))
    size, ordered = ends[-1], ends[-1] > common
    most = (_MOST_HOLDEM_HANDS if game.hole == 2 else _MOST_HANDS) // len(hands)
    exact = (perm if ordered else comb)(len(unseen), size) <= most
    run_outs: list[tuple[Card, ...]]
    if exact:
        run_outs = list(permutations(unseen, size) if ordered else combinations(unseen, size))
    else:
        run_outs = _sampled(unseen, size, most, Random(samples_seed))

    holes = known = [[card for card in hand if card != UNKNOWN] for hand in hands]
    pots = [0.0] * len(hands)
    for run_out in run_outs:
        if ordered:
            holes = [[*hand, *run_out[ends[p] : ends[p + 1]]] for p, hand in enumerate(known)]
        _share_pot(pots, game, holes, [*board, *run_out[:common]])
    return [won / len(run_outs) for won in pots], exact


def _share_pot(pots: list[float], game: RunOut, holes: list[list[Card]], board: list[Card]) -> None:
    halves = [values for rank in game.ranks if any(values := [rank(hole, board) for hole in holes])]
    for values in halves:
        best = max(values)
        share = 1 / values.count(best) / len(halves)
        for player, held in enumerate(values):
            if held == best:
                pots[player] += share


def _sampled(unseen: list[Card], size: int, count: int, random: Random) -> list[tuple[Card, ...]]:
    """Dealing a whole shuffled deck into boards is quicker than a draw for each, and steadier."""
    run_outs: list[tuple[Card, ...]] = []
    while len(run_outs) < count:
        deck = tuple(sorted(unseen, key=lambda _: random.random()))
        run_outs += [deck[start : start + size] for start in range(0, len(deck) - size + 1, size)]
    return run_outs
