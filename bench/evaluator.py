"""Seven-card hands ranked a second, beside three other evaluators: python -m bench.evaluator

Each is given the same random hands, already in its own form of card, and all must put them in the
same order. Floorman's tables fill as hands are met, so its first pass is shown too.
"""

import argparse
import sys
import time
from collections.abc import Callable
from importlib.metadata import version
from random import Random
from typing import Any, NamedTuple

import eval7
import phevaluator
import treys
from phevaluator.evaluator import evaluate_7cards

from floorman.cards.deck import DECK, card_text
from floorman.cards.ranking import strength

PASSES = 3


class Evaluator(NamedTuple):
    name: str
    card: Callable[[str], Any]
    rank_all: Callable[[list[list[Any]]], list[int]]
    lower_wins: bool = False
    compiled: bool = False


_treys, _eval7 = treys.Evaluator().evaluate, eval7.evaluate

FLOORMAN = Evaluator(
    "Floorman",
    {card_text(card): card for card in DECK}.__getitem__,
    lambda hands: [strength(hand) for hand in hands],
)
PEERS = (
    Evaluator(
        "treys", treys.Card.new, lambda hands: [_treys(hand, []) for hand in hands], lower_wins=True
    ),
    Evaluator("eval7", eval7.Card, lambda hands: [_eval7(hand) for hand in hands], compiled=True),
    Evaluator(
        "phevaluator",
        phevaluator.Card.to_id,
        lambda hands: [evaluate_7cards(*hand) for hand in hands],
        lower_wins=True,
        compiled=True,
    ),
)


def places(values: list[int], lower_wins: bool) -> list[int]:
    """Each hand's place among the different values, from the worst."""
    place = {value: n for n, value in enumerate(sorted(set(values), reverse=lower_wins))}
    return [place[value] for value in values]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000)
    count, random, evaluators = parser.parse_args().hands, Random(1), (FLOORMAN, *PEERS)
    dealt = [random.sample(DECK, 7) for _ in range(count)]
    hands, order = {}, {}
    for each in evaluators:
        deck = [each.card(card_text(card)) for card in DECK]
        hands[each] = [[deck[card] for card in hand] for hand in dealt]
    speeds: dict[Evaluator, list[float]] = {each: [] for each in evaluators}
    for _ in range(1 + PASSES):
        for each in evaluators:
            start = time.process_time()
            values = each.rank_all(hands[each])
            speeds[each].append(count / (time.process_time() - start))
            order[each] = places(values, each.lower_wins)

    first, ours = speeds[FLOORMAN][0], max(speeds[FLOORMAN][1:])
    print(f"{'':30}Hands a second  Floorman's lead  Same order")
    print(f"{'Floorman':30}{ours:14,.0f}\n{'Floorman, first pass':30}{first:14,.0f}")
    met = True
    for peer in PEERS:
        speed, agrees = max(speeds[peer][1:]), order[peer] == order[FLOORMAN]
        name = f"{peer.name} {version(peer.name)}" + ", compiled" * peer.compiled
        print(f"{name:30}{speed:14,.0f}{ours / speed:17.1f}{'yes' if agrees else 'NO':>12}")
        met &= agrees and (peer.compiled or first > speed)
    print(f"Target: ahead of all in Python: {'met' if met else 'missed'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
