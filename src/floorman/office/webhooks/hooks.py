"""The addresses that the owner has allowed, and what each is told."""

import secrets
from collections.abc import Collection

from msgspec import Struct
from sqlalchemy import Connection, delete, func, insert, select, update

from floorman.office.webhooks.addresses import destination
from floorman.refusal import Refusal
from floorman.store.api_schema import deliveries, webhook_topics, webhooks
from floorman.store.happenings import Topic
from floorman.store.seal import Seal

MAX_WEBHOOKS = 10


class Webhook(Struct, frozen=True):
    id: int
    url: str
    own_network: bool
    paused: bool
    """Its deliveries wait."""
    secret: bytes
    """Sealed."""

    def key(self, seal: Seal) -> bytes | None:
        """None if the room's own key has been lost since."""
        return _for_secrets(seal).open(self.secret)


class Wishes(Struct, frozen=True):
    url: str
    own_network: bool
    topics: Collection[Topic]


_WEBHOOKS = select(*(webhooks.c[field] for field in Webhook.__struct_fields__))


def every(connection: Connection) -> list[Webhook]:
    return [Webhook(*row) for row in connection.execute(_WEBHOOKS.order_by(webhooks.c.id))]


def one(connection: Connection, webhook: int) -> Webhook:
    row = connection.execute(_WEBHOOKS.where(webhooks.c.id == webhook)).first()
    if row is None:
        raise Refusal("not_found", "There is no such webhook.")
    return Webhook(*row)


def topics_of(connection: Connection, webhook: int) -> list[str]:
    chosen = select(webhook_topics.c.topic).filter_by(webhook=webhook)
    return sorted(connection.scalars(chosen))


def add(connection: Connection, wishes: Wishes, seal: Seal) -> int:
    if (connection.scalar(select(func.count()).select_from(webhooks)) or 0) >= MAX_WEBHOOKS:
        raise Refusal("too_large", f"A room has at most {MAX_WEBHOOKS} webhooks. Remove one first.")
    blank = insert(webhooks).values(url="", own_network=False, paused=False, secret=b"")
    webhook: int = connection.execute(blank.returning(webhooks.c.id)).scalar_one()
    change(connection, webhook, wishes)
    renew_secret(connection, webhook, seal)
    return webhook


def change(connection: Connection, webhook: int, wishes: Wishes) -> None:
    destination(wishes.url, own_network=wishes.own_network)
    _set(connection, one(connection, webhook).id, url=wishes.url, own_network=wishes.own_network)
    connection.execute(delete(webhook_topics).filter_by(webhook=webhook))
    for topic in wishes.topics:
        connection.execute(insert(webhook_topics).values(webhook=webhook, topic=topic))


def renew_secret(connection: Connection, webhook: int, seal: Seal) -> None:
    _set(connection, webhook, secret=_for_secrets(seal).close(secrets.token_bytes(32)))


def pause(connection: Connection, webhook: int, *, paused: bool) -> None:
    _set(connection, webhook, paused=paused)


def remove(connection: Connection, webhook: int) -> None:
    for table in deliveries, webhook_topics:
        connection.execute(delete(table).filter_by(webhook=webhook))
    connection.execute(delete(webhooks).filter_by(id=webhook))


def _set(connection: Connection, webhook: int, **values: object) -> None:
    connection.execute(update(webhooks).filter_by(id=webhook).values(values))


def _for_secrets(seal: Seal) -> Seal:
    return seal.derived("webhook secrets")
