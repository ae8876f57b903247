"""Long work in a process of its own. In a thread it would take turns with the games."""

import asyncio
import logging
import multiprocessing
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from floorman.logs import start_worker_log
from floorman.refusal import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

MOST_AT_ONCE = 3

_WAITERS = ThreadPoolExecutor(MOST_AT_ONCE, "apart")


async def apart(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """`job` is a module's own function. What goes to it and comes back is pickled."""
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_WAITERS, _wait_for, partial(job, *args, **kwargs))


def confine(*, megabytes: int, cpu_seconds: int) -> None:
    """For a job that reads someone's file: it holds its own process to these, where it can."""
    if sys.platform != "win32":
        import resource

        for kind, most in (
            (resource.RLIMIT_DATA, megabytes << 20),
            (resource.RLIMIT_CPU, cpu_seconds),
        ):
            with suppress(ValueError, OSError):  # The operator's own limit is lower.
                resource.setrlimit(kind, (most, most))


def _wait_for(job: Callable[[], T]) -> T:
    context = multiprocessing.get_context("spawn")
    answers, pipe = context.Pipe(duplex=False)
    process = context.Process(target=_answer, args=(job, pipe.send), daemon=True)
    process.start()
    pipe.close()
    result: T
    try:
        refusal, result = answers.recv()
    except EOFError:
        raise Refusal("unavailable", "That work was cut short. Try it again.") from None
    finally:
        answers.close()
        process.join()
    if refusal:
        raise Refusal(*refusal)
    return result


def _answer(job: Callable[[], object], send: Callable[[object], None]) -> None:
    start_worker_log()
    reserve = bytearray(16 << 20)
    answer: object = ("too_large", "That takes more memory than the room allows."), None
    try:
        answer = None, job()
    except Refusal as refusal:
        answer = (refusal.code, refusal.reason), None
    except MemoryError:
        # What the job built is still held, and sending needs some memory too.
        reserve.clear()
    send(answer)
