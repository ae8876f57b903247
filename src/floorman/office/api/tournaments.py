"""Online and live tournaments as the API shows them, read from what is stored."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from sqlalchemy import Connection, select

from floorman.games.venue.event.game import LiveEvent
from floorman.games.venue.event.state import Desk
from floorman.office.api import people
from floorman.office.api.tables import Limit, Variant
from floorman.office.api.values import (
    Amount,
    Book,
    Id,
    Page,
    Paging,
    Time,
    amounts_in,
    book_of,
    time_of,
)
from floorman.refusal import Refusal
from floorman.store.hands import stored_head
from floorman.store.schema import games
from floorman.tournament.state import Director


class Tournament(Struct):
    """Played online, or live with real cards."""

    id: Id
    name: str
    kind: Literal["online", "live"]
    stage: Annotated[
        Literal["registering", "running", "finished", "bagged", "cancelled"],
        Meta(description="A flight ends `bagged`: its survivors play on in the final."),
    ]
    closed: Annotated[bool, Meta(description="Its books are closed, so nothing more can change.")]
    private: bool
    variant: Variant
    limit: Limit
    starts_at: Annotated[Time | None, Meta(description="As planned. Null if it has no set time.")]
    book: Book
    price: Annotated[Amount, Meta(description="The buy-in, the bounty and the fee.")]
    buy_in: Amount
    bounty: Amount
    fee: Amount
    prize_pool: Annotated[Amount, Meta(description="At least the guarantee.")]
    starting_stack: int
    entries: Annotated[int, Meta(description="With re-entries.")]
    players: int


class Entrant(Struct):
    """Someone who has entered a tournament."""

    member: Annotated[Id, Meta(description="It may be a guest's number.")]
    name: str
    entries: int
    out: bool


class Result(Struct):
    """How one player finished."""

    member: Annotated[Id, Meta(description="It may be a guest's number.")]
    name: str
    place: Annotated[
        int | None, Meta(description="Null in a flight, or if it was cancelled first.")
    ]
    prize: Amount
    bounties: Amount
    knockouts: int
    disqualified: bool


class TournamentSearch(Paging, kw_only=True):
    books: Annotated[
        Literal["open", "closed", "any"], Meta(description="`open` for those that are not over.")
    ] = "any"


class Stored(NamedTuple):
    director: Director
    live: bool
    closed: bool


def stored(connection: Connection, game: int) -> Stored:
    if found := _stored(connection, game):
        return found
    raise Refusal("not_found", "There is no such tournament.")


def _stored(connection: Connection, game: int) -> Stored | None:
    """A home game is its friends' own affair."""
    head = stored_head(connection, game)
    if not isinstance(head, Director | Desk) or head.host:
        return None
    if isinstance(head, Director):
        return Stored(head, False, head.closed)
    event = LiveEvent(game)
    event.adopt_head(head)
    return Stored(event.director, True, head.closed)


def page(connection: Connection, asked: TournamentSearch) -> Page[Tournament]:
    query = select(games.c.id).where(
        games.c.kind.in_(["tournament", "live_event"]), games.c.id < asked.before
    )
    if asked.books != "any":
        is_open = games.c.closed_at.is_(None)
        query = query.where(is_open if asked.books == "open" else ~is_open)
    newest = connection.scalars(query.order_by(games.c.id.desc()).limit(asked.limit + 1)).all()
    ids, cursor = asked.cut(newest, int)
    return Page([_shown(game, it) for game in ids if (it := _stored(connection, game))], cursor)


def one(connection: Connection, game: int) -> Tournament:
    return _shown(game, stored(connection, game))


def entrants(connection: Connection, game: int, asked: Paging) -> Page[Entrant]:
    players = stored(connection, game).director.players
    ids, cursor = asked.cut(sorted(member for member in players if member > asked.after), int)
    names = people.names(connection, ids)
    return Page([Entrant(m, names[m], players[m].entries, players[m].out) for m in ids], cursor)


def results(connection: Connection, game: int, asked: Paging) -> Page[Result]:
    director = stored(connection, game).director
    if director.stage in ("registering", "running"):
        raise Refusal("stale", "The results come when the tournament is over.")
    ranked = sorted(director.players.values(), key=lambda p: (not p.place, p.place, p.member))
    players, cursor = asked.cut_ranking(ranked)
    names = people.names(connection, [player.member for player in players])
    # A cancelled tournament's refunds are payments, and so not results.
    amount, pays = amounts_in(director.plan), director.stage != "cancelled"
    rows = [
        Result(
            p.member,
            names[p.member],
            p.place or None,
            amount(p.prize * pays),
            amount(p.bounties * pays),
            p.knockouts,
            p.disqualified,
        )
        for p in players
    ]
    return Page(rows, cursor)


def _shown(game: int, found: Stored) -> Tournament:
    director, plan = found.director, found.director.plan
    amount = amounts_in(plan)
    return Tournament(
        id=game,
        name=plan.name,
        kind="live" if found.live else "online",
        stage=director.stage,
        closed=found.closed,
        private=plan.private,
        variant=plan.variant,
        limit=plan.limit,
        starts_at=time_of(plan.starts_at) if plan.starts_at else None,
        book=book_of(plan),
        price=amount(plan.price),
        buy_in=amount(plan.buy_in),
        bounty=amount(plan.bounty),
        fee=amount(plan.fee),
        prize_pool=amount(director.prize_pool),
        starting_stack=plan.starting_stack,
        entries=director.entries,
        players=len(director.players),
    )
