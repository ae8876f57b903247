"""Hands a second through the public API, beside PokerKit: python -m bench.engine

Six-handed no limit with 100 big blinds. Each player folds 15% of the time, makes the least raise
20% of the time, and otherwise checks or calls. Both engines shuffle, check every action, and
award the pot.
"""

import argparse
import platform
import sys
import time
import warnings
from collections.abc import Callable
from random import Random

from pokerkit import Automation, Mode, NoLimitTexasHoldem

from floorman import Hand

PLAYERS = 6
BLINDS = (1, 2)
STACKS = (200,) * PLAYERS
FOLD, FOLD_OR_RAISE = 0.15, 0.35
TARGET_RATIO = 15

_POKERKIT_GAME = NoLimitTexasHoldem(tuple(Automation), True, 0, BLINDS, 2, mode=Mode.CASH_GAME)


def floorman_hand(random: Random) -> int:
    """Returns the number of actions."""
    hand = Hand(STACKS, BLINDS)
    actions = 0
    while not hand.over:
        roll = random.random()
        if roll < FOLD:
            hand.fold()
        elif roll < FOLD_OR_RAISE and (least := hand.options().min_raise_to):
            hand.raise_to(least)
        else:
            hand.check_or_call()
        actions += 1
    assert sum(hand.stacks) == sum(STACKS)
    return actions


def pokerkit_hand(random: Random) -> int:
    state = _POKERKIT_GAME(STACKS, PLAYERS)
    actions = 0
    while state.status:
        roll = random.random()
        if roll < FOLD:
            state.fold()
        elif roll < FOLD_OR_RAISE and state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to()
        else:
            state.check_or_call()
        actions += 1
    assert sum(state.stacks) == sum(STACKS)
    return actions


class Runner:
    def __init__(self, play: Callable[[Random], int], seed: int) -> None:
        self._play = play
        self._random = Random(seed)
        self.hands = self.actions = 0
        self.seconds = 0.0

    def run(self, seconds: float) -> None:
        start = time.process_time()
        while time.process_time() - start < seconds:
            for _ in range(10):
                self.actions += self._play(self._random)
                self.hands += 1
        self.seconds += time.process_time() - start

    @property
    def hands_a_second(self) -> float:
        return self.hands / self.seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=4, help="of CPU time for each engine")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")  # PokerKit warns about a fold when a check is free.
    ours, theirs = Runner(floorman_hand, arguments.seed), Runner(pokerkit_hand, arguments.seed)
    # Taking turns spreads any change in the machine's speed over both.
    for _ in range(8):
        ours.run(arguments.seconds / 8)
        theirs.run(arguments.seconds / 8)
    print(f"Python {platform.python_version()} on {platform.machine()}, one core")
    for name, runner in ("Floorman", ours), ("PokerKit", theirs):
        actions = runner.actions / runner.hands
        print(f"{name}  {runner.hands_a_second:7,.0f} hands a second  {actions:.1f} actions a hand")
    ratio = ours.hands_a_second / theirs.hands_a_second
    print(f"Ratio     {ratio:7.1f} (target {TARGET_RATIO})")
    return 0 if ratio >= TARGET_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
