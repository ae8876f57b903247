"""Finding a member's hands in the index, newest first."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct
from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Connection,
    Select,
    desc,
    func,
    intersect,
    select,
    tuple_,
)

from floorman.store.hand_index import mark_of
from floorman.store.schema import hand_players

PAGE_LENGTH = 25
RECENT_HANDS, RECENT_GAMES = 5000, 30

Result = Literal["", "won", "lost", "even"]

_ROW = hand_players.c


class Place(NamedTuple):
    """Where a hand comes in a member's order."""

    at: int
    game: int
    table_no: int
    seq: int


class Scope(Struct, frozen=True, kw_only=True):
    """What is true of a hand for all who played it. What is left out restricts nothing."""

    since: int | None = None
    before: int | None = None
    book: str | None = None
    game: int | None = None
    table_no: int | None = None
    variant: str | None = None
    big_blind: int | None = None
    least_pot: int | None = None
    most_pot: int | None = None
    """These two are in big blinds."""

    def conditions(self) -> list[ColumnElement[bool]]:
        found = [
            _ROW[name] == value
            for name in ("book", "game", "table_no", "variant", "big_blind")
            if (value := getattr(self, name)) is not None
        ]
        if self.since is not None:
            found.append(_ROW.at >= self.since)
        if self.before is not None:
            found.append(_ROW.at < self.before)
        if self.least_pot is not None:
            found.append(_ROW.pot >= _ROW.big_blind * self.least_pot)
        if self.most_pot is not None:
            found.append(_ROW.pot <= _ROW.big_blind * self.most_pot)
        return found


class Search(Struct, frozen=True, kw_only=True):
    scope: Scope = Scope()
    opponents: list[int] | None = None
    """Any one of them was dealt in. Guests may share a name."""
    result: Result = ""
    by_at_least: int = 0
    """Big blinds, won or lost."""
    older_than: Place | None = None


def find_hands(connection: Connection, member: int, search: Search) -> list[Place]:
    """A page, with one hand more if another page follows."""
    place = [_ROW[name] for name in Place._fields]
    shared = search.scope.conditions()
    if search.older_than:
        shared.append(tuple_(*place) < tuple_(*search.older_than))
    hands = select(*place).where(*shared)
    own = hands.where(_ROW.member == member, *_of_result(search))
    found: Select[Any] | CompoundSelect[Any] = own
    if search.opponents is not None:
        opponents = set(search.opponents) - {member}
        theirs = hands.where(_ROW.member.in_(opponents), _may_include(member))
        if len(opponents) == 1:
            own = own.where(_may_include(*opponents))
        # Both sides come in the same order, so they are merged with no look-up for each hand.
        found = intersect(own, theirs)
    page = found.order_by(*map(desc, Place._fields)).limit(PAGE_LENGTH + 1)
    return [Place._make(row) for row in connection.execute(page)]


def _may_include(member: int) -> ColumnElement[bool]:
    mark = mark_of(member)
    return _ROW.company.bitwise_and(mark) == mark


def _of_result(search: Search) -> list[ColumnElement[bool]]:
    signs = {"won": _ROW.net > 0, "lost": _ROW.net < 0, "even": _ROW.net == 0}
    found = [signs[search.result]] if search.result else []
    if search.by_at_least:
        found.append(func.abs(_ROW.net) >= _ROW.big_blind * search.by_at_least)
    return found


def recent_games(connection: Connection, member: int, scope: Scope) -> list[tuple[int, int]]:
    """Each with the time of the member's last hand in it, the latest first."""
    own = select(_ROW.game, _ROW.at).where(_ROW.member == member, *scope.conditions())
    hands = own.order_by(_ROW.at.desc()).limit(RECENT_HANDS).subquery()
    last = func.max(hands.c.at)
    games = select(hands.c.game, last).group_by(hands.c.game).order_by(last.desc())
    return [(game, at) for game, at in connection.execute(games.limit(RECENT_GAMES))]
