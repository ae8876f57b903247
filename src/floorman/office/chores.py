"""Running a `floorman` command beside the room, at low priority, so that no table waits for it."""

import asyncio
import os
import sys
from contextlib import suppress
from typing import NamedTuple

_NICENESS = 10
"""Not the lowest: while a starved reader reads, the write-ahead log cannot be emptied."""


class Ended(NamedTuple):
    printed: bytes
    failure: str
    """The cause, unless its status was 0."""


async def run_chore(*arguments: str) -> Ended:
    """Cancelling it ends the process."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "floorman", *arguments),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        with suppress(AttributeError, OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
        printed, said = await process.communicate()
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()
    if not process.returncode:
        return Ended(printed, "")
    cause = said.decode(errors="replace").strip().rpartition("\n")[2].removeprefix("floorman: ")
    return Ended(printed, cause or f"Its process ended with status {process.returncode}.")
