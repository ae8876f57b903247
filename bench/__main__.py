"""Every benchmark in turn, each in a process of its own: python -m bench"""

import subprocess
import sys
import time

BENCHMARKS = (
    "client --only memory",
    "integrity --rooms 0",
    "histories",
    "back_office",
    "review",
    "engine",
    "evaluator",
    "chances",
    "simulator --hands 6000",
    "tournament",
    "room",
    "venue",
    "members",
    "client --only load",
    "client --only frames",
    "load",
    "load seated --database postgres --json build/load-postgres.json",
    "load seated --nodes 2 --json build/load-nodes.json",
)

outcomes = []
for command in BENCHMARKS:
    print(f"\npython -m bench.{command}", flush=True)
    began = time.monotonic()
    run = subprocess.run([sys.executable, "-m", *f"bench.{command}".split()], check=False)
    name = command.partition(" --json")[0]
    outcomes.append((name, time.monotonic() - began, run.returncode == 0))
print(f"\n{'':34}Minutes  Targets")
for name, seconds, met in outcomes:
    print(f"{name:34}{seconds / 60:7.1f}  {'met' if met else 'MISSED'}")
sys.exit(not all(met for *_, met in outcomes))
