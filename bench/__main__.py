"""Every benchmark in turn, each in a process of its own: python -m bench"""

import subprocess
import sys
import time

BENCHMARKS = (
    "load",
    "client",
    "engine",
    "evaluator",
    "chances",
    "room",
    "venue",
    "members",
    "histories",
    "review",
    "back_office",
    "simulator --hands 6000",
    "tournament",
    "integrity --rooms 0",
)

outcomes = []
for command in BENCHMARKS:
    print(f"\npython -m bench.{command}", flush=True)
    began = time.monotonic()
    run = subprocess.run([sys.executable, "-m", *f"bench.{command}".split()], check=False)
    outcomes.append((command.split()[0], time.monotonic() - began, run.returncode == 0))
print(f"\n{'':14}Minutes  Targets")
for name, seconds, met in outcomes:
    print(f"{name:14}{seconds / 60:7.1f}  {'met' if met else 'MISSED'}")
sys.exit(not all(met for *_, met in outcomes))
