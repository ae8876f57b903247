"""Faults on real processes: python -m bench.faults [SCENARIO ...] [--count N] [--seed N]"""

import argparse
import os
import shutil
import signal
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from bench.faults.blows import SCENARIOS
from bench.faults.disks import CannotMount
from bench.faults.trial import Round, Trial

TARGET_SECONDS = 10
DEAD_NODES = "kill-node", "kill-lead", "freeze", "freeze-writing"

Result = tuple[list[Round], list[str], Counter[str]]


def run_room(counts: dict[str, int], seed: int) -> Result:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder, trial = Path(tempfile.mkdtemp(prefix="floorman-faults-")), Trial(counts, seed)
    trial.on_round = lambda done: print(f"Seed {seed}: {done}", file=sys.stderr, flush=True)
    try:
        trial.run(folder)
    finally:
        if trial.faults:
            print(f"Seed {seed} failed, with logs in {folder}:", *trial.faults[:20], sep="\n- ")
            sys.stdout.flush()
        else:
            shutil.rmtree(folder)
    return trial.rounds, trial.faults, trial.totals()


def share_out(names: list[str], count: int | None, rooms: int) -> list[dict[str, int]]:
    """Each room's counts. A disk that can be filled is in memory, so no other fault uses one."""
    kinds: dict[tuple[int, bool], dict[str, int]] = {}
    for name in names:
        kind = SCENARIOS[name].nodes, SCENARIOS[name].fills_the_disk
        kinds.setdefault(kind, {})[name] = count or (200 if name == "kill" else 6)
    shares = (
        {name: share for name, total in counts.items() if (share := (total + room) // rooms)}
        for counts in kinds.values()
        for room in range(rooms)
    )
    return list(filter(None, shares))


def report(results: list[Result]) -> bool:
    """Whether all held."""
    rounds = [each for done, _, _ in results for each in done]
    print("| Scenario | Blows | Checks | Resumed, s | Seen, s | Played, s | Turns run out |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name in SCENARIOS:
        if own := [each for each in rounds if each.scenario == name]:
            times = zip(*((each.resumed, each.seen, each.played) for each in own), strict=True)
            spreads = " | ".join(map(_spread, times))
            blows, lost = sum(r.blows for r in own), sum(r.turns_run_out for r in own)
            print(f"| `{name}` | {blows} | {len(own)} | {spreads} | {lost} |")
    totals = sum((counts for _, _, counts in results), Counter[str]())
    print("; ".join(f"{name} {count:,}" for name, count in sorted(totals.items())))
    faults = sum(len(found) for _, found, _ in results)
    slow = sum((r.resumed or 0) > TARGET_SECONDS for r in rounds if r.scenario in DEAD_NODES)
    print(f"Times are median / longest, at a load of {os.getloadavg()[1]:.1f}.")
    print(f"Faults: {faults}. Dead nodes whose tables took over {TARGET_SECONDS} s: {slow}.")
    return not (faults or slow)


def _spread(times: Iterable[float | None]) -> str:
    seconds = [each for each in times if each is not None]
    return f"{median(seconds):.1f} / {max(seconds):.1f}" if seconds else ""


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench.faults", description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=f"all unless told: {', '.join(SCENARIOS)}")
    parser.add_argument("--count", type=int, help="blows of each; 200 for kill, and 6 for others")
    parser.add_argument("--seed", type=int, default=1, help="of the first room")
    parser.add_argument("--rooms", type=int, default=1, help="that share the blows, side by side")
    given = parser.parse_args()
    if unknown := set(given.scenarios) - SCENARIOS.keys():
        parser.error(f"there is no scenario {min(unknown)}; choose from {', '.join(SCENARIOS)}")
    if given.rooms < 1 or (given.count is not None and given.count < 1):
        parser.error("--count and --rooms are at least 1")
    shares = share_out(given.scenarios or list(SCENARIOS), given.count, given.rooms)
    seeds = range(given.seed, given.seed + len(shares))
    try:
        with ProcessPoolExecutor(given.rooms) as pool:
            return 0 if report(list(pool.map(run_room, shares, seeds))) else 1
    except CannotMount as error:
        parser.error(str(error))


if __name__ == "__main__":
    sys.exit(main())
