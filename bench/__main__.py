"""Every benchmark in turn, each in a process of its own: python -m bench"""

import subprocess
import sys

missed = False
for name in (
    "engine",
    "evaluator",
    "chances",
    "simulator",
    "tournament",
    "members",
    "histories",
    "review",
    "venue",
    "integrity",
    "back_office",
    "room",
    "load",
    "client",
):
    print(f"\n{name.replace('_', ' ').capitalize()}", flush=True)
    missed |= subprocess.run([sys.executable, "-m", f"bench.{name}"], check=False).returncode != 0
sys.exit(missed)
