"""Sends what is due. Each webhook has its own round, so a slow receiver holds up only itself."""

import asyncio
import logging
from collections.abc import Callable
from http import HTTPStatus
from itertools import count

from sqlalchemy import Connection

from floorman.office.office import Office
from floorman.office.webhooks import deliveries, hooks, messages, posting
from floorman.office.webhooks.deliveries import Delivery
from floorman.office.webhooks.hooks import Webhook
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms

log = logging.getLogger(__name__)

LOOK_SECONDS = 1
_LOOKS_BETWEEN_PRUNINGS = 3600
_BETWEEN_COMMITS_SECONDS = 0.02


def _due(connection: Connection, now: int) -> dict[int, tuple[Webhook, Delivery]]:
    return {
        hook.id: (hook, delivery)
        for hook in hooks.every(connection)
        if not hook.paused and (delivery := deliveries.next_due(connection, hook.id, now))
    }


class Courier:
    def __init__(
        self,
        office: Office,
        resolver: posting.Resolver = posting.resolve,
        clock: Callable[[], int] = now_ms,
    ) -> None:
        self._office = office
        self._resolver = resolver
        self._clock = clock

    async def run(self) -> None:
        """Until it is cancelled. A try that is cut short is made again after the next start."""
        rounds: dict[int, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as group:
            for look in count():
                try:
                    rounds = {hook: task for hook, task in rounds.items() if not task.done()}
                    for hook in await self._office.read(_due, self._clock()):
                        rounds[hook] = rounds.get(hook) or group.create_task(self.deliver(hook))
                    if not look % _LOOKS_BETWEEN_PRUNINGS:
                        await self.prune()
                except Exception:
                    log.exception("The webhooks' queue could not be read")
                await asyncio.sleep(LOOK_SECONDS)

    async def deliver(self, webhook: int) -> None:
        """All that is due there. It is read afresh each time, so the owner's changes hold."""
        try:
            while due := (await self._office.read(_due, self._clock())).get(webhook):
                await self._try(*due)
                await asyncio.sleep(_BETWEEN_COMMITS_SECONDS)
        except Exception:
            log.exception("Webhook %d's deliveries stopped, and will be tried again", webhook)

    async def prune(self) -> None:
        while stale := await self._office.read(deliveries.stale, self._clock()):
            await self._office.write(deliveries.drop, stale)
            await asyncio.sleep(_BETWEEN_COMMITS_SECONDS)

    async def _try(self, hook: Webhook, delivery: Delivery) -> None:
        status = 0
        try:
            status = await self._send(hook, delivery)
            outcome = f"It answered {status}."
        except Refusal as refusal:
            outcome = refusal.reason
        except Exception:
            # Counted as a failure, so that it does not block those behind it.
            log.exception("Delivery %d could not be sent", delivery.id)
            outcome = "A fault in the room stopped it, and is in the log."
        if 300 <= status < 400:
            outcome += " Redirects are not followed."
        if status == HTTPStatus.GONE:
            outcome += " That asks for no more, so the webhook was paused."
            await self._office.write(hooks.pause, hook.id, paused=True)
        await self._office.write(
            deliveries.note_try, delivery, outcome, self._clock(), taken=200 <= status < 300
        )

    async def _send(self, hook: Webhook, delivery: Delivery) -> int:
        office = self._office
        key = hook.key(office.seal)
        if key is None:
            raise Refusal("unavailable", "Its secret was lost with the room's key. Make a new one.")
        body = await office.read(messages.body_of, delivery, office.settings.decimals)
        headers = messages.signed(delivery, body, key, self._clock())
        return await posting.post(
            hook.url, headers, body, own_network=hook.own_network, resolver=self._resolver
        )
