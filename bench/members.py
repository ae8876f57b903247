"""Importing a very long member list beside a running writer, and searching it.

python -m bench.members
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from floorman.office.members import add_member
from floorman.office.register.search import find
from floorman.office.settings import save_settings
from floorman.store.database import Database
from floorman.store.folder import Folder
from floorman.web.sheets import Cell, sheet_bytes

IMPORT_SECONDS, SEARCH_MS, COMMIT_MS = 30, 50, 200
_SYLLABLES = "an be ça do el fi go ha ří jo ka lu mö no pe ra si tu va ze".split()  # noqa: SIM905


def people(count: int, random: Random) -> Iterator[list[Cell]]:
    """Few enough names that many are shared, and every column filled."""

    def word(syllables: int) -> str:
        return "".join(random.choices(_SYLLABLES, k=syllables)).capitalize()

    firsts, lasts = [word(2) for _ in range(150)], [word(3) for _ in range(2000)]
    yield ["Name", "Date of birth", "City", "Email", "Phone", "Balance"]
    for number in range(count):
        name = f"{random.choice(firsts)} {random.choice(lasts)}"
        born = date(1940, 1, 1) + timedelta(days=random.randrange(22_000))
        contact = f"m{number}@example.org", f"+420 6{random.randrange(10**8):08}"
        yield [name, born, word(3), *contact, random.randrange(1, 500)]


def import_beside_commits(file: Path, room: Path, database: Database) -> tuple[int, list[float]]:
    """How many were added, and how long each small commit took meanwhile, as a table's would."""
    command = ["-m", "floorman", "members", "import", str(file), "--data", str(room), "--json"]
    answer, commits = file.with_suffix(".json"), []
    with answer.open("w") as out, subprocess.Popen([sys.executable, *command], stdout=out) as run:
        while run.poll() is None:
            began = time.perf_counter()
            with database.write() as connection:
                save_settings(connection, name=str(began))
            commits.append(time.perf_counter() - began)
            time.sleep(0.02)
    return len(json.loads(answer.read_text())["added"]), commits


def searches(database: Database, rows: list[list[Cell]], random: Random) -> Iterator[float]:
    for number, row in enumerate(random.sample(rows, min(40, len(rows))), 1):
        name, phone = str(row[0]), str(row[4])
        first, last = name.split()
        for typed in name, name[0], last[:3], f"{last} {first[0]}", phone, f"#{number}", "qqq":
            began = time.perf_counter()
            with database.read() as connection:
                found = find(connection, typed, 20)
            yield time.perf_counter() - began
            if bool(found) == (typed == "qqq"):
                sys.exit(f"The search for {typed} found {len(found)}.")


def worst_ms(seconds: list[float]) -> float:
    """The 99th percentile."""
    return 1000 * sorted(seconds)[len(seconds) * 99 // 100]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=100_000)
    parser.add_argument("--format", choices=["csv", "xlsx"], default="csv")
    asked, random = parser.parse_args(), Random(1)
    rows = list(people(asked.members, random))
    with TemporaryDirectory() as scratch, closing(Folder(Path(scratch, "room"))) as folder:
        file = Path(scratch, f"members.{asked.format}")
        file.write_bytes(sheet_bytes(rows, asked.format))
        with folder.database.write() as connection:
            add_member(connection, "member", "Owner", 0, role="owner")
        began = time.perf_counter()
        added, commits = import_beside_commits(file, folder.path, folder.database)
        seconds = time.perf_counter() - began
        search, commit = (
            worst_ms(list(searches(folder.database, rows[1:], random))),
            worst_ms(commits),
        )
    print(f"{added:,} of {asked.members:,} rows added, from {asked.format}")
    print(f"Import           {seconds:5.1f} s (at most {IMPORT_SECONDS})")
    print(f"Commit beside it {commit:5.0f} ms at the 99th percentile (at most {COMMIT_MS})")
    print(f"Search           {search:5.0f} ms at the 99th percentile (at most {SEARCH_MS})")
    met = seconds < IMPORT_SECONDS and commit < COMMIT_MS and search < SEARCH_MS
    return 0 if met and added > 0.99 * asked.members else 1


if __name__ == "__main__":
    sys.exit(main())
