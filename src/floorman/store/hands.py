"""Reading finished hands and games back from the log."""

from functools import cache

from sqlalchemy import Connection, select

from floorman.games.cash.state import Stake
from floorman.games.terms import Terms
from floorman.refusal import Refusal
from floorman.store.codec import Codec, unfold
from floorman.store.schema import games, records
from floorman.store.sql import load_part
from floorman.table.filed import FiledHand, filed_hand
from floorman.tournament.plan import Plan
from floorman.tournament.state import Director


@cache
def _codec() -> Codec:
    return Codec(seal=None)


def hand_at(connection: Connection, game: int, table_no: int, seq: int) -> FiledHand | None:
    place = (records.c.game == game, records.c.table_no == table_no, records.c.seq == seq)
    record = connection.execute(select(records.c.at, records.c.body).where(*place)).first()
    if record is None:
        return None
    entries = map(_codec().decode_entry, unfold(record.body))
    return filed_hand([event for entry in entries for event in entry.events], record.at)


def game_head(connection: Connection, game: int) -> Stake | Director:
    """As it stands, or as it stood when the game closed."""
    stored = load_part(connection, _codec(), game, 0)
    head = _codec().rebuild(0, stored.snapshot, stored.entries) if stored.seq else None
    if not isinstance(head, Stake | Director):
        raise Refusal("not_found", "There is no such game.")
    return head


def game_kind(connection: Connection, game: int) -> str | None:
    kind: str | None = connection.scalar(select(games.c.kind).where(games.c.id == game))
    return kind


def game_terms(connection: Connection, game: int) -> Terms | Plan:
    head = game_head(connection, game)
    terms = head.plan if isinstance(head, Director) else head.terms
    assert terms is not None
    return terms
