"""Keeping what each node holds in memory in step: a call made on one is made on all.

A tiding may be lost. Whatever must not stay stale is read again when that may have happened.
"""

import asyncio
import inspect
import logging
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar, TypeVarTuple, get_type_hints

from msgspec import Raw, msgpack

from floorman.runtime.live import LiveRoom

log = logging.getLogger(__name__)

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


class Everywhere(Protocol):
    def __call__(self, name: str, act: Callable[[*Arguments], T], /) -> Callable[[*Arguments], T]:
        """`act`, made so that the other nodes do it too. Its annotations say how to send it."""


def only_here(_name: str, act: Callable[[*Arguments], T], /) -> Callable[[*Arguments], T]:
    return act


class Tidings:
    def __init__(self, live: LiveRoom) -> None:
        self.when_missed: list[Callable[[], object]] = []
        self._live = live
        self._acts: dict[str, tuple[Callable[..., object], Any]] = {}
        self._under_way: set[asyncio.Task[object]] = set()
        self._is_making_good = self._missed_more = False
        live.on_tiding = self._hear

    def everywhere(self, name: str, act: Callable[[*Arguments], T], /) -> Callable[[*Arguments], T]:
        if not self._live.is_shared:
            return act
        assert name not in self._acts
        hints = get_type_hints(act)
        kinds: Any = tuple(hints[each] for each in inspect.signature(act).parameters)
        self._acts[name] = act, tuple[kinds]

        def here_and_there(*arguments: *Arguments) -> T:
            self._live.tell(msgpack.encode((name, arguments)))
            return act(*arguments)

        return here_and_there

    def begin(self, act: Callable[[], object]) -> None:
        """For an act that nobody waits for. It may be a coroutine function."""
        try:
            outcome = act()
        except Exception:
            log.exception("This node could not keep in step with the others")
            return
        if inspect.iscoroutine(outcome):
            task = asyncio.create_task(outcome)
            self._under_way.add(task)
            task.add_done_callback(self._ended)

    def _ended(self, task: asyncio.Task[object]) -> None:
        self._under_way.remove(task)
        if not task.cancelled() and (error := task.exception()):
            log.warning("This node could not keep in step with the others: %r", type(error))
            self._hear(None)

    def _hear(self, body: bytes | None) -> None:
        if body is None:
            self._missed_more = True
            if not self._is_making_good:
                self._is_making_good = True
                self.begin(self._make_good)
            return
        name, arguments = msgpack.decode(body, type=tuple[str, Raw])
        # A later release may have more to tell.
        if name in self._acts:
            act, kinds = self._acts[name]
            self.begin(partial(act, *msgpack.decode(arguments, type=kinds)))

    async def _make_good(self) -> None:
        while self._missed_more:
            self._missed_more = False
            try:
                for act in self.when_missed:
                    if inspect.isawaitable(outcome := act()):
                        await outcome
            except Exception as error:
                log.warning("What this node may have missed cannot be read yet: %r", type(error))
                self._missed_more = True
                await asyncio.sleep(1)
        self._is_making_good = False
