"""Runs `floorman` in a fork of a process that has done the imports, which are most of a start."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload([__name__, "tests.warm_floorman"])


class Forked:
    """As much of `subprocess.Popen` as the tests use. Standard error is added to `log`."""

    def __init__(self, arguments: list[str], log: Path) -> None:
        reading, writing = _CONTEXT.Pipe(duplex=False)
        with reading, writing:
            given = (arguments, dict(os.environ), writing, log, _templates().name)
            process = self._process = _CONTEXT.Process(target=_run, args=given, daemon=True)
            process.start()
            self.stdout = os.fdopen(os.dup(reading.fileno()))
        self.pid, self.kill, self.terminate = process.pid, process.kill, process.terminate

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self, timeout: float | None = None) -> int:
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise subprocess.TimeoutExpired("floorman", timeout)
        return self._process.exitcode


@cache
def _templates() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="floorman-templates-")


def _run(
    arguments: list[str], environment: dict[str, str], output: Connection, log: Path, templates: str
) -> None:
    # A daemon ends with the tests, but may not start the room's workers.
    multiprocessing.current_process().daemon = False
    os.environ.clear()
    os.environ.update(environment)
    with output, log.open("a") as errors:
        os.dup2(output.fileno(), 1)
        os.dup2(errors.fileno(), 2)
    sys.stdout = os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, closefd=False)
    from tests import warm_floorman

    warm_floorman.run(arguments, templates)
