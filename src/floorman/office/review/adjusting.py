"""Filling in each all-in's luck, some seconds after its hand is filed."""

import asyncio
import logging
from typing import Any

from sqlalchemy import Connection, bindparam, select, update

from floorman.hand.luck import luck_in
from floorman.hand.state import HandEvent
from floorman.office.chances_worker import ChancesWorker
from floorman.office.office import Office
from floorman.office.review.search import Place
from floorman.store.hands import hand_at
from floorman.store.schema import hand_players
from floorman.table.filed import FiledHand

log = logging.getLogger(__name__)

REST_SECONDS = 5
BATCH = 20

_KEY = ("member", *Place._fields)
_SET_LUCK = update(hand_players).where(*(hand_players.c[k] == bindparam(f"of_{k}") for k in _KEY))


async def keep_adjusting(office: Office, worker: ChancesWorker) -> None:
    while True:
        await asyncio.sleep(REST_SECONDS)
        try:
            while await adjust_some(office, worker):
                pass
        except Exception:
            log.exception("All-in results could not be adjusted; it will be tried again")


async def adjust_some(office: Office, worker: ChancesWorker) -> bool:
    """Whether there were any. The newest go first, being those that someone is waiting for."""
    rows = []
    for place in await office.read(_due):
        hand = await office.read(hand_at, place.game, place.table_no, place.seq)
        assert hand is not None
        for member, luck in zip(hand.start.members, await _luck(worker, hand, place), strict=True):
            key = {f"of_{name}": value for name, value in zip(_KEY, (member, *place), strict=True)}
            rows.append(key | {"luck": luck})
    if rows:
        await office.write(_store, rows)
    return bool(rows)


async def _luck(worker: ChancesWorker, hand: FiledHand, place: Place) -> list[int]:
    events = [event for event in hand.events if isinstance(event, HandEvent)]
    try:
        return await worker.run(luck_in, hand.start.setup, events)
    except RuntimeError:
        # One hand must not hold up all that come after it.
        log.exception("The all-in at %s stays as it fell", str(place))
        return [0] * len(hand.start.members)


def _due(connection: Connection) -> list[Place]:
    due = select(*(hand_players.c[name] for name in Place._fields)).distinct().limit(BATCH)
    due = due.where(hand_players.c.luck.is_(None)).order_by(hand_players.c.at.desc())
    return [Place(*row) for row in connection.execute(due)]


def _store(connection: Connection, rows: list[dict[str, Any]]) -> None:
    connection.execute(_SET_LUCK, rows)
