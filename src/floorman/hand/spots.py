"""Winning chances at one moment of a hand, from cards that someone has seen."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from floorman.cards.chances import RunOut, winning_chances
from floorman.cards.deck import UNKNOWN, Card
from floorman.hand.variants import VARIANTS

Cards = tuple[Card, ...]


class Spot(NamedTuple):
    """In a draw game, the draws must be over."""

    variant: str
    holes: tuple[Cards, ...]
    """A card that was not seen is `UNKNOWN`, and counts as dealt at random."""
    boards: tuple[Cards, ...]
    gone: Cards
    """Other cards seen, which cannot come."""


def spot_of(
    variant: str,
    holes: Iterable[Sequence[Card]],
    boards: Iterable[Sequence[Card]],
    seen: Collection[Card] = (),
) -> Spot:
    """In one form, so that the table, the replayer and the statistics share an answer."""
    held = tuple(tuple(sorted(hole)) for hole in holes)
    gone = set(seen).difference([UNKNOWN], *held)
    return Spot(variant, held, tuple(dict.fromkeys(map(tuple, boards))), tuple(sorted(gone)))


@lru_cache(maxsize=10_000)
def shares_at(spot: Spot) -> tuple[tuple[float, ...], bool]:
    """Each hand's share of a pot, and whether it is exact. Slow: see `office/chances_worker`."""
    variant = VARIANTS[spot.variant]
    ranks = tuple(half.rank for half in variant.halves)
    game = variant.run_out or RunOut(ranks, len(spot.holes[0]), 0, variant.deck)
    gone = [*spot.gone, *(card for board in spot.boards for card in board)]
    seed = hash(tuple(sorted(spot.holes)))
    answers = [winning_chances(spot.holes, board, seed, game, gone) for board in spot.boards]
    by_hand = zip(*(shares for shares, _ in answers), strict=True)
    return tuple(sum(own) / len(answers) for own in by_hand), all(exact for _, exact in answers)
