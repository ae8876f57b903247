"""Fuzz each target in turn, in a process of its own. Exits with 1 if any shows a fault."""

import argparse
import multiprocessing
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["floorman"]):
    from fuzz.campaign import Campaign
    from fuzz.catalogue import TARGETS

parser = argparse.ArgumentParser("python -m fuzz", description=__doc__)
parser.add_argument("targets", nargs="*", help=f"by default all: {', '.join(TARGETS)}")
parser.add_argument("--seconds", type=int, default=45, help="of CPU time for each target")
parser.add_argument("--keep", type=Path, default=Path(".fuzz"), help="for inputs and faults")
given = parser.parse_args()
if unknown := set(given.targets) - set(TARGETS):
    parser.error(f"there is no target called {min(unknown)}")

failed = False
for name in given.targets or TARGETS:
    folder = given.keep / name
    campaign = Campaign(name, TARGETS[name], given.seconds, folder)
    process = multiprocessing.get_context("fork").Process(target=campaign.run)
    process.start()
    process.join()
    if process.exitcode:
        print(f"{name}: FAILED, see {folder / 'log'}", flush=True)
        failed = True
sys.exit(failed)
