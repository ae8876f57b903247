"""Exact heads-up winning chances before the flop: python -m bench.chances

The work depends on how the four cards fall into suits, so it times every such pattern. Cold is the
first answer of a new process, with the ranking's tables empty; each time is the median of three
processes. Each answer must equal eval7's over all 1,712,304 boards.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from math import comb, isclose
from statistics import median

import eval7

from floorman.cards.chances import winning_chances
from floorman.cards.deck import DECK, card_text, parse_cards

TARGET_MS = 100
MATCHES = (
    "AsKs 7s6s",
    "AsKs 7h6h",
    "AsKs Qs2h",
    "Ts9s 4h4d",
    "AsAd KsKd",
    "AsKd Ah2s",
    "Qs9d 7h2c",
)


def timed(match: str) -> tuple[float, float, float]:
    """The first hand's share, and the milliseconds that it took the first and second time."""
    hands, taken = [parse_cards(hand) for hand in match.split()], []
    for _ in range(2):
        start = time.process_time()
        shares, exact = winning_chances(hands, [], 0)
        taken.append(1000 * (time.process_time() - start))
        assert exact
    return shares[0], taken[0], taken[1]


def by_brute_force(match: str) -> float:
    deck = {card: eval7.Card(card_text(card)) for card in DECK}
    one, other = (tuple(map(deck.pop, parse_cards(hand))) for hand in match.split())
    halves = 0
    for board in combinations(deck.values(), 5):
        first, second = eval7.evaluate(one + board), eval7.evaluate(other + board)
        halves += (first > second) + (first >= second)
    return halves / 2 / comb(len(deck), 5)


def main() -> int:
    print(f"{'':12}Share   Cold ms  Warm ms  Brute force agrees")
    slowest, all_agree = 0.0, True
    for match in MATCHES:
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as new_processes:
            runs = list(new_processes.map(timed, [match] * 3))
        share, cold, warm = map(median, zip(*runs, strict=True))
        agrees = isclose(share, by_brute_force(match), rel_tol=1e-12)
        print(f"{match:11}{share:7.2%}{cold:9.0f}{warm:9.0f}  {'yes' if agrees else 'NO'}")
        slowest, all_agree = max(slowest, cold, warm), all_agree and agrees
    print(f"Slowest: {slowest:.0f} ms (target {TARGET_MS})")
    return 0 if all_agree and slowest < TARGET_MS else 1


if __name__ == "__main__":
    sys.exit(main())
