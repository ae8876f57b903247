"""The queue of deliveries: what is due, how each try went, and when the next one is."""

from msgspec import Struct
from sqlalchemy import Connection, delete, func, select, update

from floorman.office.sessions import DAY_MS
from floorman.refusal import Refusal
from floorman.store.api_schema import deliveries
from floorman.store.happenings import Topic

WAITS_SECONDS = (5, 60, 300, 1800, 2 * 3600, 5 * 3600, 8 * 3600, 9 * 3600)
"""After each failure. Together, a little over a day."""
KEPT_DAYS = 30

_PRUNED_AT_ONCE = 500


class Delivery(Struct, frozen=True):
    id: int
    webhook: int
    topic: Topic
    subject: int
    at: int
    due_at: int | None
    tried_at: int | None
    failures: int
    """Since it was queued, resent or taken."""
    outcome: str

    @property
    def message_id(self) -> str:
        """With the time, because a room that is put back from a copy uses numbers again."""
        return f"msg_{self.at}_{self.id}"


_DELIVERIES = select(*(deliveries.c[field] for field in Delivery.__struct_fields__))
_GIVEN_UP = deliveries.c.due_at.is_(None) & (deliveries.c.failures > 0)


def next_due(connection: Connection, webhook: int, now: int) -> Delivery | None:
    due = _DELIVERIES.where(deliveries.c.webhook == webhook, deliveries.c.due_at <= now)
    row = connection.execute(due.order_by(deliveries.c.due_at, deliveries.c.id).limit(1)).first()
    return Delivery(*row) if row else None


def note_try(
    connection: Connection, delivery: Delivery, outcome: str, now: int, *, taken: bool
) -> None:
    retries = not taken and delivery.failures < len(WAITS_SECONDS)
    noted = update(deliveries).filter_by(id=delivery.id)
    connection.execute(
        noted.values(
            tried_at=now,
            outcome=outcome,
            failures=0 if taken else delivery.failures + 1,
            due_at=now + 1000 * WAITS_SECONDS[delivery.failures] if retries else None,
        )
    )


def resend(connection: Connection, webhook: int, delivery: int, now: int) -> None:
    again = update(deliveries).filter_by(webhook=webhook, id=delivery)
    if not connection.execute(again.values(due_at=now, failures=0)).rowcount:
        raise Refusal("not_found", "There is no such delivery.")


def resend_failed(connection: Connection, webhook: int, now: int) -> None:
    again = update(deliveries).filter_by(webhook=webhook).where(_GIVEN_UP)
    connection.execute(again.values(due_at=now, failures=0))


def latest(connection: Connection, webhook: int, most: int, before: int) -> list[Delivery]:
    query = _DELIVERIES.where(deliveries.c.webhook == webhook, deliveries.c.id < before)
    rows = connection.execute(query.order_by(deliveries.c.id.desc()).limit(most))
    return [Delivery(*row) for row in rows]


def waiting_and_failed(connection: Connection, webhook: int) -> tuple[int, int]:
    count = select(func.count()).where(deliveries.c.webhook == webhook)
    waiting = connection.scalar(count.where(deliveries.c.due_at.is_not(None)))
    return waiting or 0, connection.scalar(count.where(_GIVEN_UP)) or 0


def stale(connection: Connection, now: int) -> list[int]:
    """A batch of those that are settled, and too old to list."""
    old = deliveries.c.due_at.is_(None), deliveries.c.tried_at < now - KEPT_DAYS * DAY_MS
    return list(connection.scalars(select(deliveries.c.id).where(*old).limit(_PRUNED_AT_ONCE)))


def drop(connection: Connection, settled: list[int]) -> None:
    connection.execute(
        delete(deliveries).where(deliveries.c.id.in_(settled), deliveries.c.due_at.is_(None))
    )
