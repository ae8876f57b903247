"""Totals of the room's money by day, which follow the ledger so that no report has to read it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from sqlalchemy import Connection, Row, Table, delete, func, select, update
from sqlalchemy.dialects import sqlite

from floorman.money.transfers import CHIPS_OUT, FEES, MONEY, OVERLAY, RAKE
from floorman.store.cashier_schema import day_flows, day_mark, day_shares, day_takings, new_shares
from floorman.store.day_calendar import Calendar, calendar_in
from floorman.store.schema import games, hand_players, transfers

BATCH = 1000
"""Transfers, and as many shares, to a commit: the tables wait for it."""

LIVE_POOLS = {"live_event": "live_pool", "cash_floor": "chips"}
"""By a game's kind, the kind of its account."""

Sums = defaultdict[tuple[Any, ...], list[int]]
"""A table's two figures, by its key."""

_TRANSFERS = (
    select(*(transfers.c[name] for name in ("at", "source", "target", "amount", "reason")))
    .add_columns(transfers.c.game, transfers.c.table_no, games.c.kind)
    .outerjoin(games, games.c.id == transfers.c.game)
    .where(transfers.c.book == MONEY)
    .execution_options(yield_per=BATCH)
)


def kind_of(account: str, game_kind: str | None) -> str:
    """A pool's kind depends on its game's."""
    if account == CHIPS_OUT:
        return "chips"
    kind = account.partition(":")[0]
    return LIVE_POOLS.get(game_kind or "", kind) if kind == "pool" else kind


def _sums() -> Sums:
    return defaultdict(lambda: [0, 0])


def _add_up(connection: Connection, calendar: Calendar, after: int, up_to: int) -> list[Sums]:
    """The flows and the takings of these transfers."""
    flows, takings = _sums(), _sums()
    rows = connection.execute(_TRANSFERS.where(transfers.c.id.between(after + 1, up_to)))
    for at, source, target, amount, reason, game, table_no, game_kind in rows:
        day = calendar.day_of(at)
        for side, account in enumerate((target, source)):
            flows[day, kind_of(account, game_kind), reason][side] += amount
            if game and account in (RAKE, FEES, OVERLAY):
                sign = 1 if side == (account == OVERLAY) else -1
                taken = takings[account, day, game, table_no, game_kind in LIVE_POOLS]
                taken[0] += sign
                taken[1] += sign * amount
    return [flows, takings]


def _add_shares(shares: Sums, calendar: Calendar, rows: Iterable[Row[int, int, int]]) -> Sums:
    for member, at, rake in rows:
        share = shares[member, calendar.day_of(at)]
        share[0] += 1
        share[1] += rake
    return shares


def _mark(connection: Connection) -> int:
    mark: int = connection.execute(select(day_mark.c.transfer)).scalar_one()
    return mark


def _last_transfer(connection: Connection) -> int:
    return connection.scalar(select(func.max(transfers.c.id))) or 0


def is_behind(connection: Connection, zone: str) -> bool:
    return (
        _mark(connection) < _last_transfer(connection)
        or connection.scalar(select(func.max(new_shares.c.id))) is not None
        or Calendar(connection).zone != zone
    )


def catch_up(connection: Connection, zone: str, now: int) -> bool:
    """By one batch. Gives whether that was all."""
    calendar = calendar_in(connection, zone, now)
    mark, last = _mark(connection), _last_transfer(connection)
    up_to = min(last, mark + BATCH)
    flows, takings = _add_up(connection, calendar, mark, up_to)
    connection.execute(update(day_mark).values(transfer=up_to))
    oldest = select(new_shares.c.id).order_by(new_shares.c.id).limit(BATCH)
    taken = connection.execute(
        delete(new_shares)
        .where(new_shares.c.id.in_(oldest))
        .returning(new_shares.c.member, new_shares.c.at, new_shares.c.rake)
    ).all()
    _store(connection, day_flows, flows)
    _store(connection, day_takings, takings)
    _store(connection, day_shares, _add_shares(_sums(), calendar, taken))
    return up_to == last and len(taken) < BATCH


def _store(connection: Connection, table: Table, sums: Sums) -> None:
    if sums:
        names, new = table.c.keys(), _upsert(connection, table)
        added = {name: table.c[name] + new.excluded[name] for name in names[-2:]}
        connection.execute(
            new.on_conflict_do_update(index_elements=names[:-2], set_=added),
            [dict(zip(names, (*key, *figures), strict=True)) for key, figures in sums.items()],
        )


def _upsert(connection: Connection, table: Table) -> Any:
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table)
    # It is slow to import, and most rooms do not need it.
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)


def start_again(connection: Connection) -> None:
    """Forget what was added up from the transfers, so that every one is read afresh."""
    connection.execute(delete(day_flows))
    connection.execute(delete(day_takings))
    connection.execute(update(day_mark).values(transfer=0))


def latest_flows(connection: Connection) -> Sums:
    """Those that `day_flows` still lacks. With them it matches the balances in the same view."""
    after, up_to = _mark(connection), _last_transfer(connection)
    return _add_up(connection, Calendar(connection), after, up_to)[0]


def faults(connection: Connection) -> Iterator[str]:
    calendar = Calendar(connection)
    if calendar.zone is None:
        return
    due = _add_up(connection, calendar, 0, _mark(connection))
    days = {key[0] for key in _differing(connection, day_flows, due[0])}
    days |= {key[1] for key in _differing(connection, day_takings, due[1])}
    for day in sorted(days):
        yield f"The reports' totals for {date.fromordinal(day)} differ from its transfers."
    played = select(hand_players.c.member, hand_players.c.at, hand_players.c.rake).where(
        hand_players.c.book == MONEY, hand_players.c.rake > 0
    )
    shares = _add_shares(
        _sums(), calendar, connection.execute(played.execution_options(yield_per=BATCH))
    )
    waiting = connection.execute(select(new_shares.c.member, new_shares.c.at, new_shares.c.rake))
    for key, (hands, rake) in _add_shares(_sums(), calendar, waiting).items():
        shares[key] = [shares[key][0] - hands, shares[key][1] - rake]
    wrong = Counter(member for member, _ in _differing(connection, day_shares, shares))
    for member, count in sorted(wrong.items()):
        yield f"The reports' rake of member {member} differs from their hands on {count} day(s)."


def _differing(connection: Connection, table: Table, due: Sums) -> Iterator[tuple[Any, ...]]:
    for *key, first, second in connection.execute(select(table)):
        if due.pop(tuple(key), [0, 0]) != [first, second]:
            yield tuple(key)
    yield from (key for key, figures in due.items() if any(figures))
