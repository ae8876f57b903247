"""The one process that works out winning chances. A thread would take turns with the games."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import ParamSpec, TypeVar

from floorman.logs import start_worker_log
from floorman.refusal import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

NICENESS = 10


class ChancesWorker:
    """It starts with the first job and ends with the room, and so keeps `shares_at`'s cache.

    Jobs are taken in order. Give it one short job at a time, so that a table's all-in waits little.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "chances")
        self._pipe: Connection | None = None

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`job` is a module's own function. What goes to it and comes back is pickled."""
        whole = partial(job, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._ask, whole)

    def _ask(self, job: Callable[[], T]) -> T:
        result: T
        try:
            pipe = self._pipe = self._pipe or _start()
            pipe.send(job)
            fault, result = pipe.recv()
        except (EOFError, OSError):
            self._pipe = None
            raise Refusal("unavailable", "The chances cannot be worked out just now.") from None
        if fault:
            raise RuntimeError(fault)
        return result


def _start() -> Connection:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with theirs:
        context.Process(target=_work, args=(theirs,), daemon=True).start()
    return ours


def _work(pipe: Connection) -> None:
    # Ctrl+C is for the room. Even if that is killed, its end of the pipe closes, which ends this.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    start_worker_log()
    if sys.platform != "win32":
        os.nice(NICENESS)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(job: Callable[[], object]) -> tuple[str, object]:
    try:
        return "", job()
    except Exception as error:
        log.exception("The chances could not be worked out")
        return type(error).__name__, None
