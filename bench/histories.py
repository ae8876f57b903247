"""Export and replay: their memory, and replay beside PokerKit: python -m bench.histories

A simulated cash room is played, and its hands are copied until there are enough. Each command then
runs in a process of its own. Both readers parse the same files and play every hand to its end.
"""

import argparse
import subprocess
import sys
import tempfile
import time
import warnings
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from pokerkit import HandHistory
from sqlalchemy import func, insert, select

from floorman.history.replay import replay_file
from floorman.history.writing.formats import FORMATS
from floorman.rules.settings import HouseRules
from floorman.store.folder import existing_database
from floorman.store.schema import records

TARGET_RATIO = 5
MOST_GROWTH = 1.15
"""Of the peak memory, for ten times the hands."""

# A child's peak memory starts from its parent's, so a small process stands between.
_METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def floorman(*arguments: object) -> Cost:
    command = [sys.executable, "-c", _METER, sys.executable, "-m", "floorman", *map(str, arguments)]
    printed = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    seconds, peak = map(float, printed.split())
    return Cost(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def grow(room: Path, hands: int) -> int:
    """Copy the room's hands to tables that it never had. Gives how many it then holds."""
    is_hand = records.c.hand.is_not(None)
    with closing(existing_database(room)) as database, database.write() as connection:
        while True:
            count, tables = connection.execute(
                select(func.count(), func.max(records.c.table_no)).where(is_hand)
            ).one()
            if count >= hands:
                return int(count)
            same = [column for column in records.c if column.name not in ("id", "table_no")]
            copies = select(records.c.table_no + tables, *same).where(is_hand).limit(hands - count)
            connection.execute(insert(records).from_select([records.c.table_no, *same], copies))


def measure(room: Path, out: Path, hands: int) -> dict[str, Cost]:
    hands = grow(room, hands)
    costs = {
        f"export {name}": floorman("export", "--data", room, "--format", name, "--out", out / name)
        for name in FORMATS
    }
    costs["replay"] = floorman("replay", out / "phh", "--json")
    for name, cost in costs.items():
        speed = f"{hands / cost.seconds:6,.0f} hands a second"
        print(f"{hands:7,} hands  {name:18} {speed}  {cost.megabytes:4.0f} MB", flush=True)
    return costs


def pokerkit_plays(text: str) -> bool:
    try:
        return all(not list(history)[-1].status for history in HandHistory.loads_all(text))
    except (ValueError, KeyError):
        return False


def race(folder: Path, most: int) -> float:
    """On the hands that PokerKit can finish."""
    written = [
        hand for file in sorted(folder.iterdir()) for hand in file.read_text("utf-8").split("\n\n")
    ]
    sample = written[:: max(1, len(written) // most)]
    hands = [hand for hand in sample if hand and pokerkit_plays(hand)]
    ours = theirs = 0.0
    # Taking turns spreads any change in the machine's speed over both.
    for first in range(0, len(hands), 50):
        text = "\n\n".join(hands[first : first + 50])
        start = time.process_time()
        verdicts = list(replay_file([text.encode()], "race.phhs", HouseRules()))
        between = time.process_time()
        assert pokerkit_plays(text)
        ours, theirs = ours + between - start, theirs + time.process_time() - between
        assert all(verdict.status == "ok" for _, verdict in verdicts)
    for name, seconds in ("Floorman", ours), ("PokerKit", theirs):
        print(f"{name}  {len(hands) / seconds:7,.0f} hands a second, of {len(hands):,}")
    print(f"Ratio     {theirs / ours:7.1f} (target {TARGET_RATIO})")
    return theirs / ours


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000, help="in the larger room")
    fewer = parser.parse_args().hands // 10
    played = min(2000, fewer)
    warnings.simplefilter("ignore")  # PokerKit warns about a fold when a check is free.
    with tempfile.TemporaryDirectory() as scratch:
        room, out = Path(scratch, "room"), Path(scratch, "out")
        floorman("simulate", "--hands", played, "--data", room)
        small = measure(room, out / "small", fewer)
        large = measure(room, out / "large", 10 * fewer)
        ratio = race(out / "small" / "phh", played)
    growth = max(large[name].megabytes / small[name].megabytes for name in small)
    print(f"Memory    {growth:7.2f} times, at worst (target under {MOST_GROWTH})")
    return 0 if ratio >= TARGET_RATIO and growth < MOST_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
