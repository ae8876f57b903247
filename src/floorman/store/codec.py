"""The stored form of entries, records, snapshots and letters, and the chain of hashes."""

import zlib
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, Union

from msgspec import DecodeError, Struct, defstruct, msgpack, structs

from floorman.cards.secret import Secret
from floorman.games import events as game_events
from floorman.games.cash import events as cash_events
from floorman.games.kinds import PART_BEGUN_BY, AnyPart
from floorman.games.machine import Mail
from floorman.games.tournament import events as tournament_table_events
from floorman.games.venue import base as venue_events
from floorman.games.venue.cash import state as cash_floor_events
from floorman.games.venue.event import state as live_event_events
from floorman.hand import events as hand_events
from floorman.journal import Event
from floorman.refusal import Refusal
from floorman.store.seal import Seal
from floorman.table import events as table_events
from floorman.tournament import events as director_events

FORMAT = 1
SNAPSHOT_FORMAT = 3
"""Raise it when a state's fields change: older snapshots are then rebuilt from the records."""

EVENTS = tuple(
    kind
    for module in (
        hand_events,
        table_events,
        game_events,
        cash_events,
        director_events,
        tournament_table_events,
        venue_events,
        live_event_events,
        cash_floor_events,
    )
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Event) and kind.__module__ == module.__name__
)


class Entry(Struct, array_like=True, gc=False):
    """What one command did at one table."""

    format: int
    at: int
    by: int
    """The member who gave the command; 0 for the room."""
    events: list[Event]


class _Numbered(Struct, array_like=True):
    """All that can be read of an entry in any format."""

    format: int


def format_of(body: bytes) -> int:
    return msgpack.decode(body, type=_Numbered).format


class Codec:
    """Without a seal, everything but the deck of a hand in play can still be read."""

    def __init__(self, seal: Seal | None) -> None:
        self._seal = seal
        self._encoder = msgpack.Encoder(enc_hook=self._close)
        any_event: Any = Union[EVENTS]  # noqa: UP007
        typed: Any = defstruct("Entry", [("events", list[any_event])], bases=(Entry,))
        self._entries: msgpack.Decoder[Entry] = msgpack.Decoder(typed, dec_hook=self._open)

    def _close(self, value: object) -> bytes:
        if isinstance(value, Secret) and value.seed and self._seal:
            return self._seal.close(value.seed)
        raise NotImplementedError(f"a {type(value).__name__} may not be stored")

    def _open(self, _kind: type, sealed: bytes) -> Secret:
        return Secret(self._seal.open(sealed) if self._seal else None)

    def encode_entry(self, at: int, by: int, events: list[Event]) -> bytes:
        return self._encoder.encode((FORMAT, at, by, events))

    def decode_entry(self, body: bytes) -> Entry:
        try:
            entry = self._entries.decode(body)
        except DecodeError:
            if format_of(body) <= FORMAT:
                raise
        else:
            if entry.format <= FORMAT:
                return entry
        raise Refusal("unavailable", "This room's log was written by a newer Floorman.")

    def rebuild(self, table_no: int, snapshot: bytes | None, bodies: Iterable[bytes]) -> AnyPart:
        part = decode_snapshot(snapshot) if snapshot else None
        for body in bodies:
            for event in self.decode_entry(body).events:
                part = part or blank_part(table_no, event)
                part.replay(event)
        assert part is not None
        return part


_PARTS = list(PART_BEGUN_BY.values())


def blank_part(table_no: int, first_event: Event) -> AnyPart:
    return PART_BEGUN_BY[type(first_event)](number=table_no)


def encode_snapshot(part: AnyPart) -> bytes:
    fields = structs.asdict(part)
    del fields["journal"]
    return bytes([SNAPSHOT_FORMAT, _PARTS.index(type(part))]) + msgpack.encode(fields)


def decode_snapshot(body: bytes) -> AnyPart | None:
    """None if it is of another format, or damaged."""
    if body[:1] != bytes([SNAPSHOT_FORMAT]):
        return None
    try:
        return msgpack.decode(body[2:], type=_PARTS[body[1]])
    except (DecodeError, UnicodeDecodeError, IndexError):
        return None


def fold(bodies: list[bytes]) -> bytes:
    # A hand is a few kilobytes: setting up zlib's usual tables would cost more than packing it.
    packer = zlib.compressobj(level=1, wbits=12, memLevel=5)
    return packer.compress(msgpack.encode(bodies)) + packer.flush()


def unfold(record: bytes) -> list[bytes]:
    return msgpack.decode(zlib.decompress(record), type=list[bytes])


def first_link(game: int, table_no: int) -> bytes:
    return sha256(f"{game}-{table_no}".encode()).digest()


def next_link(link: bytes, body: bytes) -> bytes:
    return sha256(link + body).digest()


def encode_letter(letter: Mail) -> bytes:
    return msgpack.encode(letter)


def decode_letter(body: bytes) -> Mail:
    letter: Mail = msgpack.decode(body, type=Mail)
    return letter
