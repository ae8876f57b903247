"""The integrity scan's accuracy and speed: python -m bench.integrity

Accuracy: rooms with planted cheats are played on the hand engine and scanned. The detectors were
tuned on seeds below 100. Speed: a simulated room's hands are stored again and again under other
members, in sittings of 30 hands, and scanned as the room scans them.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

from msgspec.structs import replace
from sqlalchemy import delete, insert, select

from bench.planted.cheats import BOT_HABITS, SCHEMES, STRENGTHS
from bench.planted.rooms import SHARED_HANDS, Room
from floorman.integrity.scan import Scan
from floorman.store.codec import Codec, Entry, fold, unfold
from floorman.store.folder import DATABASE_FILE, Folder
from floorman.store.schema import records
from floorman.table.events import HandStarted

FIRST_SEED = 101
LEAST_RECALL, MOST_FALSE_ALARMS = 0.9, 0.001
MOST_SECONDS, MOST_MEGABYTES = 300, 1024
MEMBERS, SITTING = 100_000, 30

Counts = Counter[tuple[str, ...]]

_SCAN = """
import gc, json, pathlib, resource, sys, time
from floorman.office.scan_process import Database, scan_room
gc.disable()
outcome = scan_room(Database(pathlib.Path(sys.argv[1])))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([outcome.hands, outcome.pairs, time.process_time(), peak]))
"""


def try_room(seed: int) -> Counts:
    room = Room(seed)
    scan: Scan[int, int] = Scan()
    for hand in room.hands():
        scan.add(hand)
    kinds: dict[tuple[int, ...], set[str]] = {}
    for finding in scan.findings():
        kinds.setdefault(tuple(sorted(finding.players)), set()).add(finding.kind)
    counts: Counts = Counter({("hands",): scan.hands})
    for players, (style, strength, _) in room.planted.items():
        found = kinds.get(players, set())
        counts["planted", style, strength] += 1
        counts["found", style, strength] += bool(found)
        counts["named", style, strength] += style in SCHEMES and SCHEMES[style].kind in found
    for players in room.innocent:
        who = "pairs" if len(players) == 2 else "players"
        counts["innocent", who] += 1
        counts["accused", who] += players in kinds
    return counts


def accuracy(rooms: int, first_seed: int) -> bool:
    with ProcessPoolExecutor() as pool:
        counts: Counts = sum(pool.map(try_room, range(first_seed, first_seed + rooms)), Counter())

    def share(what: str, style: str, strength: str) -> str:
        return f"{counts[what, style, strength]} of {counts['planted', style, strength]}"

    print(f"{counts['hands',]:,} hands in {rooms} rooms. Found within {SHARED_HANDS} hands:")
    print(f"{'':18}", *(f"{name:>10}" for name in STRENGTHS), "  blatant, as its own kind")
    for style in SCHEMES:
        found = (f"{share('found', style, strength):>10}" for strength in STRENGTHS)
        print(f"{style:18}", *found, f"{share('named', style, 'blatant'):>10}")
    for habit in BOT_HABITS:
        print(f"bot: {habit:13} {share('found', habit, 'bot'):>10}")
    caught, planted = (
        sum(counts[what, style, "blatant"] for style in SCHEMES) for what in ("found", "planted")
    )
    print(
        f"Blatant pairs: {caught} of {planted}, {caught / planted:.0%} (target {LEAST_RECALL:.0%})"
    )
    for who in "pairs", "players":
        print(f"Honest {who} flagged: {counts['accused', who]} of {counts['innocent', who]:,}")
    alarms = counts["accused", "pairs"] / counts["innocent", "pairs"]
    return caught / planted >= LEAST_RECALL and alarms < MOST_FALSE_ALARMS


def fill(path: Path, hands: int) -> None:
    """Replace the room's hands with this many copies, played by a crowd."""
    random = Random(1)
    with closing(Folder(path)) as folder, folder.database.write() as connection:
        codec = Codec(folder.seal)
        rows = connection.execute(select(records).where(records.c.hand.is_not(None)))
        played = [(row._asdict(), list(map(codec.decode_entry, unfold(row.body)))) for row in rows]
        connection.execute(delete(records))
        for first in range(0, hands, SITTING):
            seated, copies = random.sample(range(1, MEMBERS + 1), 10), []
            for number in range(first, min(hands, first + SITTING)):
                row, entries = random.choice(played)
                body = _played_by(codec, entries, random.sample(seated[:6], 6) + seated[6:])
                copies.append(row | {"id": number + 1, "seq": number, "body": body})
            connection.execute(insert(records), copies)


def _played_by(codec: Codec, entries: list[Entry], members: list[int]) -> bytes:
    new: dict[int, int] = {}
    bodies = []
    for entry in entries:
        events = entry.events.copy()
        for place, event in enumerate(() if new else events):
            if type(event) is HandStarted:
                new = dict(zip(event.members, members, strict=False))
                events[place] = replace(event, members=tuple(new.values()))
        bodies.append(codec.encode_entry(entry.at, new.get(entry.by, 0), events))
    return fold(bodies)


def speed(hands: int) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        room = Path(scratch, "room")
        simulate = ("simulate", "--hands", str(min(hands, 2000)), "--data", str(room))
        subprocess.run(
            [sys.executable, "-m", "floorman", *simulate], check=True, capture_output=True
        )
        fill(room, hands)
        printed = subprocess.check_output([sys.executable, "-c", _SCAN, room / DATABASE_FILE])
    scanned, pairs, seconds, peak = json.loads(printed)
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"{scanned:,} hands and {pairs:,} pairs in {seconds:.0f} s of one core, {megabytes:.0f} MB "
        f"(target for a million: {MOST_SECONDS} s, {MOST_MEGABYTES} MB)"
    )
    return bool(seconds * 1_000_000 / hands < MOST_SECONDS and megabytes < MOST_MEGABYTES)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=10, help="for accuracy; 0 leaves it out")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="of the first room")
    parser.add_argument("--hands", type=int, default=1_000_000, help="for speed; 0 leaves it out")
    arguments = parser.parse_args()
    accurate = not arguments.rooms or accuracy(arguments.rooms, arguments.seed)
    quick = not arguments.hands or speed(arguments.hands)
    return 0 if accurate and quick else 1


if __name__ == "__main__":
    sys.exit(main())
