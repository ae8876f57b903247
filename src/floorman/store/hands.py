"""Reading finished hands and games back from the log."""

from functools import cache

from sqlalchemy import Connection, select

from floorman.games.cash.state import Stake
from floorman.games.kinds import AnyPart
from floorman.games.terms import Terms
from floorman.games.venue.cash.session import Session
from floorman.games.venue.cash.state import CardRoom
from floorman.games.venue.event.state import Desk
from floorman.refusal import Refusal
from floorman.store.codec import Codec, Entry, unfold
from floorman.store.schema import games, records
from floorman.store.sql import load_part
from floorman.table.filed import FiledHand, filed_hand
from floorman.tournament.plan import Plan
from floorman.tournament.state import Director


@cache
def _codec() -> Codec:
    return Codec(seal=None)


def hand_at(connection: Connection, game: int, table_no: int, seq: int) -> FiledHand | None:
    at, entries = record_at(connection, game, table_no, seq)
    return filed_hand([event for entry in entries for event in entry.events], at)


def record_at(
    connection: Connection, game: int, table_no: int, seq: int
) -> tuple[int, list[Entry]]:
    """Its time and its entries, of which there are none if it does not exist."""
    place = (records.c.game == game, records.c.table_no == table_no, records.c.seq == seq)
    record = connection.execute(select(records.c.at, records.c.body).where(*place)).first()
    if record is None:
        return 0, []
    return record.at, list(map(_codec().decode_entry, unfold(record.body)))


def stored_head(connection: Connection, game: int) -> AnyPart | None:
    """As it stands, or as it stood when the game closed."""
    stored = load_part(connection, _codec(), game, 0)
    return _codec().rebuild(0, stored.snapshot, stored.entries) if stored.seq else None


def game_head(connection: Connection, game: int) -> Stake | Director:
    """Of a game that is played online."""
    head = stored_head(connection, game)
    if not isinstance(head, Stake | Director):
        raise Refusal("not_found", "There is no such game.")
    return head


def game_kind(connection: Connection, game: int) -> str | None:
    kind: str | None = connection.scalar(select(games.c.kind).where(games.c.id == game))
    return kind


def game_terms(connection: Connection, game: int) -> Terms | Plan | Session:
    head = stored_head(connection, game)
    if isinstance(head, CardRoom):
        return head.session
    if isinstance(head, Desk) and head.first:
        return head.first.plan
    if isinstance(head, Director):
        return head.plan
    if isinstance(head, Stake) and head.terms:
        return head.terms
    raise Refusal("not_found", "There is no such game.")
