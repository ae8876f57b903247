"""A real server under a crowd's load, over real WebSockets. It needs Linux and two cores.

The server, with all its threads and children, has one core, and so do PostgreSQL and NATS with
it. This process, the generator, has the other. Rooms are built once, and kept in the temporary
folder. For memory over an hour: python -m bench.load seated --seconds 3600
"""

import argparse
import gc
import os
import resource
import signal
import sys
from pathlib import Path

import uvloop

from bench.load.report import Report
from bench.load.scenarios import SCENARIOS, Trials
from bench.load.servers import GENERATOR_CORE
from floorman.web.sockets.gate import CAPACITY

_SIZES = [1000, 5000, CAPACITY]


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.load", description=__doc__)
    add = parser.add_argument
    add("scenarios", nargs="*", default=SCENARIOS, help=f"all, or any of {', '.join(SCENARIOS)}")
    add("--players", type=int, default=10_000, help="seated, or entered in the tournament")
    # In a much shorter stretch, one slow write to the disk would decide the 99th percentile.
    add("--seconds", type=int, default=45, help="of each stretch whose waits are timed")
    add("--saturated-seconds", type=int, default=12, help="of each stretch at saturation")
    add("--rounds", type=int, default=3, help="of saturation, each beside a relay")
    add("--spectators", type=int, default=2000)
    add("--sizes", type=int, nargs="+", default=_SIZES, help="other numbers of players")
    add("--hands", type=int, default=1_000_000, help="stored, beside a tenth as many")
    add("--tables", type=int, default=1000, help="in play over the stored hands")
    add("--database", choices=["sqlite", "postgres"], default="sqlite")
    add("--nodes", type=int, default=1, help="more than one takes PostgreSQL and NATS")
    add("--build", action="store_true", help="only build the rooms, for a later run")
    add("--json", type=Path, default=Path("build/load.json"), help="where the results go")
    given = parser.parse_args()
    if unknown := set(given.scenarios) - set(SCENARIOS):
        parser.error(f"there is no scenario called {unknown.pop()}")
    if any(players % 6 == 1 for players in (given.players, *given.sizes)):
        parser.error("that many players would leave one alone at a table")
    if given.nodes > 1:
        given.database = "postgres"
    return given


def main() -> int:
    given = read_arguments()
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
    report = Report(given.database, given.nodes)
    trials = Trials(given, report)
    if given.build:
        trials.build()
        return 0
    os.sched_setaffinity(0, {GENERATOR_CORE})
    # A pause here would count as the server's.
    gc.disable()
    # So that the servers are stopped too.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        uvloop.run(trials.run())
    finally:
        report.save(given.json)
    return 0 if all(row.met for row in report.rows) else 1


if __name__ == "__main__":
    sys.exit(main())
