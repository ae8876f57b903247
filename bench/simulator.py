"""The simulator's speed, and its memory over a long run: python -m bench.simulator

Speeds are by CPU time, so that a busy machine matters less. The clock time is shown beside it: on
SQLite that includes the waits for the disk.
"""

import argparse
import resource
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from floorman.simulator.premises import InFolder, InMemory, Premises
from floorman.simulator.simulation import Simulation

IN_MEMORY_TARGET, ON_DISK_TARGET = 400, 100
FLAT = 1.1
"""The most that memory may grow from a tenth of the run to its end."""


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def measure(name: str, premises: Premises, hands: int, target: int) -> tuple[bool, float]:
    """Whether it was clean and quick enough, and the peak of memory a tenth of the way in."""
    early = 0.0

    def note(dealt: int) -> None:
        nonlocal early
        if dealt <= hands // 10:
            early = peak_megabytes()

    cpu, clock = time.process_time(), time.monotonic()
    outcome = Simulation(premises, 1, hands).run(note)
    speed = outcome.hands / (time.process_time() - cpu)
    by_clock = outcome.hands / (time.monotonic() - clock)
    print(f"{name:10} {speed:5.0f} hands a second (target {target}); {by_clock:.0f} by the clock")
    for violation in outcome.violations:
        print(f"  {violation}")
    return speed >= target and not outcome.violations, early


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000, help="on SQLite; a tenth in memory")
    hands = parser.parse_args().hands
    # On disk first: the peak never falls, and the store in memory keeps every hand.
    with tempfile.TemporaryDirectory() as path, closing(InFolder(Path(path))) as folder:
        on_disk, early = measure("On SQLite", folder, hands, ON_DISK_TARGET)
    late = peak_megabytes()
    print(f"Memory     {early:5.0f} MB at {hands // 10:,} hands, {late:.0f} MB at {hands:,}")
    in_memory, _ = measure("In memory", InMemory(), hands // 10, IN_MEMORY_TARGET)
    return 0 if on_disk and in_memory and late <= early * FLAT else 1


if __name__ == "__main__":
    sys.exit(main())
