"""Many simulations, over all the presets: python -m bench.soak --hands 1000000 --processes 2"""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from floorman.rules.loading import PRESETS, preset
from floorman.simulator.premises import InMemory
from floorman.simulator.simulation import USUAL_PLAYERS, Outcome, Simulation

# None is the mix, which alone varies the settings. The two lengths have no common factor.
RULES = (*PRESETS, None, None, None, None, None, None)
PLAYERS = (USUAL_PLAYERS, 30, USUAL_PLAYERS, 12, 120, 5, 22)


def _settings(seed: int) -> tuple[int, str | None]:
    return PLAYERS[seed % len(PLAYERS)], RULES[seed % len(RULES)]


def _run(seed: int, hands: int) -> Outcome:
    players, rules = _settings(seed)
    return Simulation(InMemory(), seed, hands, players, preset(rules) if rules else None).run()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000, help="in all")
    parser.add_argument("--each", type=int, default=2500, help="hands for each seed")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--processes", type=int, default=1)
    arguments = parser.parse_args()
    total, each = arguments.hands, arguments.each
    lengths = [min(each, total - dealt) for dealt in range(0, total, each)]
    seeds = range(arguments.first_seed, arguments.first_seed + len(lengths))
    started, hands, violations = time.monotonic(), 0, 0
    with ProcessPoolExecutor(arguments.processes) as pool:
        outcomes = pool.map(_run, seeds, lengths)
        for seed, length, outcome in zip(seeds, lengths, outcomes, strict=True):
            hands += outcome.hands
            violations += len(outcome.violations)
            if outcome.violations:
                players, rules = _settings(seed)
                again = f"floorman simulate --seed {seed} --hands {length} --players {players}"
                print(again + (f" --rules {rules}" if rules else ""))
                print(*(f"  {violation}" for violation in outcome.violations), sep="\n", flush=True)
    seconds = time.monotonic() - started
    print(f"{hands:,} hands, {len(seeds)} seeds, {violations} violations, {seconds:.0f} s")
    return 1 if violations else 0


if __name__ == "__main__":
    sys.exit(main())
