"""A very large tournament, simulated in memory to its winner: python -m bench.tournament

Speeds are by CPU time, and include the scripted players and the simulator's checks.
"""

import argparse
import sys
import time

from msgspec.structs import replace

from bench.simulator import peak_megabytes
from floorman.games.commands import Act, Command
from floorman.simulator.premises import InMemory
from floorman.simulator.simulation import Simulation
from floorman.tournament.templates import TEMPLATES

HANDS_A_SECOND, MOST_MEGABYTES, MOST_GROWTH = 300, 1000, 2
SMALL_FIELD, SMALL_RUNS = 100, 5


def play(entries: int, seed: int) -> tuple[int, int, float]:
    """The hands, the actions and the seconds that it took."""
    actions = 0

    def count(_game: object, command: Command, _news: object) -> None:
        nonlocal actions
        actions += type(command) is Act

    plan = replace(TEMPLATES["turbo"], max_players=entries)
    started = time.process_time()
    simulation = Simulation(InMemory(), seed, 1, entries, kind="tournament", plan=plan)
    simulation.house.tournament_observers.append(count)
    outcome, tally = simulation.run(), simulation.house.inspector.tally
    if outcome.violations or (tally["entry by balance"], tally["finished"]) != (entries, 1):
        sys.exit(f"{entries:,} entries did not play to a winner. {' '.join(outcome.violations)}")
    return outcome.hands, actions, time.process_time() - started


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=10_000)
    entries = parser.parse_args().entries
    small = [play(SMALL_FIELD, seed) for seed in range(SMALL_RUNS)]
    small_cost = sum(run[2] for run in small) / sum(run[1] for run in small)
    hands, actions, seconds = play(entries, 0)
    speed, cost, megabytes = hands / seconds, seconds / actions, peak_megabytes()
    print(f"{entries:,} entries: {hands:,} hands and {actions:,} actions in {seconds:.0f} s")
    print(f"Speed      {speed:5.0f} hands a second (target {HANDS_A_SECOND})")
    print(f"Memory     {megabytes:5.0f} MB (at most {MOST_MEGABYTES})")
    print(
        f"An action  {cost * 1e6:5.0f} µs, and {small_cost * 1e6:.0f} µs with {SMALL_FIELD}: "
        f"{cost / small_cost:.2f} times (at most {MOST_GROWTH})"
    )
    met = speed >= HANDS_A_SECOND and megabytes < MOST_MEGABYTES
    return 0 if met and cost <= MOST_GROWTH * small_cost else 1


if __name__ == "__main__":
    sys.exit(main())
