"""Chi-squared tests that the real shuffle passes, and that the classic mistakes fail."""

from collections import Counter
from itertools import chain, pairwise
from math import sqrt
from random import Random

import pytest

from floorman.cards.secret import SECRET_BYTES, shuffled

DECKS = 12_000
MOST_DEVIATIONS = 5


def deviations(cells, count, mean_per_cell):
    """Of Pearson's statistic from what a fair shuffle gives, in standard deviations."""
    expected = cells.total() / count
    statistic = sum(seen**2 for seen in cells.values()) / expected - cells.total()
    return abs(statistic - count * mean_per_cell) / sqrt(2 * count)


def measures(shuffle):
    random = Random(2027)
    decks = [shuffle(random.randbytes(SECRET_BYTES)) for _ in range(DECKS)]
    assert all(len(set(deck)) == 52 for deck in decks)
    places = Counter(chain.from_iterable(map(enumerate, decks)))
    neighbours = Counter(chain.from_iterable(map(pairwise, decks)))
    first_hands = Counter((deck[0], deck[1]) for deck in decks)
    # A deck fills a cell or does not, so the cell's variance is its mean times (1 - its chance).
    return {
        "each card in each place": deviations(places, 52 * 52, 1 - 1 / 52),
        "each card after each other": deviations(neighbours, 52 * 51, 1 - 1 / 52),
        "the first two cards": deviations(first_hands, 52 * 51, 1 - 1 / (52 * 51)),
    }


def swapping(partner):
    def shuffle(seed):
        deck, random = list(range(52)), Random(seed)
        for place in range(51, 0, -1):
            other = partner(place, random)
            deck[place], deck[other] = deck[other], deck[place]
        return deck

    return shuffle


def only_cut(seed):
    """Every card is as likely in every place."""
    cut = int.from_bytes(seed) % 52
    return [*range(cut, 52), *range(cut)]


BIASED = {
    "a swap with any card": swapping(lambda place, random: int(52 * random.random())),
    "a byte modulo the cards left": swapping(
        lambda place, random: random.getrandbits(8) % (place + 1)
    ),
    "Sattolo's, which moves every card": swapping(
        lambda place, random: int(place * random.random())
    ),
    "only a cut": only_cut,
}


def test_the_real_shuffle_shows_no_bias():
    found = measures(shuffled)
    assert max(found.values()) < MOST_DEVIATIONS, found


@pytest.mark.parametrize("mistake", BIASED)
def test_a_biased_shuffle_is_caught(mistake):
    found = measures(BIASED[mistake])
    assert max(found.values()) > 2 * MOST_DEVIATIONS, found
