"""What a delivery says, and its signature.

A message is made anew for each try, from facts that never change. None is stored, and none has a
member's name, so erasing a member leaves nothing here.
"""

import base64
import hmac
from typing import Annotated, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct
from sqlalchemy import Connection

from floorman.office.api import balances, tournaments
from floorman.office.api.values import Id, Time, time_of
from floorman.office.webhooks.deliveries import Delivery
from floorman.store.happenings import Topic

T = TypeVar("T")


class Joining(Struct):
    """Read the rest from the API."""

    member: Id


class Trial(Struct):
    """A test, sent from the office."""

    webhook: Id


class Event(Struct, Generic[T]):
    """The body of a webhook's delivery."""

    type: str
    timestamp: Annotated[Time, Meta(description="When it happened.")]
    data: T


TOPICS: dict[Topic, tuple[str, type]] = {
    "member.joined": ("Someone signed up, or was added or imported", Event[Joining]),
    "balance.changed": (
        "A deposit, a withdrawal or a correction at the cashier",
        Event[balances.LedgerEntry],
    ),
    "tournament.finished": (
        "A tournament or a flight ended, and its books are closed",
        Event[tournaments.Tournament],
    ),
    "tournament.cancelled": (
        "A tournament was cancelled, and its books are closed",
        Event[tournaments.Tournament],
    ),
    "webhook.tested": ("The owner sent a test", Event[Trial]),
}
"""Each with its meaning and its shape."""


def body_of(connection: Connection, delivery: Delivery, decimals: int) -> bytes:
    data: object
    match delivery.topic:
        case "member.joined":
            data = Joining(delivery.subject)
        case "balance.changed":
            data = balances.cashier_entry(connection, delivery.subject, decimals)
        case "tournament.finished" | "tournament.cancelled":
            data = tournaments.one(connection, delivery.subject)
        case "webhook.tested":
            data = Trial(delivery.webhook)
    return msgspec.json.encode(Event(delivery.topic, time_of(delivery.at), data))


def signed(delivery: Delivery, body: bytes, key: bytes, now: int) -> dict[str, str]:
    seconds = now // 1000
    digest = hmac.digest(key, f"{delivery.message_id}.{seconds}.".encode() + body, "sha256")
    return {
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(seconds),
        "webhook-signature": f"v1,{base64.b64encode(digest).decode()}",
    }


def secret_text(key: bytes) -> str:
    return f"whsec_{base64.b64encode(key).decode()}"
