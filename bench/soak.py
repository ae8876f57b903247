"""Many simulations, over all the presets and games.

python -m bench.soak --hands 1000000 --processes 2
python -m bench.soak --kind tournament --seeds 1000
python -m bench.soak --kind mixed --faults --each 500
"""

import argparse
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import get_args

from floorman.rules.loading import PRESETS, preset
from floorman.simulator.menu import EVERY_GAME
from floorman.simulator.premises import InMemory
from floorman.simulator.simulation import USUAL_PLAYERS, Kind, Outcome, Simulation

# None is the mix, which alone varies the settings. The lengths have no common factor.
RULES = (*PRESETS, None, None, None, None, None, None)
PLAYERS = (USUAL_PLAYERS, 30, USUAL_PLAYERS, 12, 120, 5, 22)
FIELDS = (2, 3, 4, 5, 6, 7, 9, 10, 12, 14, 18, 25, 40)
LARGE_FIELDS, LARGE_EVERY = (100, 180, 300), 125


def _settings(kind: Kind, seed: int) -> tuple[int, str | None]:
    sizes: tuple[int, ...] = PLAYERS if kind == "cash" else FIELDS
    if kind == "tournament" and seed % LARGE_EVERY == LARGE_EVERY - 1:
        sizes = LARGE_FIELDS
    return sizes[seed % len(sizes)], RULES[seed % len(RULES)]


def _run(kind: Kind, faults: bool, seed: int, hands: int) -> tuple[Outcome, Counter[str]]:
    players, rules = _settings(kind, seed)
    house_rules = preset(rules) if rules else None
    simulation = Simulation(
        InMemory(), seed, hands, players, house_rules, kind, game=EVERY_GAME, faults=faults
    )
    return simulation.run(), simulation.house.inspector.tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kind", choices=get_args(Kind), default="cash")
    parser.add_argument("--hands", type=int, default=100_000, help="in all")
    parser.add_argument("--each", type=int, default=2500, help="hands for each seed")
    parser.add_argument("--seeds", type=int, help="instead of hands: a tournament from each")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--faults", action="store_true", help="as `floorman simulate --faults`")
    parser.add_argument("--tally", action="store_true", help="count the situations that were met")
    arguments = parser.parse_args()
    kind, total, each = arguments.kind, arguments.hands, arguments.each
    lengths = [min(each, total - dealt) for dealt in range(0, total, each)]
    if arguments.seeds:
        lengths = [1] * arguments.seeds
    seeds = range(arguments.first_seed, arguments.first_seed + len(lengths))
    started, hands, violations, met = time.monotonic(), 0, 0, Counter[str]()
    injected = Counter[str]()
    with ProcessPoolExecutor(arguments.processes) as pool:
        runs = pool.map(partial(_run, kind, arguments.faults), seeds, lengths)
        for seed, length, (outcome, tally) in zip(seeds, lengths, runs, strict=True):
            hands += outcome.hands
            violations += len(outcome.violations)
            met += tally
            injected.update(outcome.faults)
            if outcome.violations:
                players, rules = _settings(kind, seed)
                again = f"floorman simulate --kind {kind} --seed {seed} --hands {length}"
                again += " --faults" * arguments.faults
                print(f"{again} --players {players}" + (f" --rules {rules}" if rules else ""))
                print(*(f"  {violation}" for violation in outcome.violations), sep="\n", flush=True)
    for situation, times in sorted(met.items()) if arguments.tally else ():
        print(f"{times:9,} {situation}")
    for fault, times in injected.items():
        print(f"{times:9,} {fault}")
    if kind != "cash":
        cancelled = sum(met[f"cancelled by option {option}"] for option in (1, 2, 3))
        print(f"{met['finished']:,} finished, {met['bagged']:,} flights, {cancelled:,} cancelled")
    seconds = time.monotonic() - started
    print(f"{hands:,} hands, {len(seeds)} seeds, {violations} violations, {seconds:.0f} s")
    return 1 if violations else 0


if __name__ == "__main__":
    sys.exit(main())
