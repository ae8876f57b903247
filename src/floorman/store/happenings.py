"""What webhooks tell of. Each delivery is queued in the transaction that makes it true."""

from collections.abc import Iterable
from typing import Literal

from sqlalchemy import Connection, insert, select

from floorman.money.transfers import is_tab
from floorman.store.api_schema import deliveries, webhook_topics
from floorman.store.batch import Outcome

Topic = Literal[
    "member.joined",
    "balance.changed",
    "tournament.finished",
    "tournament.cancelled",
    "webhook.tested",
]


def announce(connection: Connection, topic: Topic, subjects: Iterable[int], at: int) -> None:
    listening = select(webhook_topics.c.webhook).where(webhook_topics.c.topic == topic)
    if hooks := sorted(connection.scalars(listening)):
        for subject in subjects:
            queue(connection, hooks, topic, subject, at)


def announce_end(connection: Connection, outcome: Outcome) -> None:
    """A home game is its friends' own affair."""
    if not is_tab(outcome.book):
        cancelled = outcome.stage == "cancelled"
        topic: Topic = "tournament.cancelled" if cancelled else "tournament.finished"
        announce(connection, topic, [outcome.game], outcome.ended_at)


def queue(
    connection: Connection, hooks: Iterable[int], topic: Topic, subject: int, at: int
) -> None:
    untried = {"topic": topic, "subject": subject, "at": at, "due_at": at, "failures": 0}
    rows = [untried | {"webhook": hook, "outcome": ""} for hook in hooks]
    connection.execute(insert(deliveries), rows)
