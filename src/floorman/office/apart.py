"""Long work in a process of its own. In a thread it would take turns with the games."""

import asyncio
import logging
import multiprocessing
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

from floorman.logs import start_worker_log
from floorman.refusal import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


async def apart(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """`job` is a module's own function. What goes to it and comes back is pickled."""
    return await asyncio.to_thread(_wait_for, partial(job, *args, **kwargs))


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
    try:
        send((None, job()))
    except Refusal as refusal:
        send(((refusal.code, refusal.reason), None))
    except Exception:
        log.exception("A worker failed")
