"""Fuzz each target in turn, in a process of its own. Exits with 1 if any shows a fault."""

import argparse
import subprocess
import sys
from pathlib import Path

from fuzz.catalogue import MODULES

parser = argparse.ArgumentParser("python -m fuzz", description=__doc__)
parser.add_argument("targets", nargs="*", help=f"by default all: {', '.join(MODULES)}")
parser.add_argument("--seconds", type=int, default=45, help="of CPU time for each target")
parser.add_argument("--keep", type=Path, default=Path(".fuzz"), help="for inputs and faults")
given = parser.parse_args()
if unknown := set(given.targets) - set(MODULES):
    parser.error(f"there is no target called {min(unknown)}")

failed = False
for name in given.targets or MODULES:
    folder = given.keep / name
    folder.mkdir(parents=True, exist_ok=True)
    command = ["-m", "fuzz.campaign", MODULES[name].__name__, name, str(given.seconds), str(folder)]
    with (folder / "log").open("w") as log:
        if subprocess.run([sys.executable, *command], stderr=log).returncode:
            print(f"{name}: FAILED, see {log.name}", flush=True)
            failed = True
sys.exit(failed)
