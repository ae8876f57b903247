"""Choosing finished hands from the log, and reading them a few at a time."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, Select, select

from floorman.games.cash.events import TermsSet
from floorman.games.terms import Terms
from floorman.store.codec import Codec, unfold
from floorman.store.schema import SAME_HAND, hand_players, records
from floorman.store.sql import ENTRIES, RECORDS
from floorman.table.events import HandStarted
from floorman.table.filed import FiledHand, filed_hand

_CODEC = Codec(seal=None)


class Selection(Struct, frozen=True, kw_only=True):
    """What is left out restricts nothing."""

    member: int | None = None
    game: int | None = None
    table_no: int | None = None
    seq: int | None = None
    since: int | None = None
    before: int | None = None
    """These two bound the time at which a hand left the table."""


class StoredHand(NamedTuple):
    record: int
    game: int
    table_no: int
    dealt_at: int
    filed: FiledHand


def selected_records(connection: Connection, wanted: Selection) -> Sequence[int]:
    """Game by game, oldest first. A record is written only once its hand has left the table."""
    in_order = _chosen(wanted).order_by(records.c.game, records.c.id)
    return array("q", connection.scalars(in_order))


def latest_records(connection: Connection, wanted: Selection, most: int, below: int) -> list[int]:
    """Of all games together, newest first."""
    older = _chosen(wanted).where(records.c.id < below)
    return list(connection.scalars(older.order_by(records.c.id.desc()).limit(most)))


def _chosen(wanted: Selection) -> Select[int]:
    place = {"game": wanted.game, "table_no": wanted.table_no, "seq": wanted.seq}
    query = select(records.c.id).where(
        records.c.hand.is_not(None),
        *(records.c[name] == value for name, value in place.items() if value is not None),
    )
    if wanted.member is not None:
        query = query.where(hand_players.c.member == wanted.member, *SAME_HAND)
    if wanted.since is not None:
        query = query.where(records.c.at >= wanted.since)
    if wanted.before is not None:
        query = query.where(records.c.at < wanted.before)
    return query


def stored_hands(connection: Connection, ids: Sequence[int]) -> Iterator[StoredHand]:
    chosen = select(records).where(records.c.id.in_(list(ids)))
    for row in connection.execute(chosen.order_by(records.c.game, records.c.id)):
        entries = [_CODEC.decode_entry(body) for body in unfold(row.body)]
        dealt_at = next(entry.at for entry in entries if HandStarted in map(type, entry.events))
        filed = filed_hand([event for entry in entries for event in entry.events], row.at)
        assert filed is not None
        yield StoredHand(row.id, row.game, row.table_no, dealt_at, filed)


def terms_by_version(connection: Connection, game: int) -> dict[int, Terms]:
    """All that a cash game has ever had."""
    head = {"g": game, "t": 0}
    folded = (body for row in connection.execute(RECORDS, head) for body in unfold(row.body))
    bodies = chain(folded, (row.body for row in connection.execute(ENTRIES, head)))
    return {
        event.version: event.terms
        for body in bodies
        for event in _CODEC.decode_entry(body).events
        if isinstance(event, TermsSet)
    }
