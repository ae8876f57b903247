"""Hands a second through the public API, beside five other engines: python -m bench.engine

`bench/engines.py` has the game. Each engine is first given the same choices as Floorman, to show
that it plays the same hands. Speeds are by CPU time.
"""

import argparse
import platform
import sys
import time
import warnings
from importlib.metadata import version
from random import Random

from bench.engines import FLOORMAN, PEERS, PLAYERS, POKERKIT, STACKS, Engine, floorman_hand

TARGET_RATIO = 30
CHECKED_HANDS, LEAST_ALIKE = 200, 0.6
TURNS = 8


def share_alike(engine: Engine) -> float:
    """Of hands played with the same choices: those with as many actions as Floorman's."""
    alike = 0
    for seed in range(CHECKED_HANDS):
        actions, chips = engine.play(Random(seed))
        if abs(chips - sum(STACKS)) >= PLAYERS:
            sys.exit(f"{engine.name} ended a hand with {chips} chips of {sum(STACKS)}.")
        alike += actions == floorman_hand(Random(seed), engine.folds_for_free)[0]
    return alike / CHECKED_HANDS


class Runner:
    def __init__(self, engine: Engine, seed: int) -> None:
        self.engine = engine
        self.alike = share_alike(engine)
        self._random = Random(seed)
        self.hands = self.actions = 0
        self.seconds = 0.0

    def run(self, seconds: float) -> None:
        start = time.process_time()
        while time.process_time() - start < seconds:
            for _ in range(10):
                self.actions += self.engine.play(self._random)[0]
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
    ours, *peers = runners = [Runner(engine, arguments.seed) for engine in (FLOORMAN, *PEERS)]
    # Taking turns spreads any change in the machine's speed over all.
    for _ in range(TURNS):
        for runner in runners:
            runner.run(arguments.seconds / TURNS)

    print(f"Python {platform.python_version()} on {platform.machine()}, one core")
    print(f"{'':31}Hands a second  Actions a hand  Same hands  Floorman's lead")
    _print_row(FLOORMAN.name, ours, 1)
    met = True
    for peer in peers:
        engine, lead = peer.engine, ours.hands_a_second / peer.hands_a_second
        name = f"{engine.name} {version(engine.package)}" + ", compiled" * engine.compiled
        _print_row(name, peer, lead)
        target = TARGET_RATIO if engine is POKERKIT else 0 if engine.compiled else 1
        met &= lead >= target and peer.alike >= LEAST_ALIKE
    for engine in PEERS:
        if engine.differs:
            print(f"{engine.name} {engine.differs}.")
    verdict = "met" if met else "missed"
    print(f"Target: {TARGET_RATIO} times PokerKit, and ahead of all in Python: {verdict}")
    return 0 if met else 1


def _print_row(name: str, runner: Runner, lead: float) -> None:
    speed, actions = runner.hands_a_second, runner.actions / runner.hands
    print(f"{name:31}{speed:14,.0f}{actions:16.1f}{runner.alike:12.0%}{lead:17.1f}")


if __name__ == "__main__":
    sys.exit(main())
